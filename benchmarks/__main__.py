"""python benchmarks [NAME]... runs each pair side by side. docs/performance.md has the method and figures."""

import argparse
import os
import platform
import sqlite3
import tempfile
from importlib import import_module

NAMES = (
    "throughput",
    "peers",
    "programs",
    "solver",
    "duels",
    "startup",
    "desk",
    "growth",
    "live",
    "crowd",
    "scale",
    "finding",
    "edges",
    "bounds",
)

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(NAMES)}; else all")
    wanted = parser.parse_args().names or NAMES
    if unknown := set(wanted) - set(NAMES):
        parser.error(f"there is no benchmark {unknown.pop()}")
    print(f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, {os.cpu_count()} cores")
    for name in wanted:
        module = import_module(name)
        print(f"\n{name}: {module.__doc__}", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            module.measure(folder)

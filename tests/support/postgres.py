"""A real PostgreSQL server on loopback, for the length of the tests."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

from . import lacking

PASSWORD = "open-sesame"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listening:
        return listening.getsockname()[1]


class Postgres:
    OPEN = "unguarded"
    """No database has this name. On the socket, the server asks no password for it."""

    def __enter__(self):
        found = [*Path("/usr/lib/postgresql").glob("*/bin/initdb"), *filter(None, [shutil.which("initdb")])]
        if not found:
            lacking("PostgreSQL")
        self._bin, self._numbers = Path(found[0]).parent, itertools.count(1)
        self._folder, self.port = Path(tempfile.mkdtemp()), free_port()
        # PostgreSQL will not run as root.
        self._user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        (self._folder / "password").write_text(PASSWORD, encoding="utf-8")
        if self._user:
            shutil.chown(self._folder, self._user)
        self._run(
            "initdb", "-U", "director", "--pwfile=password", "-A", "scram-sha-256", "-E", "UTF8", "--no-sync"
        )
        rules = self._folder / "data/pg_hba.conf"
        rules.write_text(
            f"local {self.OPEN} all trust\n{rules.read_text(encoding='utf-8')}", encoding="utf-8"
        )
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)

    def _run(self, program, *arguments):
        command = [self._bin / program, "-D", "data", *arguments]
        subprocess.run(command, check=True, cwd=self._folder, user=self._user, stdout=subprocess.DEVNULL)

    def start(self):
        # The system outlives `stop`, so what the server has written is safe with no fsync (-F).
        options = f"-F -p {self.port} -h 127.0.0.1 -k {self._folder}"
        self._run("pg_ctl", "-w", "-l", "log", "-o", options, "start")

    def stop(self):
        """As in a power cut: nothing is flushed."""
        self._run("pg_ctl", "-w", "-m", "immediate", "stop")

    @property
    def socket(self):
        return self._folder / f".s.PGSQL.{self.port}"

    def url(self, database):
        return f"postgresql://director:{PASSWORD}@127.0.0.1:{self.port}/{database}"

    def new_database(self, settings=""):
        import psycopg

        name = f"club{next(self._numbers)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} {settings}")
        return self.url(name)

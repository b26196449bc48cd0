"""Outside bots to test with."""

import json
import sys
from pathlib import Path
from textwrap import dedent, indent

import jsonschema_rs

from .stores import bots


def program(before="", at_turn="", name="bot.py"):
    """Write a bot that makes default moves, with code to run before it reads and at each turn."""
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(
        f"import json, os, sys, time\n{dedent(before)}\n"
        "for line in sys.stdin:\n"
        "    message = json.loads(line)\n"
        "    if message['type'] == 'turn':\n"
        f"{indent(dedent(at_turn), ' ' * 8)}\n"
        "        print(json.dumps({'move': message['default']}), flush=True)\n",
        encoding="utf-8",
    )
    return f"cmd:{sys.executable} {name}"


def against_basic(club, bot, **settings):
    bots(club, game="truco", count=1, bot="basic", run=False, **{"rounds": 1} | settings)
    club.enter("cup", "Guest", bot=bot)


def written(name):
    """What confined bots have written in files of this name, in their working folders."""
    files = sorted(Path(".croupier-bots").glob(f"*/*/{name}"))
    return "".join(file.read_text(encoding="utf-8") for file in files if not file.is_symlink())


def logging_program(at_turn=""):
    """Write a bot that keeps each line that it reads, for `logged_lines`."""
    keep = """
    def kept(lines):
        for line in lines:
            with open("lines.log", "a", encoding="utf-8") as log:
                log.write(line)
            yield line
    sys.stdin = kept(sys.stdin)
    """
    return program(keep, at_turn)


def logged_lines():
    return [json.loads(line) for line in written("lines.log").splitlines()]


def fitting_event_types(schema, messages):
    """Fail unless every message fits the schema, and return the types of the events in them."""
    validator, types = jsonschema_rs.Draft202012Validator(schema), set()
    for message in messages:
        assert validator.is_valid(message), message
        types.update(event["type"] for event in message.get("events", ()))
    return types


def faults(club):
    return [event.data for event in club.events() if event.type == "fault-recorded"]

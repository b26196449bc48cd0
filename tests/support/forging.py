"""A careful forger, who changes a log in memory and mends every hash and every citation."""

import json
from copy import deepcopy
from dataclasses import dataclass, field

import msgspec

from croupier.infra.store.codec import NO_HASH, Row, decode_body, sealed
from croupier.tournaments.proof.verification import Verifier

from .stores import read_bundle

TEXT_THAT_IS_NOT_TIDY = "A\x1b[2J\n1  Zed"
FAR_TOO_LARGE = 10**18
CHOICES = (
    ("bye", "excused", "free", "absent"),
    ("dismiss", "void", "adjust", "forfeit"),
    ("playoff", "lot"),
    ("timeout", "fault", "recorded"),
)


@dataclass
class Line:
    """One event of a bundle. `was` is its number and hash before any forgery, by which others cite it."""

    stream: str
    type: str
    body: dict
    was: tuple[int, str] | None = field(default=None, repr=False)

    @property
    def data(self):
        return self.body["data"]

    def copy(self):
        return Line(self.stream, self.type, deepcopy(self.body), self.was)

    def in_full(self):
        """Its data with the fields that were left out for having their defaults."""
        return _with_defaults(decode_body(Row("cup", 1, self.type, b""), _encoded(self.body)).data)


def lines_of(bundle):
    events = read_bundle(bundle)[1]
    return [Line(e["stream"], e["type"], json.loads(e["body"]), (e["n"], e["hash"])) for e in events]


def verdict_on(lines):
    """What `verify` says of these events, once their hashes are mended."""
    return Verifier("cup").verify(mended(lines), lambda _: None)


def mended(lines):
    ends, cited, rows = {}, {}, {}
    # The tables go first, since the tournament's own events cite their hashes.
    for place, line in sorted(enumerate(lines), key=lambda each: not each[1].stream):
        body, (n, previous) = line.body, ends.get(line.stream, (0, NO_HASH))
        if not line.stream and (now := cited.get(str((line.data.get("n"), line.data.get("hash"))))):
            body = body | {"data": line.data | {"n": now[0], "hash": now[1]}}
        hash_, state = sealed(previous, line.stream, n + 1, line.type, _encoded(body))
        ends[line.stream] = cited[str(line.was)] = n + 1, hash_
        rows[place] = Row(f"cup/{line.stream}".rstrip("/"), n + 1, line.type, state)
    return [rows[place] for place in range(len(lines))]


def appended(lines, *events):
    """The log with one more command, whose events are given as (type, data)."""
    last = max(place for place, line in enumerate(lines) if not line.stream)
    at = max(line.body["at"] for line in lines)
    added = [Line("", kind, {"at": at, "data": data}) for kind, data in events]
    added[0].body["by"] = "Dee"
    return [*lines[: last + 1], *added, *lines[last + 1 :]]


def others(value, tables, path=""):
    """Yield each value that differs from this one in one part, after the name of that part.

    The name begins with "wild" if the new part is far from anything that a desk would take.
    """
    match value:
        case bool():
            yield path, not value
        case int() | float():
            yield from ((path, value + 1), (path, value - 1), (f"wild {path}", FAR_TOO_LARGE))
        case str():
            near = next((kinds for kinds in (*CHOICES, tables) if value in kinds), None)
            changed = value[:-1] + ("1" if value.endswith("0") else "0")
            yield from ((path, other) for other in near or [changed] if other != value)
            yield f"wild {path}", TEXT_THAT_IS_NOT_TIDY
        case None:
            yield from ((path, 1), (path, "x"))
            yield from ((f"wild {path}", FAR_TOO_LARGE), (f"wild {path}", TEXT_THAT_IS_NOT_TIDY))
        case dict():
            for key in value:
                changes = others(value[key], tables, f"{path}.{key}".lstrip("."))
                yield from ((part, value | {key: other}) for part, other in changes)
        case []:
            yield from ((path, [1]), (path, [1, -1]))
        case [first, *rest]:
            whole = ([], value[:-1], [first, *value], value[::-1])
            yield from ((path, other) for other in whole if other != value)
            yield from ((part, [other, *rest]) for part, other in others(first, tables, path))


def _encoded(body):
    return msgspec.json.encode(body)


def _with_defaults(value):
    if isinstance(value, msgspec.Struct):
        fields = msgspec.structs.fields(value)
        return {each.encode_name: _with_defaults(getattr(value, each.name)) for each in fields}
    if isinstance(value, list | tuple):
        return [_with_defaults(part) for part in value]
    return msgspec.json.decode(msgspec.json.encode(value))

"""Tournaments to test with, and ways to tamper with a store or a bundle."""

import gzip
import json
import sqlite3
from contextlib import closing
from hashlib import sha256
from pathlib import Path
from urllib.parse import quote

from croupier.projections.sql import schema

from . import ROOT


def bots(club, cup="cup", game="pinochle-auction", count=6, bot="random", run=True, **settings):
    options = {"hands": 2} if game == "pinochle-auction" else {}
    club.new(cup, game, **{"rounds": 2, "seed": 7, "options": options} | settings)
    club.enter(cup, bots=count, bot=bot)
    if run:
        club.run(cup)


def real_cards(club, names="ABCDEFGH", cup="cup", game="pinochle-two-handed", **settings):
    """By default two play at a table, and any scores will do."""
    options = {"hands": 4} if game.startswith("pinochle-") else {}
    club.new(cup, game, **{"real_cards": True, "options": options, "seed": 1} | settings)
    club.enter(cup, *names)


def lineups(rows):
    return [sorted(name for side in row.sides for name in side.entrants) for row in rows if row.table]


def still_out(club, cup="cup"):
    return club.status(cup).out


def play_out(club, score, cup="cup"):
    """Type a result for every open table. `score` gives one for a name."""
    for row in still_out(club, cup):
        club.result(row.address, {side.entrants[0]: score(side.entrants[0]) for side in row.sides})


def ranks(club, cup="cup", **which):
    return {row.name: row.rank for row in club.standings(cup, **which)}


def sql(store, statement, *values):
    """Straight to the database, as an auditor or a forger would go."""
    if str(store).startswith("postgresql"):
        import psycopg

        with psycopg.connect(store) as connection:
            cursor = connection.execute(statement.replace("?", "%s"), values or None)
            return cursor.fetchall() if cursor.description else []
    with closing(sqlite3.connect(store, timeout=60)) as connection, connection:
        return connection.execute(statement, values).fetchall()


def in_schema(url, search_path):
    option = search_path.replace(" ", r"\ ")
    return f"{url}?options={quote(f'-csearch_path={option}')}"


def drop_guards(store):
    if str(store).startswith("postgresql"):
        sql(store, "DROP TRIGGER stored_events_append_only ON stored_events")
    else:
        for name in ("update", "delete", "replace"):
            sql(store, f"DROP TRIGGER IF EXISTS stored_events_no_{name}")


def read_models(store):
    return {name: sorted(sql(store, f"SELECT * FROM {name}"), key=repr) for name in schema.metadata.tables}


def winner(store, cup="cup"):
    """As plain SQL finds it in the read models."""
    return sql(store, "SELECT name FROM standings WHERE tournament = ? ORDER BY position", cup)[0][0]


def finished_night(club, cup="cup", scores=None, **settings):
    """One round with real cards, which A wins unless other scores are given."""
    scores = scores or {"A": 40, "B": 30, "C": 20, "D": 10}
    real_cards(club, list(scores), cup, rounds=1, **settings)
    club.pair(cup)
    play_out(club, scores.get, cup)
    club.finish(cup)


def leave_read_models_behind(store, work):
    """Do the work, and then put the read models back as they were, as if it had been killed at its commit."""
    for name in schema.metadata.tables:
        sql(store, f"CREATE TABLE kept_{name} AS SELECT * FROM {name}")
    work()
    for name in schema.metadata.tables:
        sql(store, f"DELETE FROM {name}")
        sql(store, f"INSERT INTO {name} SELECT * FROM kept_{name}")
        sql(store, f"DROP TABLE kept_{name}")


def sample(packed, name="old.db"):
    Path(name).write_bytes(gzip.decompress((ROOT / "tests/samples" / packed).read_bytes()))
    return name


def sample_of_format_1(name="old.db"):
    return sample("format-1.db.gz", name)


def read_bundle(path):
    header, *events = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    return header, events


def write_bundle(path, header, events):
    path.write_text("".join(json.dumps(line) + "\n" for line in (header, *events)), encoding="utf-8")
    return path


def edit(event, change):
    body = json.loads(event["body"])
    change(body)
    event["body"] = json.dumps(body, separators=(",", ":"))


def rehash(header, events):
    """What a careful forger does: every hash made good, and each table's recorded end too."""
    last = {}
    for event in events:
        if event["type"] == "result-recorded":
            edit(event, lambda body: body["data"].update(hash=last[body["data"]["table"]]))
        fields = (
            last.get(event["stream"], "0" * 64),
            event["stream"],
            str(event["n"]),
            event["type"],
            event["body"],
        )
        event["hash"] = last[event["stream"]] = sha256("\n".join(fields).encode()).hexdigest()
    header["head"] = last[""]


def overwrite(store, cup, events):
    """Put a forged bundle's events in the place of a store's own."""
    drop_guards(store)
    update = "UPDATE stored_events SET state = ? WHERE originator_id = ? AND originator_version = ?"
    with closing(sqlite3.connect(store)) as connection, connection:
        for event in events:
            state = f'{{"hash":"{event["hash"]}","body":{event["body"]}}}'.encode()
            connection.execute(update, (state, f"{cup}/{event['stream']}".rstrip("/"), event["n"]))


def short_match(game):
    """The options for a match of a few hands."""
    if game == "truco":
        return {"target": 5, "flor": False}
    return {"circuits": 1} if game in ("pontoon", "pontoon-shoot", "vingt-un") else {"hands": 2}


def each_kind_of_ruling(row, game):
    order = [side.entrants[0] for side in sorted(row.sides, key=lambda side: side.place)]
    first, last = order[0], order[-1]
    places = {name: place for place, name in enumerate(order, start=1)}
    return [
        {"dismiss": True},
        # Without that hand nobody may have reached Truco's target.
        {"void": True, "places": places if game == "truco" else ()},
        {"adjust": {last: 3000, first: -3000}},
        {"forfeit": last},
        {"adjust": {last: -1, first: 1}, "places": places},
    ]

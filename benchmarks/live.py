"""100 live tables of Truco on loopback, beside an empty route of the same server."""

import asyncio
import json
import subprocess
import time
from collections.abc import Awaitable, Callable
from random import Random
from statistics import quantiles

from measuring import CROUPIER, report

import croupier

TABLES, SECONDS = 100, 8
CUPS = [f"cup-{number}" for number in range(1, 6)]
"""Flat out, a match lasts a few seconds. Each person then goes on to their table in the next of these."""


class Connection:
    """A client so plain that it takes little of the machine from the server."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.reader, self.writer = reader, writer

    async def ask(self, path: str, token: str = "", body: object = None) -> dict:
        content = json.dumps(body) if body else ""
        head = f"Host: localhost\r\nContent-Type: application/json\r\nContent-Length: {len(content)}"
        head += f"\r\nAuthorization: Bearer {token}" if token else ""
        self.writer.write(
            f"{'POST' if body else 'GET'} /api/{path} HTTP/1.1\r\n{head}\r\n\r\n{content}".encode()
        )
        headers = await self.reader.readuntil(b"\r\n\r\n")
        answer = await self.reader.readexactly(int(headers.split(b"content-length: ")[1].split(b"\r")[0]))
        if not headers.startswith(b"HTTP/1.1 200"):
            raise RuntimeError(answer)
        return json.loads(answer)


Client = Callable[[Connection, int, list[float], float], Awaitable[None]]


async def load(port: int, client: Client) -> tuple[float, float]:
    """Requests a second, and the 99th percentile of their delay in milliseconds."""
    streams = [await asyncio.open_connection("127.0.0.1", port) for _ in range(TABLES)]
    connections = [Connection(reader=reader, writer=writer) for reader, writer in streams]
    delays: list[float] = []
    began = time.perf_counter()
    await asyncio.gather(
        *(client(each, table, delays, began + SECONDS) for table, each in enumerate(connections))
    )
    for each in connections:
        each.writer.close()
    return len(delays) / (time.perf_counter() - began), 1000 * quantiles(delays, n=100)[98]


async def empty(connection: Connection, table: int, delays: list[float], until: float) -> None:
    while (sent := time.perf_counter()) < until:
        await connection.ask("health")
        delays.append(time.perf_counter() - sent)


async def look_at_each_table(connection: Connection, table: int, delays: list[float], until: float) -> None:
    for cup in CUPS:
        sent = time.perf_counter()
        await connection.ask(f"tables/{cup}/r1/t{table + 1}")
        delays.append(time.perf_counter() - sent)


def player(tokens: dict[str, list[str]], thinking: float) -> Client:
    async def play(connection: Connection, table: int, delays: list[float], until: float) -> None:
        chance = Random(table)
        for cup in CUPS:
            path, token = f"tables/{cup}/r1/t{table + 1}", tokens[cup][table]
            view = await connection.ask(path, token)
            while view["default"]:
                await asyncio.sleep(2 * thinking * chance.random())
                if (sent := time.perf_counter()) >= until:
                    return
                view = await connection.ask(f"{path}/moves", token, {"move": view["default"], "n": view["n"]})
                delays.append(time.perf_counter() - sent)
        raise RuntimeError("a person ran out of matches")

    return play


def seat_everyone(club: croupier.Club, cup: str) -> list[str]:
    """Seat each person against a bot, and return their tokens."""
    club.new(cup, "truco", options={"games_to_win": 2})
    people = club.enter(cup, *(f"Player {number}" for number in range(TABLES))).entered
    club.pair(cup, list(zip(people, club.enter(cup, bots=TABLES).entered, strict=True)))
    return [club.token(cup, name) for name in people]


def measure(folder: str) -> None:
    with croupier.open(store := f"{folder}/live.db") as club:
        tokens = {cup: seat_everyone(club, cup) for cup in CUPS}
    with subprocess.Popen(
        [CROUPIER, "serve", "--db", store, "--port", "0", "--json"], stdout=subprocess.PIPE
    ) as server:
        try:
            port = int(json.loads(server.stdout.readline())["url"].rpartition(":")[2])
            # The server begins by dealing at every table, which must not slow the empty route.
            asyncio.run(load(port, look_at_each_table))
            idle, paced, busy = (
                asyncio.run(load(port, each)) for each in (empty, player(tokens, 1), player(tokens, 0))
            )
        finally:
            server.terminate()
    report("people's moves, flat out", busy[0], idle[0], "a second", least=0.25)
    report("their 99th-percentile delay", busy[1], idle[1], "ms")
    print(
        f"  with a second's thought before each: {paced[0]:.0f} a second, 99th percentile {paced[1]:.0f} ms"
    )

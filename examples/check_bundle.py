"""Check a bundle's hashes and shuffles with the standard library alone: python check_bundle.py BUNDLE"""

import json
import pathlib
import sys
from hashlib import sha256
from itertools import count


def digest(*fields):
    raw = [field.encode() if isinstance(field, str) else field for field in fields]
    return sha256(b"".join(len(field).to_bytes(4, "big") + field for field in raw)).digest()


def shuffled(cards, mix):
    blocks = (digest(mix, number.to_bytes(4, "big")) for number in count())
    words = (int.from_bytes(block[at : at + 2], "big") for block in blocks for at in range(0, 32, 2))
    for i, left in enumerate(range(len(cards), 1, -1)):
        j = i + next(word for word in words if word < 65536 - 65536 % left) % left
        cards[i], cards[j] = cards[j], cards[i]
    return cards


def cards_in(data):
    if isinstance(data, (dict, list)):
        return [c for p in (data.values() if isinstance(data, dict) else data) for c in cards_in(p)]
    return [data] if data in table["pack"] else []


def require(holds, what):
    holds or sys.exit(f"FAILED at event {n} of {stream or 'the tournament'}: {what}")


with pathlib.Path(sys.argv[1]).open(encoding="utf-8-sig") as file:
    header, *events = (json.loads(line) for line in file if line.strip())
ends, top, shoes = {}, None, 0
for event in events:
    stream, n, kind, data = event["stream"], event["n"], event["type"], json.loads(event["body"])["data"]
    last_n, last_hash = ends.get(stream, (0, "0" * 64))
    ends[stream] = n, sha256(f"{last_hash}\n{stream}\n{n}\n{kind}\n{event['body']}".encode()).hexdigest()
    require(ends[stream] == (last_n + 1, event["hash"]), "its number or its hash is wrong")
    if kind in ("result-recorded", "table-unseated") and data.get("hash"):
        require(ends.pop(data["table"], None) == (data["n"], data["hash"]), "the table ended otherwise")
    elif kind == "table-seated":
        table, shoe, top = {"pack": [], **data}, 0, None
    elif kind == "hand-started" and data.get("shoe", shoe) != shoe:
        shoe, shoes, pack = data["shoe"], shoes + 1, " ".join(table["pack"])
        label = f"{stream.split('/')[0] if 'duplicate' in table else stream}/s{shoe}"
        secret = digest("croupier/shoe/1", bytes.fromhex(table["key"]), label)
        require(digest("croupier/commit/1", label, pack, secret).hex() == data["commitment"], "commitment")
        entropy = data.get("entropy", [""] * len(data.get("order", table["players"])))
        top = shuffled(pack.split(), digest("croupier/seed/1", label, pack, secret, *entropy))
    elif top and (
        dealt := cards_in(data)
    ):  # The first cards dealt are the top ones, in the game's own order.
        require(sorted(dealt) == sorted(top[: len(dealt)]), "these cards are not the top of the shoe")
        top = None
require({name: end for name, (_, end) in ends.items()} == {"": header["head"], **header["open"]}, "cut short")
print(f"{len(events)} events and {shoes} shuffles hold. The head is {header['head']}.")

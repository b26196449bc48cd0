"""A small league of bots, through the Python API."""

import croupier

with croupier.open("league.db") as club:
    club.new("league", game="pinochle-auction", format="rotation", rounds=3, seed=7)
    club.enter("league", bots=5, bot="basic")
    club.enter("league", "Timid", bot=lambda turn: turn.default)
    club.run("league")

    for row in club.standings("league"):
        print(row.rank, row.name, row.score)
    print(club.audit("league/r1/t1/h1").payouts)
    print(sum(event.type == "hand-settled" for event in club.events(after=0)), "hands")

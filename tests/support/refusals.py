"""What the judge must refuse, beyond a change to one event. Each case starts at a moment of an evening."""

from .evenings import at, result, rule
from .forging import Line, appended
from .stores import bots, play_out, real_cards

TRUCO = {"game": "truco", "rounds": 1}
BEST_OF_THREE = TRUCO | {"options": {"games_to_win": 2}}
CHIPS = {"game": "pinochle-auction", "rounds": 1}


def typed(settings, *scores, then=None, **how):
    """Type a result at a new table, and then perhaps make a ruling on it."""

    def case(club):
        real_cards(club, "ABC" if settings is CHIPS else "AB", **settings)
        club.pair("cup")
        club.result("cup/r1/t1", dict(zip("ABC", scores, strict=False)), **how)
        list(rule(club, "r1/t1", **then))

    return case


def in_turn(*commands):
    return lambda club: [command(club) for command in commands]


def dispute(club, address="r1/t1", **how):
    club.dispute(f"cup/{address}", at(club, address.partition("/h")[0])[0], "unfair", **how)


def with_partners(club):
    real_cards(club, "ABCD", game="pinochle-partnership")
    club.pair("cup", ["A+B+C+D"])


def withdrawn_champion(club):
    real_cards(club, "ABCD", format="knockout")
    club.pair("cup")
    play_out(club, ord)
    club.withdraw("cup", "D")
    club.finish("cup")
    club.reinstate("cup", "D", reason="x")


def reporting(sides, *reports, confirm=None):
    """Seat one table, and have each of `reports` made there: a name, and the scores."""

    def case(club):
        real_cards(club, sides, "cup", "blackjack", phone_scores=True, table_size=len(sides))
        club.pair("cup")
        for name, *scores in reports:
            club.report("cup/r1/t1", name, scores)
        club.confirm("cup/r1/t1", *confirm)

    return case


def long_sheet(club):
    real_cards(club, "AB", "cup", "blackjack", phone_scores=True, options={"hands": 300})
    club.pair("cup")
    club.report("cup/r1/t1", "A", hands=[{"summary": {}, "payouts": [0, 0]}] * 201, on_time=True)


def in_a_duel(command):
    def case(club):
        club.duel("truco", "basic", "random", name="cup", max_deals=2)
        command(club)

    return case


# Commands: where each starts, the cause given, and the command.
TYPED = [
    (None, "seats its own bots", in_a_duel(lambda club: club.enter("cup", "A"))),
    (None, "keeps the terms", in_a_duel(lambda club: club.set("cup", move_seconds=9))),
    (None, "Nobody here could confirm", reporting("A", ("A", 10))),
    (None, "may report 20 times", reporting("AB", *(("A", score, 0) for score in range(21)))),
    (None, "your own side's report", reporting("AB", ("A", 10, 0), confirm=("A", 1))),
    (None, "has been changed since", reporting("AB", ("A", 10, 0), ("A", 20, 0), confirm=("B", 1))),
    (None, "director must decide", reporting("ABC", ("A", 10, 0, 0), ("B", 0, 10, 0), confirm=("C", 1))),
    (None, "200 hands at most", long_sheet),
    ("swiss: seated", "handed to the director", lambda club: club.report("cup/r1/t1", "B", [3, 2])),
    ("from_the_table: seated", "does not play at", lambda club: club.report("cup/r1/t1", "C", [3, 2])),
    (
        "from_the_table: reported",
        "seating has been changed",
        in_turn(lambda club: club.swap("cup/r1", "A", "C"), lambda club: club.confirm("cup/r1/t1.1", "B", 1)),
    ),
    (None, "A side has 2 entrants", with_partners),
    (None, "must be placed first", typed(TRUCO, 30, 10, places={"B": 1})),
    (None, "cannot be drawn", typed(TRUCO, 30, 10, places={"A": 1, "B": 1})),
    (None, "A score stops at 30", typed(TRUCO, 31, 10)),
    (None, "Nobody reached 30", typed(TRUCO, 20, 10)),
    (None, "Only one side can reach", typed(TRUCO, 30, 30)),
    (None, "is one game", typed(TRUCO, [30, 30], [1, 2])),
    (None, "has won 2 games", typed(BEST_OF_THREE, [30, 5], [1, 30])),
    (None, "must add up to 0", typed(CHIPS, 10, 10, 10)),
    (None, "places alone will not do", typed(TRUCO, places={"A": 1, "B": 2})),
    (None, "Chips only change hands", typed(CHIPS, 10, 0, -10, then={"adjust": {"A": 5}})),
    (None, "which games that changes", typed(BEST_OF_THREE, [30, 30], [1, 2], then={"adjust": {"A": -5}})),
    (
        None,
        "has no scores to change",
        typed(TRUCO | {"rank_by": "points"}, places={"A": 1, "B": 2}, then={"adjust": {"A": 5}}),
    ),
    ("swiss: seated", "no clock to stop", lambda club: club.pause("cup")),
    ("online: paused", "already paused", lambda club: club.pause("cup")),
    ("online: in play", "is not paused", lambda club: club.resume("cup")),
    ("online: in play", "is full", lambda club: club.enter("cup", "Ed", "Flo")),
    ("online: in play", "withdraw or disqualify", lambda club: club.remove("cup", "Ann")),
    ("swiss: entered", "is already entered", lambda club: club.enter("cup", "A")),
    ("swiss: entered", "cannot play with real cards", lambda club: club.enter("cup", "Z", bot="basic")),
    ("swiss: entered", "Somebody else", lambda club: club.rename("cup", "A", "B")),
    ("swiss: entered", "No round of cup", lambda club: club.finish("cup")),
    ("swiss: entered", "cannot change now that", lambda club: club.set("cup", seed=2)),
    ("swiss: one result", "Prizes wait for every result", lambda club: club.finish("cup", early=True)),
    ("swiss: one result", "what has been played depends", lambda club: club.set("cup", win=3)),
    ("swiss: one result", "10 disputes waiting", lambda club: [dispute(club) for _ in range(11)]),
    (
        "swiss: round 1 over",
        "wait for a ruling",
        in_turn(dispute, lambda club: club.finish("cup", early=True)),
    ),
    ("swiss: round 2 seated", "there cannot be fewer", lambda club: club.set("cup", rounds=1)),
    ("swiss: finished", "cup is finished", lambda club: club.enter("cup", "Z")),
    (
        "swiss: seated",
        "can only be dismissed",
        in_turn(
            dispute,
            lambda club: club.swap("cup/r1", "B", "E"),
            lambda club: club.ruling("cup", 1, "so ruled", void=True),
        ),
    ),
    ("knockout_of_teams: with a bye", "needs 2 members", lambda club: club.enter("cup", "D", members=["D1"])),
    (
        "knockout_of_teams: with a bye",
        'already entered, in "A"',
        lambda club: club.enter("cup", "D", members=["D1", "A1"]),
    ),
    (
        "knockout_of_teams: with a bye",
        "The bracket has moved on",
        in_turn(
            lambda club: result(club, "r1/t1", (30, 0)),
            lambda club: club.pair("cup"),
            lambda club: club.enter("cup", "D", members=["D1", "D2"]),
        ),
    ),
    ("heats: heats", "only among those seated", lambda club: club.reseat("cup/r1", excuse=["A"])),
    ("groups_then_a_knockout: final", "did not qualify", lambda club: club.enter("cup", "Z")),
    ("groups_then_a_knockout: final", "a stage that is over", lambda club: club.swap("cup/r1", "A", "B")),
    (
        "groups_then_a_knockout: final",
        "The stages cannot change",
        lambda club: club.set("cup", stages=[{"format": "round-robin", "groups": 2}]),
    ),
    (
        "groups_then_a_knockout: round 1",
        "can grow but not shrink",
        in_turn(
            lambda club: club.set("cup", {"stages.1.cycles": 2}),
            lambda club: club.set("cup", {"stages.1.cycles": 1}),
        ),
    ),
    ("swiss: round 2 seated", "must be unseated first", lambda club: club.unseat("cup/r1")),
    ("heats: level", "already void", lambda club: list(rule(club, "r1/t1/h1", void=True))),
    (
        "at_the_door: seated",
        "withdraw them instead",
        in_turn(lambda club: club.withdraw("cup", "B"), lambda club: club.check_in("cup", "A", undo=True)),
    ),
    ("at_the_door: paid in part", "would not be a part of that fee", lambda club: club.set("cup", fee=1)),
    ("at_the_door: disqualified", "is disqualified", lambda club: club.check_in("cup", "A")),
    (
        "at_the_door: checked in",
        "pays no fee",
        in_turn(lambda club: club.enter("cup", "Z", stand_in=True), lambda club: club.pay("cup", "Z")),
    ),
    ("at_the_door: finished", "no longer become free", lambda club: club.pay("cup", "B", free=True)),
    ("at_the_door: finished", "took no part", lambda club: club.reinstate("cup", "F", reason="x")),
    ("heats: heats over", "has no re-buys", lambda club: club.rebuy("cup", "A")),
    ("second_chances: named", "Re-buys closed", lambda club: club.rebuy("cup", "G")),
    ("second_chances: heats over", "limit of re-buys", lambda club: club.rebuy("cup", at(club, "r1/t3")[1])),
    (
        "second_chances: named",
        "unseat it first",
        in_turn(lambda club: club.pair("cup"), lambda club: club.wild_card("cup", "H", cancel=True)),
    ),
    (
        "repechage_and_consolation: round 2",
        "change where it stops",
        lambda club: club.set("cup", {"stages.2.repechage": False, "stages.3.consolation": False}),
    ),
    (None, "cannot play again", withdrawn_champion),
    ("dealt_rotation: seated", "takes no typed score", lambda club: result(club, "r1/t1")),
    ("dealt_rotation: in play", "has started", lambda club: club.swap("cup/r1", "Ann", "Bo")),
]


def adding(*events):
    """One more command, whose events may depend on the log."""
    return lambda lines: appended(lines, *_made(events, lines))


def _made(events, lines):
    return [each(lines) if callable(each) else each for each in events]


def last(lines, kind, **having):
    return next(line for line in reversed(lines) if line.type == kind and having.items() <= line.data.items())


def changing(kind, change):
    """Change the data of the last event of a type."""

    def forge(lines):
        honest = last(lines, kind)
        change((forged := honest.copy()).data)
        return [forged if line is honest else line for line in lines]

    return forge


def other_scores(data):
    data["result"]["scores"][0] += 10


def confirmed_by_its_own_side(lines):
    person = last(lines, "score-reported").data["person"]
    return changing("report-confirmed", lambda data: data.update(person=person))(lines)


def correcting(table, **result):
    def event(lines):
        cited = {key: last(lines, "result-recorded", table=table).data[key] for key in ("table", "n", "hash")}
        return "result-corrected", cited | {"result": result, "reason": "x"}

    return event


def again(kind, **changes):
    return lambda lines: (kind, last(lines, kind).data | changes)


def penalty(**changes):
    data = {"entrant": 4, "stage": 1, "round": 1, "points": "5", "score": 0, "reason": "x"}
    return adding(("total-adjusted", data | changes))


def sat_out(kind, *entrants, stage=1, round=1):
    return "sat-out", {"stage": stage, "round": round, "kind": kind, "entrants": entrants}


def striking(table, *then):
    """End an open table as unseated, in its own stream and in the tournament's."""

    def forge(lines):
        own = [line for line in lines if line.stream == table]
        body = {"at": max(line.body["at"] for line in lines), "by": "Dee", "data": {"reason": "x"}}
        struck = Line(table, "table-struck", body, was=(len(own) + 1, "struck"))
        unseated = "table-unseated", {"table": table, "reason": "x", "n": len(own) + 1, "hash": "struck"}
        forged = appended([line for line in lines if line.stream != table], unseated, *_made(then, lines))
        place = next(n for n, line in enumerate(forged) if line.data.get("hash") == "struck")
        return [*forged[:place], *own, struck, *forged[place:]]

    return forge


def and_one_more(lines):
    """A command is judged as a whole when the next begins, and so before the tables that it left open."""
    return appended(lines, ("table-fixed", {"entrant": 1, "table": 1}))


def reseating(change):
    return lambda lines: and_one_more(
        changing("tables-seated", lambda data: change(data["tables"][0]))(lines)
    )


def left_before_being_seated(lines):
    seating = last(lines, "tables-seated")
    begins = max(n for n, line in enumerate(lines) if not line.stream and "by" in line.body)
    earlier = appended(lines[:begins], withdrew(seating.data["tables"][0]["sides"][0][0]))
    return and_one_more([*earlier, *lines[begins:]])


def with_only_the_bye(lines):
    seated = last(lines, "tables-seated")
    return [line for line in lines if line is not seated and not line.stream.startswith("r2/")]


def same_winner(lines):
    was = last(lines, "result-recorded", table="r1/t1").data["result"]
    return correcting("r1/t1", places=was["places"], scores=[score + 1 for score in was["scores"]])(lines)


def first_two_merged(lines):
    person, into, *_ = (line.data["members"][0]["id"] for line in lines if line.type == "entered")
    return "people-merged", {"person": person, "into": into}


def unseated(table):
    return "table-unseated", {"table": table, "reason": "x"}


def one_table(club):
    real_cards(club, "ABC", game="blackjack", rounds=1)
    club.pair("cup", ["A,B,C"])
    result(club, "r1/t1")


def heats_then_a_final(club):
    stages = [{"format": "knockout", "qualify": 2}, {"format": "rotation", "rounds": 1, "table_size": 2}]
    real_cards(club, "ABCD", game="blackjack", table_size=3, advance=2, stages=stages)
    for round_number in (1, 2):
        club.pair("cup")
        result(club, f"r{round_number}/t1")
    club.pair("cup")


def rebuy_left_waiting(club):
    stages = [{"format": "knockout", "qualify": 4}, {"format": "rotation", "consolation": True}]
    real_cards(club, "ABCDEF", game="blackjack", table_size="2-3", rebuys=1, stages=stages)
    club.pair("cup")
    play_out(club, ord)
    club.rebuy("cup", "A")


def with_a_consolation(club):
    real_cards(club, "ABCD", format="knockout", stages=[{"qualify": 2}, {"consolation": True}])
    club.pair("cup")
    play_out(club, ord)
    club.pair("cup")


def without(kind):
    return lambda lines: [line for line in lines if line.type != kind]


def rotation_in_groups(club):
    real_cards(club, "ABCD", format="rotation", groups=2, rounds=2)
    club.pair("cup")


def with_no_clock(club):
    club.new("cup", "blackjack", rounds=1)
    club.enter("cup", "Ann", "Bo")
    first = club.pair("cup").tables[0].seats[0]
    club.move("cup/r1/t1", first, club.view("cup/r1/t1", first).default)


def duplicate_tables(club):
    bots(club, game="truco", count=4, run=False, duplicate=True, deals=1)
    club.pair("cup")


def timing_out(lines):
    return [
        Line(x.stream, x.type, x.body | {"how": "timeout"}, x.was) if "move" in x.body else x for x in lines
    ]


def withdrew(entrant, refunded=False, **more):
    return "withdrew", {"entrant": entrant, "disqualified": False, "refunded": refunded, **more}


ABANDONED = "tournament-abandoned", {"reason": "x", "refunded": 50}
STAGE_2 = "stage-started", {"stage": 2, "field": 2}
STAGE_1 = [
    ("stage-started", {"stage": 1, "field": 6}),
    ("numbered", {"entrants": [1, 2, 3, 4, 5, 6], "groups": [0] * 6}),
]
OF_TRUCO = {"game": "truco", "summary": {}, "payouts": [2, 0]}
ONE_RESULT = "swiss: one result"

# Forgeries: where each starts or how its log is made, the cause that `verify` gives, and the change.
FORGED = [
    ("from_the_table: sheet reported", "not the sum of its hands", changing("score-reported", other_scores)),
    ("from_the_table: confirmed", "own side's report", confirmed_by_its_own_side),
    ("from_the_table: confirmed", "other figures than", changing("score-reported", other_scores)),
    (
        "from_the_table: confirmed",
        "do not become the result",
        lambda lines: changing("report-confirmed", other_scores)(
            changing("score-reported", other_scores)(lines)
        ),
    ),
    (
        "from_the_table: sheet confirmed",
        "not those that were confirmed",
        changing(
            "score-reported",
            lambda data: data["hands"][0]["summary"].update(meld=[110, 40], points=[120, 130]),
        ),
    ),
    ("swiss: round 1 over", "Only a person who is dealt to", adding(withdrew(1, why="left"))),
    ("online: in play", "has not run out of time so often", adding(withdrew(1, why="time-outs"))),
    (
        "online: resigned",
        "is not playing at",
        adding(("returned", {"entrant": 2}), withdrew(2, why="left", table="r1/t1")),
    ),
    ("online: in play", "not those who were withdrawn", adding(withdrew(1, why="left", table="r1/t1"))),
    ("swiss: round 2 seated", "no round 3", adding(sat_out("bye", 4, round=3))),
    ("swiss: round 2 seated", "only for another place", adding(sat_out("absent", 4))),
    (ONE_RESULT, "has a result", adding(unseated("r1/t1.2"))),
    (ONE_RESULT, "latest round", penalty(stage=9, round=99)),
    (ONE_RESULT, "9 digits at most", penalty(points=f"{10**400}/3")),
    (ONE_RESULT, "changes nothing", penalty(points="0")),
    ("swiss: seated", "has no total to change", penalty(entrant=6)),
    ("swiss: finished", "is finished", adding(ABANDONED)),
    (ONE_RESULT, "still in play", adding(ABANDONED)),
    (
        "swiss: entered",
        "fee is not as it was given",
        changing("tournament-created", lambda d: d["given"].update(fee=9)),
    ),
    ("swiss: entered", "A rating is near", changing("entered", lambda data: data.update(rating=10**9))),
    ("swiss: finished", "does not fit", adding(STAGE_2)),
    (
        "swiss: round 1 over",
        "No tie",
        adding(("tie-broken", {"tie": "standings", "order": [1, 2], "how": "lot"})),
    ),
    ("swiss: round 1 over", "has no table", adding(sat_out("excused", 1, 2, 3, 4, 5, 6, round=2))),
    (ONE_RESULT, "is not in play", adding(again("result-recorded", hash=""))),
    (ONE_RESULT, "goes unplayed only", adding(correcting("r1/t1.2", places=[0, 0]))),
    (ONE_RESULT, "Only a side with a score", adding(correcting("r1/t1.2", places=[1, 2], left=[1]))),
    (ONE_RESULT, "states its places", adding(correcting("r1/t1.2", places=[1, 2]))),
    (
        ONE_RESULT,
        "do not add up",
        adding(correcting("r1/t1.2", places=[1, 2], scores=[9, 1], games=[[3], [1]])),
    ),
    (
        "swiss: disputed r2/t1",
        "A dismissal states no places",
        adding(
            lambda lines: (
                "ruling-made",
                {
                    "dispute": last(lines, "dispute-opened").data["dispute"],
                    "kind": "dismiss",
                    "reason": "x",
                    "places": [1, 2],
                },
            )
        ),
    ),
    ("groups_then_a_knockout: round 1", "is not over", adding(STAGE_2)),
    ("groups_then_a_knockout: final", "still seated", adding(("stage-undone", {"stage": 2}))),
    (
        "swiss: disputed r1/t1",
        "of another game",
        changing("dispute-opened", lambda data: data.update(evidence=OF_TRUCO)),
    ),
    ("swiss: entered", "they are two people", adding(first_two_merged)),
    ("swiss: finished", "is finished", adding(unseated("r1/t2.3"))),
    (
        "swiss: seated",
        "nothing takes its place",
        striking("r1/t1.2", withdrew(1, refunded=True), withdrew(2, refunded=True)),
    ),
    ("swiss: entered", "only with its last round", adding(*STAGE_1, ("stage-undone", {"stage": 1}))),
    (
        "knockout_of_teams: final",
        "The same entrants still go on",
        adding(
            correcting("r1/t2", places=[1, 2], scores=[30, 0]),
            ("advanced", {"table": "r1/t2", "entrants": None}),
        ),
    ),
    (
        "heats_with_byes: round 2",
        "A bye in round 2 depends on it",
        adding(
            correcting("r1/t1", places=[3, 2, 1], scores=[1, 2, 3]),
            ("advanced", {"table": "r1/t1", "entrants": None}),
        ),
    ),
    ("heats_with_byes: round 2", "leaves out someone", with_only_the_bye),
    ("heats: final", "leaves out someone", reseating(lambda table: table["sides"].pop())),
    ("heats: final", "The final is the table", reseating(lambda table: table.pop("slot"))),
    ("groups_then_a_knockout: round 3", "seats someone who has left", left_before_being_seated),
    (
        "groups_then_a_knockout: round 1",
        "stages are not as they were given",
        changing("tournament-created", lambda data: data["given"].update(stages=[{"format": "round-robin"}])),
    ),
    (
        "groups_then_a_knockout: final",
        "The same entrants still qualify",
        striking("r4/t1.2", same_winner, ("round-unseated", {"round": 4}), ("stage-undone", {"stage": 2})),
    ),
    (
        one_table,
        "did not appear has no score",
        adding(correcting("r1/t1", places=[1, 2, 0], scores=[3, 2, 1], absent=[3])),
    ),
    (
        one_table,
        "only the stages after its own",
        adding(
            same_winner, unseated("r1/t1"), ("round-unseated", {"round": 1}), ("stage-undone", {"stage": 1})
        ),
    ),
    (heats_then_a_final, "a stage that is over", adding(sat_out("absent", 1), sat_out("bye", 1))),
    ("swiss: seated", "without check-in", adding(("checked-in", {"entrants": [1], "present": True}))),
    (rebuy_left_waiting, "before the next stage", adding(STAGE_2)),
    (
        rebuy_left_waiting,
        "before the finish",
        adding(("tournament-finished", {"early": True, "fees": 0, "house": 0, "pool": 0})),
    ),
    ("second_chances: heats over", "still to be given", adding(sat_out("bye", 1, round=2))),
    ("repechage_and_consolation: round 5", "still to be given", without("wild-card-given")),
    (
        with_a_consolation,
        "is seated afresh",
        adding(same_winner, ("qualifier-replaced", {"stage": 2, "entrant": 4, "by": 1})),
    ),
    (rotation_in_groups, "of another group", changing("round-planned", lambda data: data.update(group=1))),
    (
        duplicate_tables,
        "its deals are not those",
        changing("table-seated", lambda data: data.update(key="0" * 64)),
    ),
    ("dealt_rotation: in play", "its time had not run out", timing_out),
    (with_no_clock, "that seat has no clock", timing_out),
    ("dealt_play_off: finished", "was played out", adding(correcting("r1/t1.2", places=[1, 2], stated=True))),
]

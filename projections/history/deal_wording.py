"""The audit of the deals, in sentences."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from ...domain.language import tr, tr_count, tr_later
from ...tournaments.analysis.fairness import LEVEL, Comparison, somebody_does
from ...tournaments.analysis.first_cards import LeftOut
from ...tournaments.analysis.tallies import Holder, Tallies

Namer = Callable[[Holder], str]
MOST_NAMED = 5
ALMOST_ALWAYS = 0.995

_LEFT_OUT: Mapping[LeftOut, str] = {
    "no-cards": tr_later("written down with no cards"),
    "in-play": tr_later("unfinished, or duplicate deals still in play"),
    "taken-back": tr_later("taken back"),
    "unseated": tr_later("at tables that were unseated"),
    "not-shuffled": tr_later("from a pack that was gathered up and not shuffled"),
    "repeated": tr_later("from duplicate deals that were already counted"),
    "unknown-odds": tr_later("dealt in a way whose odds are not known"),
}


def how_often(chance: float) -> str:
    """Return a chance as people say it: `37% of the time`, or `1 time in 250`."""
    if chance > ALMOST_ALWAYS:
        return tr("almost always")
    if chance >= 0.095:
        return tr("{percent}% of the time", percent=round(100 * chance))
    if chance < 1e-6:
        return tr("less than 1 time in a million")
    return tr("1 time in {many}", many=int(float(f"{1 / chance:.2g}")))


def place_name(holder: Holder) -> str:
    if holder.kind == "seat":
        return tr("Seat {seat}", seat=holder.id)
    return tr("The house") if holder.kind == "house" else tr("Whoever dealt")


def furthest(field: Sequence[Comparison], many: bool) -> Comparison | None:
    """Return the unluckiest of a field, or with `many` the luckiest."""
    return min(field, key=lambda each: each.tail(each.got, many), default=None)


def headline(asked: Sequence[Comparison], player: str | None, sound: bool) -> str:
    if not sound:
        return tr("The log fails its checks, so its deals were not tested.")
    if not asked:
        if player:
            return tr("No hand of {name} could be used, so nothing can be said.", name=player)
        return tr("No hand could be used, so nothing can be said about the deals.")
    if any(each.unusual for each in asked):
        return tr("Unusual: a fair shuffle seldom deals like this. That is a reason to look, and no proof.")
    return tr("Nothing unusual: a fair shuffle could well have dealt these cards.")


def summary(
    tallies: Tallies,
    everything: Sequence[Comparison],
    asked: Sequence[Comparison],
    person: Holder | None,
    name: Namer,
) -> Iterator[str]:
    """Say what is unusual, who was unluckiest, what could not have shown, and what was counted."""
    unusual = sorted((each for each in asked if each.unusual), key=lambda each: each.adjusted(each.got))
    # One player's aces and top cards have sentences of their own, below.
    for each in [each for each in unusual if not person or each.kind.role == "other"][:MOST_NAMED]:
        yield tr("Unusual: {story}", story=f"{_dealt(each, name)} {_alone(each, each.many)}")
    tests = 2 * len(everything)
    people = [each for each in everything if each.holder.kind == "person"]
    kinds = [kind for kind in tallies.kinds if any(each.kind == kind for each in people)]
    for kind in [kind for kind in kinds if kind.role != "other"] or kinds[:1]:
        yield from _luck([each for each in people if each.kind == kind], person, name, tests)
    if theirs := [each for each in people if each.kind == kinds[0] and person in (None, each.holder)]:
        yield _reach(sorted(theirs, key=lambda each: each.tally.hands)[len(theirs) // 2])
    if everything:
        yield tr_count(
            "The first cards of {count} hand were put to {tests} tests. Allowing for that many, at most "
            "{percent}% of honest events are called unusual.",
            "The first cards of {count} hands were put to {tests} tests. Allowing for that many, at most "
            "{percent}% of honest events are called unusual.",
            tallies.hands,
            tests=tests,
            percent=round(100 * LEVEL),
        )
    if tallies.left_out:
        reasons = "; ".join(f"{count} {tr(_LEFT_OUT[why])}" for why, count in tallies.left_out.items())
        yield tr("Hands left out: {reasons}.", reasons=reasons)
    if tallies.left_out["no-cards"] and everything:
        yield tr("If cards were written down only when they were remarkable, these figures mean nothing.")
    if not everything and set(tallies.left_out) <= {"no-cards"}:
        yield tr("Only hands that croupier dealt, or that were recorded with their cards, can be tested.")


def _luck(field: Sequence[Comparison], person: Holder | None, name: Namer, tests: int) -> Iterator[str]:
    def told(one: Comparison, many: bool) -> str:
        said, chance = [_dealt(one, name), _alone(one, many)], somebody_does(one, field, many)
        if len(field) > 1:
            said.append(_in_the_field(chance, len(field), many))
        if chance <= LEVEL and not one.unusual:
            said.append(
                tr(
                    "That is rare, but not rare enough to be called unusual: the audit makes {tests} tests, "
                    "and any of them can give a fluke.",
                    tests=tests,
                )
            )
        return " ".join(said)

    if person or len(field) == 1:
        yield from (told(each, each.many) for each in field if person in (None, each.holder))
        return
    if worst := furthest(field, many=False):
        yield tr("Unluckiest with {cards}: {story}", cards=worst.kind.name, story=told(worst, many=False))
    if best := furthest(field, many=True):
        yield tr("Luckiest with {cards}: {story}", cards=best.kind.name, story=told(best, many=True))


def _dealt(one: Comparison, name: Namer) -> str:
    # A kind of card has only a plural name.
    cards = tr("1 of the {cards}", cards=one.kind.name) if one.got == 1 else f"{one.got} {one.kind.name}"
    return tr_count(
        "{name} had {cards} in {count} hand, where chance gives {expected}.",
        "{name} had {cards} in {count} hands, where chance gives {expected}.",
        one.tally.hands,
        name=name(one.holder),
        cards=cards,
        expected=f"{one.expected:.1f}",
    )


def _alone(one: Comparison, many: bool) -> str:
    often = how_often(one.tail(one.got, many))
    if many:
        return tr("A fair shuffle gives that many {often}.", often=often)
    return tr("A fair shuffle gives that few {often}.", often=often)


def _in_the_field(chance: float, size: int, many: bool) -> str:
    if chance > ALMOST_ALWAYS:
        return tr("In a field of {size}, that is to be expected.", size=size)
    often = how_often(chance)
    if many:
        return tr("In a field of {size}, somebody is that lucky {often}.", size=size, often=often)
    return tr("In a field of {size}, somebody is that unlucky {often}.", size=size, often=often)


def _reach(typical: Comparison) -> str:
    """Say what so few hands could not have shown."""
    low, high = typical.limits()
    hands = tr_count("{count} hand", "{count} hands", typical.tally.hands)
    cards = typical.kind.name
    if high is None:
        return tr("In {hands}, no number of {cards} is too many to be chance.", hands=hands, cards=cards)
    if low is None:
        return tr(
            "In {hands}, it takes {high} or more {cards} to be unusual. "
            "A smaller excess would not show, and nor would any shortage.",
            hands=hands,
            high=high,
            cards=cards,
        )
    return tr(
        "In {hands}, it takes {high} or more {cards} to be unusual, or {low} or fewer. "
        "A smaller bias would not show.",
        hands=hands,
        high=high,
        low=low,
        cards=cards,
    )

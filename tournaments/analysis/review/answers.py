"""A review's answer, as Python and JSON have it."""

from collections.abc import Collection, Iterable, Mapping
from typing import Literal, TypeAlias

from msgspec import Struct

from .costs import Method, tricks_solved
from .pairs import LEVEL, Finding, standing_out
from .tally import Tally, Total

HandLeftOut: TypeAlias = Literal["score-line", "in-play", "unfinished", "not-counted"]
MoveLeftOut: TypeAlias = Literal["timeout", "fault", "forfeit", "unsolved"]

CAUTION = (
    "A flag is a reason to look at the hands, never a verdict. "
    "The figures use every card, which is hindsight, and no proof of intent."
)


class Amount(Struct, frozen=True):
    """The two methods measure different things, so their figures stay apart."""

    solver: float
    """Card points lost against best play with open cards."""
    playouts: float
    """Payout lost where the `basic` bot's move would have done better."""


class Given(Struct, frozen=True):
    hands: int
    total: Amount
    per_hand: Amount


class CostlyHand(Struct, frozen=True):
    address: str
    move: int
    """The costliest move, for `analyse HAND --move N`."""
    gave: Amount


class Opponent(Struct, frozen=True):
    name: str
    gained: Given


class PlayerReview(Struct, frozen=True):
    name: str
    gave: Given
    rest_of_field: Given
    opponents: tuple[Opponent, ...]
    """Those who gained most a hand come first."""
    costliest: tuple[CostlyHand, ...]


class Flag(Struct, frozen=True, kw_only=True):
    giver: str
    receiver: str
    gave: Given
    gave_others: Given
    verb: str | None
    """The verb of the slips that stand out, or None if it is all the giver's slips together."""
    slips: int
    expected: float
    """How many would favour the receiver, if the giver's slips fell without regard to the opponent."""
    slips_elsewhere: int
    chance: float
    adjusted: float
    """The lowest level at which the pair is flagged, once all the pairs are allowed for."""
    hands: tuple[str, ...]
    """The hands to look at first."""


class Review(Struct, frozen=True, kw_only=True):
    address: str
    player: str | None
    methods: tuple[Method, ...]
    tricks_solved: int | None
    """How many of each hand's last tricks went to the solver."""
    hands: int
    hands_left_out: dict[HandLeftOut, int]
    moves_left_out: dict[MoveLeftOut, int]
    field: Given
    players: tuple[PlayerReview, ...]
    """Those who gave away most a hand come first."""
    pairs: int
    """How many pairs of giver and receiver met. Two players who meet make two."""
    level: float
    flagged: list[Flag]
    caution: str = CAUTION


def review_of(
    tally: Tally,
    address: str,
    asked: tuple[str, Collection[str]] | None,
    hands_left_out: Mapping[HandLeftOut, int],
    moves_left_out: Mapping[MoveLeftOut, int],
) -> Review:
    """`asked` is the name of the one player or team to report on, and the names that count as theirs."""
    player, names = asked or (None, {*tally.players})
    opponents: dict[str, dict[str, Total]] = {name: {} for name in tally.players}
    for pair, total in tally.pairs.items():
        opponents[pair.giver][pair.receiver] = total
    players = (_player(name, tally, opponents[name]) for name in tally.players if name in names)
    findings = [f for f in standing_out(list(tally.counts.tests())) if not {*f.test.pair}.isdisjoint(names)]
    flags = (_flag(finding, tally, opponents[finding.test.pair.giver]) for finding in findings)
    return Review(
        address=address,
        player=player,
        methods=tuple(sorted(tally.methods, reverse=True)),
        tricks_solved=tricks_solved() if "solver" in tally.methods else None,
        hands=tally.hands,
        hands_left_out=dict(hands_left_out),
        moves_left_out=dict(moves_left_out),
        field=_given(tally.players.values()),
        players=tuple(sorted(players, key=lambda each: _most_first(each.gave, each.name))),
        pairs=len(tally.pairs),
        level=LEVEL,
        flagged=[flag for flag in flags if flag],
    )


def _player(name: str, tally: Tally, opponents: Mapping[str, Total]) -> PlayerReview:
    own = tally.players[name]
    gained = (Opponent(opponent, _given([total])) for opponent, total in opponents.items())
    return PlayerReview(
        name=name,
        gave=_given([own]),
        rest_of_field=_given(total for total in tally.players.values() if total is not own),
        opponents=tuple(sorted(gained, key=lambda each: _most_first(each.gained, each.name))),
        costliest=tuple(CostlyHand(g.address, g.move, _amount(g.solver, g.playouts)) for g in own.costliest),
    )


def _flag(finding: Finding, tally: Tally, opponents: Mapping[str, Total]) -> Flag | None:
    """Return None if the moves won twice what they lost: to bluff one opponent with success is no gift."""
    test = finding.test
    pair = test.pair
    gifts = tally.by_verb[pair, test.verb] if test.verb else tally.pairs[pair]
    if gifts.solver + gifts.playouts <= gifts.won / 2:
        return None
    return Flag(
        giver=pair.giver,
        receiver=pair.receiver,
        gave=_given([tally.pairs[pair]]),
        gave_others=_given(total for name, total in opponents.items() if name != pair.receiver),
        verb=test.verb,
        slips=test.slips,
        expected=round(test.expected, 2),
        slips_elsewhere=test.elsewhere,
        chance=finding.chance,
        adjusted=finding.adjusted,
        hands=tuple(gift.address for gift in gifts.costliest),
    )


def _given(totals: Iterable[Total]) -> Given:
    hands, solver, playouts = 0, 0.0, 0.0
    for total in totals:
        hands, solver, playouts = hands + total.hands, solver + total.solver, playouts + total.playouts
    return Given(hands, _amount(solver, playouts), _amount(solver / (hands or 1), playouts / (hands or 1)))


def _amount(solver: float, playouts: float) -> Amount:
    return Amount(round(solver, 2), round(playouts, 2))


def _most_first(given: Given, name: str) -> tuple[float, float, str]:
    return -given.per_hand.solver, -given.per_hand.playouts, name

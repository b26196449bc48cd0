"""Adding up the costs of many hands, by player and by pair. Only a few hands' addresses are kept."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import NamedTuple

from .costs import OUT_OF_TURN, Choice, Method
from .pairs import Pair, SlipCounts

HANDS_KEPT = 5


class Sitter(NamedTuple):
    """Who is in a seat. A person gives, and an entrant, which may be a team, receives."""

    player: str
    entrant: str


class Gift(NamedTuple):
    """What was given away in one hand."""

    address: str
    solver: float
    playouts: float
    move: int
    """The number of the costliest move."""


@dataclass
class Total:
    hands: int = 0
    solver: float = 0
    playouts: float = 0
    won: float = 0
    """What the slips that came off won. It is not taken from the other figures."""
    costliest: list[Gift] = field(default_factory=list)

    def add(self, address: str, slips: Sequence[tuple[Choice, float]]) -> None:
        """Count one hand, with each slip in it and what that gave."""
        self.hands += 1
        if not slips:
            return

        def by(method: Method) -> float:
            return sum(amount for choice, amount in slips if choice.method == method and amount > 0)

        worst, _ = max(slips, key=lambda slip: slip[1])
        gift = Gift(address, by("solver"), by("playouts"), worst.number)
        self.won -= sum(amount for _, amount in slips if amount < 0)
        self.solver += gift.solver
        self.playouts += gift.playouts
        if gift.solver + gift.playouts > 0:
            gifts = sorted((*self.costliest, gift), key=lambda each: -each.solver - each.playouts)
            self.costliest = gifts[:HANDS_KEPT]


class Tally:
    def __init__(self) -> None:
        self.hands = 0
        self.methods: set[Method] = set()
        self.players = defaultdict[str, Total](Total)
        self.pairs = defaultdict[Pair, Total](Total)
        self.by_verb = defaultdict[tuple[Pair, str], Total](Total)
        """Only the hands in which the giver slipped with that verb."""
        self.counts = SlipCounts()

    def add(
        self, address: str, seats: Sequence[Sitter], choices: Sequence[Choice], repeats: set[int]
    ) -> None:
        """Count a hand. `repeats` numbers the moves that the same player has faced before, card for card."""
        self.hands += 1
        self.methods.update(choice.method for choice in choices)
        for seat, sitter in enumerate(seats, start=1):
            own = [choice for choice in choices if choice.seat == seat]
            if not own:
                continue
            self.players[sitter.player].add(address, [(c, c.cost) for c in own if c.cost is not None])
            faced = [(choice, _gains(choice, seats)) for choice in own]
            for receiver in dict.fromkeys(receiver for _, gains in faced for receiver in gains):
                pair = Pair(sitter.player, receiver)
                against = [(choice, gains) for choice, gains in faced if receiver in gains]
                self._add_gifts(pair, address, [(c, gains[receiver]) for c, gains in against if c.gains])
                self._count(pair, [(c, gains) for c, gains in against if c.number not in repeats])

    def _add_gifts(self, pair: Pair, address: str, slips: Sequence[tuple[Choice, float]]) -> None:
        self.pairs[pair].add(address, slips)
        for verb in dict.fromkeys(choice.verb for choice, _ in slips):
            self.by_verb[pair, verb].add(address, [slip for slip in slips if slip[0].verb == verb])

    def _count(self, pair: Pair, against: Iterable[tuple[Choice, dict[str, float]]]) -> None:
        spots = Counter[str]()
        for choice, gains in against:
            spots[choice.spot] += 1
            self.counts.add_choice(pair, choice.spot)
            # What a slip cost depends on the opponent's cards, so it is asked only to tell opponents apart.
            if choice.gains and (gains[pair.receiver] > 0 or len(gains) == 1):
                self.counts.add_slip(pair, choice.spot, choice.verb)
        # Keeping quiet is no move, but a move out of turn must have something to be compared with.
        if spots and not spots[OUT_OF_TURN]:
            self.counts.add_choice(pair, OUT_OF_TURN)


def _gains(choice: Choice, seats: Sequence[Sitter]) -> dict[str, float]:
    """Return what each opposing entrant gained by a choice. Partners share one figure."""
    by_entrant = defaultdict[str, list[float]](list)
    for seat, gain in zip(choice.opponents, choice.gains or (0,) * len(choice.opponents), strict=True):
        by_entrant[seats[seat - 1].entrant].append(gain)
    return {entrant: fmean(gains) for entrant, gains in by_entrant.items()}

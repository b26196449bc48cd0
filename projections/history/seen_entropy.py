"""Whether the entropy that a seat's page gave went into the shuffles that it was given for."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ...domain.engine.events import Seat
from ...domain.table.events import EntropyGiven, HandStarted
from ...tournaments.play.live import MOST_ASIDES
from ...tournaments.proof.seen_file import Gift
from ...tournaments.streams import TableStream


class Difference(NamedTuple):
    n: int
    cause: str
    is_certain: bool = True
    """False if an honest server could have brought it about."""


@dataclass
class _Shuffle:
    """What the log holds of one seat, from the commitment to a shuffle until its first deal."""

    shoe: int
    given: dict[str, int] = field(default_factory=dict)
    """Each text, with the number of the seat's event that first holds it."""
    last: str | None = None
    answered: set[int] = field(default_factory=set)
    """The events after which the seat's own choice was the next thing to change the play."""
    is_dealt: bool = False
    at_limit: bool = False
    """The seat used up a hand's signals and gifts, after which an honest server takes no more."""


class EntropyCheck:
    def __init__(self, stream: TableStream, seat: Seat, gifts: Sequence[Gift]) -> None:
        self._gifts = gifts
        self._drawn = {(gift.commitment, gift.entropy) for gift in gifts}
        self._shuffles: dict[str, _Shuffle] = {}
        self._read(stream, seat)

    def _read(self, stream: TableStream, seat: Seat) -> None:
        coming, hand, asides, unchanged_since = _Shuffle(0), 0, Counter[int](), 1
        for n, (entry, event) in enumerate(stream.seen_by(seat), start=1):
            if entry.body.how is None and (entry.body.move or "").startswith(f"{seat} "):
                coming.answered.update(range(unchanged_since, n))
            if not stream.is_aside(entry):
                unchanged_since = n
            elif getattr(event, "seat", None) == seat:
                asides[hand] += 1
                coming.at_limit |= asides[hand] >= MOST_ASIDES
            if isinstance(event, HandStarted) and event.next_commitment:
                hand, coming.is_dealt = event.hand, coming.shoe == event.shoe
                coming = self._shuffles.setdefault(event.next_commitment, _Shuffle(event.shoe + 1))
            elif isinstance(event, EntropyGiven):
                coming.given.setdefault(event.entropy, n)
                coming.last = event.entropy

    @property
    def shuffles_mixed(self) -> int:
        """How many of the shoes that were dealt were shuffled with the page's entropy."""
        shuffles = self._shuffles.items()
        return sum(each.is_dealt and (commitment, each.last) in self._drawn for commitment, each in shuffles)

    def differences(self) -> Iterator[Difference]:
        by_commitment = defaultdict[str, list[Gift]](list)
        for gift in self._gifts:
            by_commitment[gift.commitment].append(gift)
        for commitment, gifts in by_commitment.items():
            if shuffle := self._shuffles.get(commitment):
                yield from filter(None, (self._difference(gift, shuffle) for gift in gifts))
            else:
                yield Difference(gifts[0].n, "the page gave entropy for a shuffle that the proof lacks")

    def _difference(self, gift: Gift, shuffle: _Shuffle) -> Difference | None:
        what, recorded = f"the entropy for shuffle {shuffle.shoe}", shuffle.given.get(gift.entropy)
        if gift.step == "taken" and recorded is None:
            return Difference(gift.n, f"the server said that it took {what}, and the proof lacks it")
        if gift.step == "taken" and recorded and recorded > gift.n:
            return Difference(gift.n, f"the server said that it took {what} earlier than the proof has it")
        # A request that fails proves nothing. But if a move arrived, so did the entropy that came with it.
        arrived = gift.step == "moved" or (gift.step == "sent-with-move" and gift.n in shuffle.answered)
        if arrived and shuffle.last is None and not shuffle.at_limit:
            return Difference(gift.n, f"{what} was sent with a move; the proof has the move and lacks it")
        is_anothers = shuffle.last is not None and (gift.commitment, shuffle.last) not in self._drawn
        if (arrived or recorded) and is_anothers and shuffle.is_dealt:
            cause = (
                f"{what} was replaced by other entropy in this seat's name. If the table was open on another "
                "device too, add its file with a second --seen. If it was not, the server replaced it"
            )
            return Difference(gift.n, cause, is_certain=False)
        return None

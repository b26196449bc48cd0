"""What a hand of Auction Pinochle is worth in chips (AP-14 to AP-16)."""

from bisect import bisect_right
from typing import Literal, TypeAlias

from msgspec import Struct

from ...engine.scene import Remark
from ...language import tr

Scale: TypeAlias = Literal["house", "classic", "units"]
SuitBonus: TypeAlias = Literal["spades_over_300", "spades", "spades_hearts", "none"]
Result: TypeAlias = Literal["made", "bete", "conceded", "folded"]

BANDS = (250, 300, 350, 400, 450, 500, 550, 600)
STAKES: dict[Scale, tuple[int, ...]] = {
    "house": (5, 10, 15, 25, 50, 100, 100, 100),
    "classic": (3, 3, 5, 10, 15, 20, 25, 30),
    "units": (1, 1, 2, 4, 6, 8, 10, 12),
}
_TIMES: dict[Result, int] = {"made": 1, "bete": -2, "conceded": -1, "folded": -1}


class Settlement(Struct, frozen=True, gc=False):
    result: Result
    bid: int
    trump: str | None
    scale: Scale
    suit_bonus: SuitBonus

    @property
    def band(self) -> int:
        return 0 if self.result == "folded" else bisect_right(BANDS, self.bid) - 1

    @property
    def suit_factor(self) -> int:
        if self.result in ("conceded", "folded") or self.suit_bonus == "none":
            return 1
        if self.trump == "S":
            return 1 if self.suit_bonus == "spades_over_300" and self.bid <= 300 else 2
        return 3 if self.trump == "H" and self.suit_bonus == "spades_hearts" else 1

    @property
    def from_each(self) -> int:
        """What the bidder gains from each opponent."""
        return _TIMES[self.result] * STAKES[self.scale][self.band] * self.suit_factor

    def remark(self) -> Remark:
        band, each = self.band, self.from_each
        bids = f"{BANDS[band]}-{BANDS[band] + 40}" if BANDS[band + 1 :] else tr("{bid} up", bid=BANDS[band])
        text, rules = tr("stake {stake} for {bids}", stake=STAKES[self.scale][band], bids=bids), ["AP-14"]
        if self.suit_factor > 1:
            text = (
                tr("{stake}, doubled for spades", stake=text)
                if self.trump == "S"
                else tr("{stake}, tripled for hearts", stake=text)
            )
            rules.append("AP-15")
        if self.result == "bete":
            text = tr("{stake}, doubled for bete", stake=text)
        if self.result != "made":
            rules.append("AP-16")
        paid = tr("{amount} from each", amount=each) if each > 0 else tr("{amount} to each", amount=-each)
        return Remark(f"{text} = {paid}", tuple(rules))

"""The options that several Pinochle games share, and what carries from hand to hand (PN-17)."""

from typing import Annotated

from msgspec import Meta, Struct

from .pack import Count
from .tricks import MustBeat

CountOption = Annotated[Count, Meta(description="what the cards are worth (PN-14)")]
MustBeatOption = Annotated[MustBeat, Meta(description="when a seat must try to win the trick (PN-13)")]
DoubleMelds = Annotated[bool, Meta(description="a double meld earns a bonus (PN-8)")]
RunExtras = Annotated[bool, Meta(description="a spare king or queen adds 40 to a run (PN-9)")]
BreakMeld = Annotated[bool, Meta(description="the bidder may bury melded cards (AP-10)")]


class Scores(Struct, frozen=True):
    scores: tuple[int, ...] = ()

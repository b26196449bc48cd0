"""The options that all three games share, and the chips that are carried into a deal."""

from typing import Annotated, Literal, TypeAlias, TypeVar

from msgspec import Meta, Struct, convert

from ...errors import BadInput
from ...language import tr_later

Bank: TypeAlias = Literal["won", "rotate"]

MOST_CHIPS = 10**12
"""Keeps a whole table's chips within the numbers that a record can hold."""


class BankOptions(Struct, frozen=True):
    chips: Annotated[
        int, Meta(ge=1, le=MOST_CHIPS, description=tr_later("what each seat starts with (BM-1)"))
    ] = 500
    circuits: Annotated[
        int, Meta(ge=1, description=tr_later("a match's length, in deals for each seat (BM-3)"))
    ] = 4
    min_bet: Annotated[int, Meta(ge=1, description=tr_later("the lowest opening bet (BK-8)"))] = 1
    max_bet: Annotated[int, Meta(ge=1, description=tr_later("the highest opening bet (BK-8)"))] = 10
    packs: Annotated[
        Literal[1, 2], Meta(description=tr_later("packs in use; eight seats default to 2 (BK-1)"))
    ] = 1
    bank: Annotated[
        Bank, Meta(description=tr_later("how the bank moves; a record defaults to won (BK-16)"))
    ] = "won"
    shuffle: Annotated[
        Literal["pontoon", "always"],
        Meta(description=tr_later("when the pack is shuffled; a record defaults to pontoon (BK-17)")),
    ] = "pontoon"
    split: Annotated[Literal["pairs", "aces"], Meta(description=tr_later("what may be split (BK-11)"))] = (
        "pairs"
    )

    def __post_init__(self) -> None:
        check_limits(self, "min_bet", "max_bet")


def check_limits(options: BankOptions, lower: str, upper: str) -> None:
    least, most = getattr(options, lower), getattr(options, upper)
    if least > most:
        raise BadInput(f"options.{lower}: {least} is above {upper}, which is {most}.")


class Stacks(Struct, frozen=True):
    stacks: tuple[Annotated[int, Meta(ge=0)], ...] = ()
    """Each seat's chips as the deal begins."""

    def carried_kitty(self) -> int:
        return 0


Options = TypeVar("Options", bound=BankOptions)
Before = TypeVar("Before", bound=Stacks)


def carried(kind: type[Before], stacks: tuple[int, ...], kitty: int, last_deal: bool) -> Before:
    """A game's `before`, which keeps only those of these keys that the game has."""
    return convert({"stacks": stacks, "kitty": kitty, "last_deal": last_deal}, kind)

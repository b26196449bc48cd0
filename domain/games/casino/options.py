"""The options (CA-2), each game's column of them, and the presets (CA-3)."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from ...engine.fields import FieldHelp, describe, read_fields
from ...errors import BadInput, UnknownName, hint, listed, quote
from ...language import tr_later

Positive = Annotated[int, Meta(ge=1)]

TABLE_OPTIONS = frozenset({"min_bet", "max_bet", "bet_unit", "chips", "hands", "cut_after", "penetration"})
"""No game fixes these."""


class CasinoOptions(Struct, frozen=True, cache_hash=True):
    """The defaults are Blackjack's. Each other game says how it differs."""

    decks: Annotated[int, Meta(ge=1, le=8, description=tr_later("decks in the shoe (CA-6)"))] = 6
    hit_soft_17: Annotated[bool, Meta(description=tr_later("the house draws on soft 17 (CA-23)"))] = False
    hole: Annotated[
        Literal["peek", "none"],
        Meta(
            description=tr_later(
                "the house checks its second card before play, or draws it after (CA-14, CA-22)"
            )
        ),
    ] = "peek"
    no_hole_loss: Annotated[
        Literal["all", "obo", "bb+1", "obbo"],
        Meta(description=tr_later("what a natural that the house draws after play collects (CA-29)")),
    ] = "all"
    natural_pays: Annotated[
        Literal["3:2", "6:5", "2:1", "1:1"], Meta(description=tr_later("the odds on a natural (CA-25)"))
    ] = "3:2"
    insurance: Annotated[bool, Meta(description=tr_later("insurance is offered against an ace (CA-13)"))] = (
        True
    )
    surrender: Annotated[
        Literal["none", "late", "late-high", "early"],
        Meta(description=tr_later("when a seat may give up half its bet (CA-21)")),
    ] = "none"
    stand_min: Annotated[
        Literal[0, 12, 15], Meta(description=tr_later("the lowest total that may stand (CA-17)"))
    ] = 0
    double_on: Annotated[
        Literal["any", "9-11", "10-11", "none"],
        Meta(description=tr_later("the totals that may double (CA-18)")),
    ] = "any"
    double_cards: Annotated[
        Literal["two", "any"], Meta(description=tr_later("how many cards a hand may double on (CA-18)"))
    ] = "two"
    max_doubles: Annotated[
        int, Meta(ge=0, le=3, description=tr_later("doubles on a hand; 0 is no limit (CA-18)"))
    ] = 1
    double_for_less: Annotated[
        bool, Meta(description=tr_later("a double may be less than the stake (CA-18)"))
    ] = False
    double_aces_low: Annotated[
        bool, Meta(description=tr_later("aces held before a double count 1 (CA-18)"))
    ] = False
    double_after_split: Annotated[bool, Meta(description=tr_later("a split hand may double (CA-18)"))] = True
    rescue: Annotated[
        bool, Meta(description=tr_later("a hand may be given up for its last double (CA-19)"))
    ] = False
    max_hands: Annotated[
        int, Meta(ge=1, le=4, description=tr_later("the hands that a seat may split to (CA-20)"))
    ] = 4
    split_by: Annotated[Literal["rank", "value"], Meta(description=tr_later("what makes a pair (CA-20)"))] = (
        "rank"
    )
    resplit_aces: Annotated[bool, Meta(description=tr_later("split aces may split again (CA-20)"))] = False
    hit_split_aces: Annotated[bool, Meta(description=tr_later("split aces may hit and double (CA-20)"))] = (
        False
    )
    split_natural: Annotated[bool, Meta(description=tr_later("a split hand can be a natural (CA-10)"))] = (
        False
    )
    bonus_after_split: Annotated[
        bool, Meta(description=tr_later("a split hand earns bonus odds (CA-26)"))
    ] = False
    super_bonus: Annotated[
        bool, Meta(description=tr_later("suited 7-7-7 against a 7 wins a prize (CA-27)"))
    ] = False
    envy_bonus: Annotated[
        int, Meta(ge=0, description=tr_later("chips for another seat's Super Bonus (CA-27)"))
    ] = 0
    draws: Annotated[
        Literal["uniform", "weighted"], Meta(description=tr_later("the chances of each number (CA-31)"))
    ] = "uniform"
    min_bet: Annotated[int, Meta(ge=1, description=tr_later("the lowest opening bet (CA-11)"))] = 10
    max_bet: Annotated[int, Meta(ge=1, description=tr_later("the highest opening bet (CA-11)"))] = 500
    bet_unit: Annotated[
        int, Meta(ge=1, description=tr_later("opening bets are multiples of this (CA-11)"))
    ] = 1
    chips: Annotated[int, Meta(ge=1, description=tr_later("each seat's first stack (CA-34)"))] = 1000
    hands: Annotated[int, Meta(ge=1, description=tr_later("the rounds in a match (CA-36)"))] = 18
    cut_after: Annotated[
        tuple[Positive, ...],
        Meta(description=tr_later("rounds after which the shortest stack goes out (CA-35)")),
    ] = ()
    penetration: Annotated[
        int,
        Meta(ge=0, le=75, description=tr_later("the percentage of a shoe dealt before a shuffle (CA-34)")),
    ] = 0


class Stacks(Struct, frozen=True):
    """The chips that each seat brings to a round (CA-4)."""

    stacks: tuple[Annotated[int, Meta(ge=0)], ...] = ()


class HouseRules(Struct, frozen=True, kw_only=True):
    """One game's column of CA-2, with its presets."""

    defaults: CasinoOptions
    free: str
    """The names of the options that may be changed, besides `TABLE_OPTIONS`. The rest are fixed."""
    presets: Mapping[str, Mapping[str, object]] = {}
    flat_bets: tuple[int, ...] = ()
    """If there are any, `min_bet` and `max_bet` must both be one of them."""

    def read(self, given: Mapping[str, object]) -> CasinoOptions:
        """A preset only changes defaults, so the options that come back no longer name it."""
        named = dict(given)
        if "preset" in named:
            preset = self._preset(named.pop("preset"))
            named = {**preset, **named}
        typed = read_fields(CasinoOptions, named, "options")
        changes = {name: getattr(typed, name) for name in named}
        for name, value in changes.items():
            if self._is_fixed(name) and value != (fixed := getattr(self.defaults, name)):
                raise BadInput(f"options.{name}: this game fixes it at {quote(fixed)}, not {quote(value)}.")
        options = replace(self.defaults, **changes)
        self._check_together(options)
        return options

    def help(self) -> list[FieldHelp]:
        found = [
            replace(field, values=f"only {quote(field.default)}") if self._is_fixed(field.name) else field
            for field in describe(self.defaults)
        ]
        if self.presets:
            about = "a named set of defaults, which other options override (CA-3)"
            found.insert(0, FieldHelp("preset", listed(self.presets, "or"), None, about))
        return found

    def _is_fixed(self, name: str) -> bool:
        return name not in self.free.split() and name not in TABLE_OPTIONS

    def _preset(self, typed: object) -> Mapping[str, object]:
        name = str(typed).strip().lower()
        if name not in self.presets:
            advice = hint(name, self.presets) or " This game has none."
            raise UnknownName(f"options.preset: there is no preset {quote(typed)}.{advice}")
        return self.presets[name]

    def _check_together(self, options: CasinoOptions) -> None:
        least, most = options.min_bet, options.max_bet
        if self.flat_bets and (least != most or least not in self.flat_bets):
            allowed = listed(self.flat_bets, "or both")
            raise BadInput(f"options: min_bet and max_bet must be both {allowed}, not {least} and {most}.")
        if least > most:
            raise BadInput(f"options.min_bet: {least} is more than max_bet, which is {most}.")
        if least % options.bet_unit:
            raise BadInput(f"options.min_bet: {least} is not a multiple of bet_unit, {options.bet_unit}.")
        if options.surrender == "early" and options.hole != "none":
            raise BadInput('options.surrender: "early" needs hole = "none".')

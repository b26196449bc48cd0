"""A tournament's settings, under the names of its rules."""

import datetime
from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeAlias

from msgspec import Meta, Struct

from ..language import Code
from .money import MOST_COINS, Amount, amount, written

if TYPE_CHECKING:
    from ..engine.game import AnyGame

FormatName: TypeAlias = Literal[
    "rotation", "round-robin", "swiss", "progressive", "carousel", "knockout", "double-knockout"
]
Measure: TypeAlias = Literal[
    "points",
    "score",
    "margin",
    "wins",
    "games",
    "best-round",
    "cumulative",
    "head-to-head",
    "buchholz",
    "buchholz-cut",
    "buchholz-median",
    "sonneborn-berger",
    "start-number",
    "lot",
    "playoff",
]
SidePrize: TypeAlias = Literal[Measure, "lowest-score"]
RankBy: TypeAlias = Literal["points", "score", "mean"]
Points: TypeAlias = str
"""An exact fraction, such as `1/2`."""

MOST_ROUNDS = 10_000
MOST_SCORE = 10**15 - 1
Count = Annotated[int, Meta(ge=1, le=MOST_ROUNDS)]
Seconds = Annotated[float, Meta(ge=0, le=366 * 86_400)]
USUAL_TIME_OUTS = 3
Money = Annotated[int, Meta(ge=0, le=MOST_COINS)]


class Stage(Struct, frozen=True, kw_only=True):
    name: str = ""
    format: FormatName = "rotation"
    rounds: Count | None = None
    cycles: Annotated[int, Meta(ge=1, le=1000)] = 1
    min_table: Annotated[int, Meta(ge=1, le=8)]
    max_table: Annotated[int, Meta(ge=1, le=8)]
    options: dict[str, Any] = {}
    round_options: dict[str, dict[str, Any]] = {}
    """Options that differ in one round of the stage, by its number or as `final`."""
    hands_per_seat: Count | None = None

    win: Points = "1"
    draw: Points = "1/2"
    loss: Points = "0"
    bye: Points
    forfeit: Points = "0"
    place_points: tuple[tuple[Points, ...], ...] = ()
    bye_score: Literal["par", "winners"] | Annotated[int, Meta(ge=-MOST_SCORE, le=MOST_SCORE)] = "par"
    rank_by: RankBy
    tiebreaks: tuple[Measure, ...]

    repeats: Literal["avoid", "allow"] = "avoid"
    advance: Annotated[int, Meta(ge=1, le=7)] = 2
    fill_final: bool = False
    third_place: bool = False
    reset: bool = True
    ties: Literal["playoff", "lot"] = "playoff"

    groups: Annotated[int, Meta(ge=1, le=1000)] = 1
    qualify: Count | None = None
    best: Annotated[int, Meta(ge=0, le=1000)] = 0
    carry: bool = False
    repechage: bool = False
    """The stage is for those whom the one before did not send on. Its qualifiers join those who went on."""
    consolation: bool = False
    """Those whom the stage before did not send on play this one too, among themselves."""

    @property
    def eliminates(self) -> bool:
        return self.format in ("knockout", "double-knockout")

    @property
    def is_fixed_in_advance(self) -> bool:
        """Whether the stage's rounds can be paired without knowing any result."""
        return self.format in ("rotation", "round-robin", "carousel")

    @property
    def least_in_a_group(self) -> int:
        return 3 if self.format == "double-knockout" else self.min_table

    @property
    def is_bracket(self) -> bool:
        return self.eliminates and self.max_table == 2

    @property
    def is_heats(self) -> bool:
        return self.eliminates and self.max_table > 2

    def table_options(self, game: "AnyGame", seats: int, own: Mapping[str, Any]) -> Any:
        """Return the game's options at one table. `own` is what the table's round changes."""
        length = {"hands": self.hands_per_seat * seats} if self.hands_per_seat else {}
        return game.table_options({**self.options, **length, **own}, seats)


class DuelTerms(Struct, frozen=True, forbid_unknown_fields=True):
    """What a duel's test was asked, and of which programs. Neither changes as it goes on (TN-80)."""

    error_rate: Annotated[float, Meta(ge=1e-9, le=0.5)]
    smallest_difference: Annotated[float, Meta(gt=0)] | None
    power: Annotated[float, Meta(ge=0.5, lt=1)]
    versions: tuple[str, str]
    """A digest of each bot's program. It is empty for a built-in bot."""


class Settings(Struct, frozen=True, kw_only=True):
    game: str
    date: datetime.date
    season: str | None = None
    title: str | None = None
    language: Code = "en"
    seed: str | None = None
    practice: bool = False
    real_cards: bool = False
    phone_scores: bool = False
    hold_proofs: bool = False
    move_seconds: Annotated[float, Meta(ge=0.01, le=604_800)] | None = None
    grace_seconds: Seconds = 0
    time_outs: Annotated[int, Meta(ge=0, le=1000)] | None = None
    starts: Annotated[datetime.datetime, Meta(tz=True)] | None = None
    break_seconds: Seconds = 0
    round_seconds: Seconds = 0
    most_entrants: Annotated[int, Meta(ge=1, le=1_000_000)] | None = None
    duplicate: Literal["off", "rotate", "full"] = "off"
    deals: Annotated[int, Meta(ge=1, le=2000)] = 100
    duel: DuelTerms | None = None

    entrants: Literal["single", "team", "rotating"]
    team_size: Annotated[int, Meta(ge=1, le=3)]
    order: Literal["entry", "rating", "lot"]
    short_tables: bool = False

    check_in: bool = False
    rebuys: Annotated[int, Meta(ge=0, le=100)] = 0
    wild_cards: Annotated[int, Meta(ge=0, le=100)] = 0

    decimals: Literal[0, 2] = 0
    fee: Money = 0
    rebuy_fee: Money = 0
    house_percent: Annotated[int, Meta(ge=0, le=100)] = 0
    added: Money = 0
    prizes: tuple[Annotated[int, Meta(ge=1)], ...] = ()
    prize_ties: Literal["tiebreaks", "split"] = "tiebreaks"
    prize_unit: Money = 0
    fixed_prizes: tuple[Money, ...] = ()
    side_prizes: dict[SidePrize, Money] = {}
    category_prizes: dict[str, tuple[Money, ...]] = {}
    consolation_prizes: tuple[Money, ...] = ()
    k: Annotated[int, Meta(ge=0, le=400)] = 32

    stages: tuple[Stage, ...] = ()

    @property
    def per_side(self) -> int:
        """How many entrants make a side."""
        return self.team_size if self.entrants == "rotating" else 1

    @property
    def time_outs_allowed(self) -> int:
        """How many time-outs in a row forfeit a match, or 0 if none do."""
        return USUAL_TIME_OUTS if self.time_outs is None else self.time_outs

    def seats_for(self, entrants: int) -> int:
        return entrants * self.team_size // self.per_side

    def amount(self, coins: int) -> Amount:
        return amount(coins, self.decimals)

    def written(self, coins: int) -> str:
        return written(self.amount(coins))

    def cut_of(self, stage: int) -> int:
        """Return how many are left when a knockout stops, or 0 if it is played to a winner (TN-65).

        It stops where the beaten have a second chance to come, and where it is one.
        """
        rules, following = self.stages[stage - 1], self.stages[stage : stage + 1]
        stops = rules.repechage or any(each.repechage or each.consolation for each in following)
        return (rules.qualify or 0) if stops and rules.format == "knockout" else 0

"""The house rules, and what carries from hand to hand (TR-39)."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from ...language import tr_later

SHORT_GAME = 15
"""A game to this target, or a lower one, is too short to have halves."""
PICA_PICA_MARGIN = 5

Score: TypeAlias = tuple[int, ...]
"""The odd seats' points, then the even seats'."""


class TrucoOptions(Struct, frozen=True):
    target: Annotated[int, Meta(ge=1, le=10_000, description=tr_later("points that win a game (TR-35)"))] = 30
    flor: Annotated[bool, Meta(description=tr_later("play with flor (TR-24)"))] = True
    flor_scale: Annotated[
        Literal["classic", "short"], Meta(description=tr_later("what rival flors pay (TR-29)"))
    ] = "classic"
    implied_quiero: Annotated[bool, Meta(description=tr_later("a bare raise also accepts truco (TR-14)"))] = (
        False
    )
    truco_calls: Annotated[
        Literal["any_time", "on_turn"],
        Meta(description=tr_later("when truco and its raises may be called (TR-12)")),
    ] = "any_time"
    envido_chain: Annotated[
        Literal["limited", "open"],
        Meta(description=tr_later("how often an envido bid may be repeated (TR-18)")),
    ] = "limited"
    falta: Annotated[
        Literal["leader", "game_in_malas", "to_buenas"],
        Meta(description=tr_later("the worth of falta envido (TR-20)")),
    ] = "leader"
    early_fold: Annotated[
        Literal[1, 2], Meta(description=tr_later("the cost of folding before anything has happened (TR-33)"))
    ] = 1
    pica_pica: Annotated[
        Literal["on", "from_5", "off"],
        Meta(description=tr_later("when six seats play a hand as three duels (TR-40)")),
    ] = "on"
    games_to_win: Annotated[Literal[1, 2], Meta(description=tr_later("the length of a match (TR-42)"))] = 1


class GameSoFar(Struct, frozen=True):
    score: Annotated[tuple[Annotated[int, Meta(ge=0)], ...], Meta(min_length=2, max_length=2)] = (0, 0)
    """The odd seats' points, then the even seats'."""
    previous: Literal["none", "redonda", "pica"] = "none"
    """The kind of hand that came before this one."""


def malas_in(target: int) -> int:
    """Return how many of a game's points are malas, or 0 if the game has no halves (TR-35)."""
    return target // 2 if target > SHORT_GAME and target % 2 == 0 else 0


def is_pica_pica(options: TrucoOptions, seats: int, before: GameSoFar) -> bool:
    """TR-40."""
    if seats != 6 or before.previous != "redonda" or options.pica_pica == "off":
        return False
    least = PICA_PICA_MARGIN if options.pica_pica == "from_5" else 0
    return least <= max(before.score) < options.target - PICA_PICA_MARGIN

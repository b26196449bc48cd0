"""Shoot Pontoon: clauses BK, PO, SH and BM of rules.md.

It is pontoon with side bets against a kitty. By default the kitty is 10 to 50 chips, and the bank may be sold
once the kitty is empty.
"""

from collections.abc import Mapping
from random import Random
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from ...engine.cards import FRENCH
from ...engine.events import Event, Seat
from ...engine.moves import NUMBER, Grammar, Legal, Move
from ...errors import IllegalMove
from ...language import tr, tr_later
from . import bot
from . import events as ev
from .game import BankingGame
from .options import check_limits
from .pontoon import VERBS, HouseRules, PontoonBefore, PontoonRules
from .primer import in_pontoon
from .rules import MOST_HANDS
from .turns import Bar, Limit, Procedure, Terms, Turn, between
from .view import PontoonView


class ShootOptions(HouseRules, frozen=True):
    sell_bank: Annotated[
        Literal["never", "empty", "any"], Meta(description=tr_later("when the bank may be sold (PO-12)"))
    ] = "empty"
    kitty_min: Annotated[int, Meta(ge=1, description=tr_later("the least that starts a kitty (SH-1)"))] = 10
    kitty_max: Annotated[
        int, Meta(ge=1, description=tr_later("the most that the banker may fill it to (SH-1)"))
    ] = 50

    def __post_init__(self) -> None:
        super().__post_init__()
        check_limits(self, "kitty_min", "kitty_max")


class ShootBefore(PontoonBefore, frozen=True):
    kitty: Annotated[int, Meta(ge=0)] = 0

    def carried_kitty(self) -> int:
        return self.kitty


class ShootRules(PontoonRules[ShootOptions, ShootBefore]):
    def opening(self) -> Procedure:
        yield Turn(self.banker, "kitty", ("kitty", "pass") if self.layout.kitty else ("kitty",), "SH-1")
        yield from super().opening()

    def betting(self) -> Procedure:
        yield from super().betting()
        for seat in self.layout.punters:
            yield Turn(seat, "shoot", ("shoot", "pass"), "SH-2")

    def after_split(self, seat: Seat, number: int) -> Procedure:
        yield Turn(seat, "shoot", ("shoot", "pass"), "SH-5", number + 1)
        yield from super().after_split(seat, number)

    def going_bust(self, seat: Seat, number: int) -> Procedure:
        yield from super().going_bust(seat, number)
        if shoot := self.layout.hand(seat, number).shoot:
            yield ev.ShootSettled(seat, number, -shoot, bust=True)

    def paying(self) -> Procedure:
        for judged in self.layout.judged:
            hand = self.layout.hand(judged.seat, judged.hand)
            if hand.shoot and not hand.bust:
                amount = hand.shoot if judged.odds > 0 else -hand.shoot
                yield ev.ShootSettled(judged.seat, judged.hand, amount, bust=False)
        yield from super().paying()

    def closing(self) -> Procedure:
        yield from super().closing()
        if self.layout.kitty and not self.banks_again():
            yield ev.KittyTakenBack(self.banker, self.layout.kitty)

    def turn_on(self, seat: Seat, number: int) -> Turn:
        turn, hand = super().turn_on(seat, number), self.layout.hand(seat, number)
        if hand.shot_at_fourth_card and len(hand.cards) == 3:
            return replace(turn, verbs=("buy", "twist"), rule="SH-4")
        return turn if seat == self.banker else replace(turn, verbs=(*turn.verbs, "shoot"))

    def terms(self, turn: Turn, verb: str) -> Terms:
        yield from super().terms(turn, verb)
        if verb == "kitty":
            yield from self._kitty_terms()
        elif verb == "shoot":
            yield from self._shooting_terms(turn)

    def _kitty_terms(self) -> Terms:
        kitty, chips = self.layout.kitty, self.layout.chips[self.banker]
        least, most = self.options.kitty_min, self.options.kitty_max
        if kitty >= most:
            yield Bar("SH-1", lambda: tr("a kitty of {most} or more may not be topped up", most=most))
        elif kitty:
            yield between("SH-1", lambda: tr("a top-up to a kitty of {kitty}", kitty=kitty), 1, most - kitty)
        elif chips < least:
            yield between("SH-1", lambda: tr("the kitty of a banker short of the minimum"), chips, chips)
        else:
            yield between("SH-1", lambda: tr("a new kitty"), least, most)
        yield Limit("SH-1", lambda: tr("has a stack of only {chips}", chips=chips), most=chips)

    def _shooting_terms(self, turn: Turn) -> Terms:
        if turn.step == "play":
            hand = self.layout.hand(turn.seat, turn.hand)
            if len(hand.cards) != 3 or any(self.drawing_terms(hand)):
                yield Bar("SH-4", lambda: tr("in play, only a hand about to take its fourth card may shoot"))
        if room := self.layout.kitty - self.layout.unsettled_shoots:
            yield between("SH-3", lambda: tr("against what is left of the kitty, a shoot bet"), 1, room)
        else:
            yield Bar("SH-3", lambda: tr("the whole kitty has been shot"))
        yield self.within_free_chips(turn.seat)

    def event_of(self, turn: Turn, move: Move) -> Event:
        match move.verb:
            case "kitty":
                return ev.KittyPutUp(turn.seat, move.number, self.layout.kitty + move.number)
            case "shoot":
                return ev.ShootBetMade(turn.seat, turn.hand, move.number)
            case _:
                return super().event_of(turn, move)

    def check_balance(self, amounts: Mapping[Seat, int]) -> None:
        kitty, paid = self.layout.kitty, sum(amounts.values())
        if paid > kitty:
            raise IllegalMove(
                "BK-15",
                tr("the payouts add up to {paid}, but the kitty held only {kitty}", paid=paid, kitty=kitty),
            )
        punter_left = any(self.layout.start[seat] + amounts[seat] for seat in self.layout.punters)
        if paid < kitty and (self.options.bank == "rotate" or self.before.last_deal or not punter_left):
            raise IllegalMove(
                "SH-8",
                tr(
                    "the payouts leave {rest} in the kitty, but the banker must take it all back",
                    rest=kitty - paid,
                ),
            )


class ShootPontoon(BankingGame[ShootOptions, ShootBefore]):
    id = "pontoon-shoot"
    title = tr_later("Shoot Pontoon")
    about = "pontoon with side bets against the banker's kitty"
    grammar = Grammar(FRENCH, VERBS | {"kitty": NUMBER, "shoot": NUMBER})
    options_type = ShootOptions
    before_type = ShootBefore
    rules = ShootRules

    def primer(self, options: ShootOptions, seats: int) -> list[str]:
        shooting = tr(
            "The banker also puts up a kitty. To shoot is to make a side bet against it, after the betting "
            "or before your fourth card, which wins or loses with your hand."
        )
        return [*in_pontoon(options, options.stick_min, options.pontoon_pays), shooting]

    def deep_stack(self, options: ShootOptions, seats: int) -> int:
        # Each hand can shoot the whole kitty and go bust, which doubles it for the next (SH-6).
        return super().deep_stack(options, seats) + (options.kitty_max << MOST_HANDS * (seats - 1))

    def most_in_a_deal(self, options: ShootOptions, seats: int) -> int:
        # A kitty that is carried from deal to deal can come to hold every chip at the table (SH-8).
        return seats * options.chips

    def bold_stake(self, options: ShootOptions) -> int:
        return options.max_bet + options.kitty_max // 4

    def basic(self, view: PontoonView, legal: Legal, options: ShootOptions, chance: Random) -> str:
        return bot.basic(view, legal, options, five_cards_win=True)


GAME = ShootPontoon()

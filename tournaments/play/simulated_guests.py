"""Programs and functions in a simulation, which are told all that a table would tell them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import Struct

from ...domain.engine.events import Event, Seat
from ...domain.engine.game import AnyGame, AnyHand
from ...domain.engine.hand import Setup
from ...domain.errors import BadInput, IllegalMove
from ...domain.table.events import FaultRecorded, HandSettled, HandStarted, Player, TableSeated
from ...domain.table.table import MOST_FAULTS
from ...infra.store.access import Program
from .bots import BotFunction
from .guests import Breakdown, Fault, FunctionBot, Guest, OutsideBot, Place, cause_of, count_move
from .programs import as_run_from_here, cannot_start

if TYPE_CHECKING:
    from ...infra.processes.transcript import Transcript

ADDRESS = "simulation/r1/t1"


class SimulatedFault(Struct, frozen=True):
    seat: Seat
    hand: int
    cause: str
    output: str
    """The end of the program's standard error."""


class SimulatedGuests:
    """The guests of one simulation. A program is started once, and again only if it breaks down."""

    def __init__(self, game: AnyGame, options: Struct, kinds: Sequence[str]) -> None:
        self.game, self.options, self.kinds = game, options, kinds
        self.seated: dict[Seat, Guest] = {}
        self.faults = Counter[Seat]()
        self.first_faults: list[SimulatedFault] = []
        self._breakdowns = Counter[Seat]()
        self._moves = Counter[Seat]()
        self._hand = 0

    def seat(
        self,
        bots: Mapping[Seat, Program | BotFunction],
        leaving: ExitStack,
        transcript: "Transcript | None" = None,
    ) -> None:
        """Start the bots, which `leaving` will stop. Raises `BadInput` if a program cannot start."""
        game, seats = self.game, len(self.kinds)
        players = tuple(Player(seat, str(seat), kind) for seat, kind in enumerate(self.kinds, start=1))
        options = msgspec.to_builtins(self.options)
        sides = game.sides(seats)
        past = [TableSeated("simulation", game.id, game.revision, options, players, sides)]
        for seat, bot in bots.items():
            place = Place(ADDRESS, game.id, self.options, seats, seat)
            if isinstance(bot, Program):
                self.seated[seat] = outside = OutsideBot(
                    bot, place, past, None, transcript, self.kinds[seat - 1]
                )
                leaving.callback(outside.leave)
                try:
                    outside.start(seat)
                except Fault as fault:
                    raise cannot_start(bot, as_run_from_here(str(fault.__cause__))) from None
            else:
                self.seated[seat] = FunctionBot(bot, place, past)

    @property
    def broken(self) -> bool:
        """Whether a program has crashed or hung so often that it is not started again."""
        return any(count >= MOST_FAULTS for count in self._breakdowns.values())

    def begin(self, number: int, setup: Setup[Any, Any], dealt: Sequence[Event]) -> None:
        self._hand = number
        self._moves.clear()
        for guest in self.seated.values():
            guest.forget_old_hands()
        self.show([HandStarted(number, setup.dealer, msgspec.to_builtins(setup.before), shoe=number), *dealt])

    def show(self, events: Sequence[Event]) -> None:
        for guest in self.seated.values():
            guest.watch(events)

    def settle(self, hand: AnyHand) -> None:
        payouts = hand.payouts()
        settled = HandSettled(self._hand, tuple(made.amount for made in payouts), void=hand.void)
        self.show([*payouts, settled])

    def move(self, hand: AnyHand, seat: Seat) -> list[Event]:
        """Make a guest's move, or the default move if the guest is at fault. Return the events."""
        guest, read = self.seated[seat], self.game.grammar.read
        if self._breakdowns[seat] < MOST_FAULTS:
            try:
                count_move(self._moves, seat)
                return hand.play(seat, read(guest.move(hand, seat)))
            except (Fault, BadInput, IllegalMove) as fault:
                self.faults[seat] += 1
                self._breakdowns[seat] += isinstance(fault, Breakdown)
                if self.faults[seat] <= MOST_FAULTS or isinstance(fault, Breakdown):
                    self.first_faults.append(SimulatedFault(seat, self._hand, cause_of(fault), guest.output))
                self.show([FaultRecorded(seat, cause_of(fault))])
        return hand.play(seat, read(hand.default()))

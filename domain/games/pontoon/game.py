"""What the three games have in common as games: the table, its records, the deal and the match."""

from collections.abc import Mapping, Sequence
from math import isqrt

from ...engine.cards import FRENCH, TENS_AND_ACES, Cards
from ...engine.controls import Label
from ...engine.deal import Deal, Piles, check_sizes, from_pack
from ...engine.events import Event, Seat
from ...engine.facts import Facts
from ...engine.fields import from_text, read_fields
from ...engine.game import Game
from ...engine.hand import Setup
from ...engine.match import ScoreBounds, Scoring
from ...engine.moves import Move
from ...engine.scene import Remark, Scene, counted
from ...engine.shuffle import Draws, Stock
from ...errors import BadInput
from . import labels, words
from .events import EVENT_TYPES
from .facts import FACT_EVENTS, FACTS, facts_of
from .hand import BankingHand
from .layout import seats_in
from .match import BankingMatch
from .options import Before, Options, carried
from .rules import MOST_HANDS, Rules
from .scene import scene
from .view import PontoonView

MOST_SEATS = 8
SWING = 5
"""Hardly anyone moves by more than this many bold stakes, times the root of the stakes that it plays for."""


class BankingGame(Game[Options, Before, PontoonView]):
    seat_counts = tuple(range(2, MOST_SEATS + 1))
    usual_seats = (2, 8)
    dealer_banks = True
    top_cards = TENS_AND_ACES
    event_types = EVENT_TYPES
    facts = FACTS
    fact_events = FACT_EVENTS
    match_settings = ("chips", "circuits")
    rules: type[Rules[Options, Before]]

    def __init__(self) -> None:
        self.playoff = {"circuits": 1}

    def read_options(self, given: Mapping[str, object], seats: int) -> Options:
        return super().read_options({"packs": 2 if seats == MOST_SEATS else 1, **given}, seats)

    def table_options(self, given: Mapping[str, object], seats: int) -> Options:
        """BM-2."""
        named = from_text(self.options_type, given)
        return self.read_options({"bank": "rotate", "shuffle": "always", **named}, seats)

    def read_setup(
        self, options: Options, seats: int, dealer: Seat, before: Mapping[str, object]
    ) -> Setup[Options, Before]:
        read = read_fields(self.before_type, {"stacks": (options.chips,) * seats, **before}, "before")
        if len(read.stacks) != seats:
            raise BadInput(f"before.stacks: give one for each of the {seats} seats, not {len(read.stacks)}.")
        if not read.stacks[dealer - 1] and not read.carried_kitty():
            raise BadInput(f"before.stacks: seat {dealer} has no chips, so it cannot bank (BK-1).")
        if len(seats_in(read, dealer)) < 2:
            raise BadInput("before.stacks: at least one punter must have chips (BK-1).")
        return Setup(options, seats, dealer, read)

    def lone_hand(self, options: Options, seats: int, dealer: Seat) -> Setup[Options, Before]:
        # As a last deal it has no sale of the bank, and the banker takes back the kitty.
        stacks = (self.deep_stack(options, seats),) * seats
        return Setup(options, seats, dealer, carried(self.before_type, stacks, kitty=0, last_deal=True))

    def deep_stack(self, options: Options, seats: int) -> int:
        """Enough to pay treble on every hand at the table, each with three cards bought at twice the bet."""
        return 3 * (seats - 1) * MOST_HANDS * 7 * options.max_bet

    def read_deal(self, setup: Setup[Options, Before], piles: Piles) -> Deal:
        pack, players = self.pack(setup.options), seats_in(setup.before, setup.dealer)
        hands = {str(seat): 2 if seat in players else 0 for seat in range(1, setup.seats + 1)}
        check_sizes(piles, {**hands, "stock": range(len(pack) - 2 * len(players) + 1)})
        return from_pack(piles, pack)

    def pack(self, options: Options) -> Cards:
        return FRENCH.cards * options.packs

    def deal(self, setup: Setup[Options, Before], pack: Stock) -> Deal:
        """BK-5."""
        players = seats_in(setup.before, setup.dealer)
        cards = pack.cards(0, 2 * len(players))
        hands = {seat: cards[place :: len(players)] for place, seat in enumerate(players)}
        piles = {str(seat): hands.get(seat, ()) for seat in range(1, setup.seats + 1)}
        return Deal(piles, pack.after(len(cards)))

    def hand(self, setup: Setup[Options, Before], deal: Deal) -> BankingHand[Options, Before]:
        return BankingHand(setup, deal, self.rules)

    def match(self, options: Options, seats: int, lots: Draws) -> BankingMatch[Options, Before]:
        return BankingMatch(options, seats, self.before_type, first_banker=lots.below(seats) + 1)

    def scoring(self, options: Options) -> Scoring:
        chips = options.chips
        return Scoring(chips=True, zero_sum=True, least=-chips, most=(MOST_SEATS - 1) * chips, stack=chips)

    def score_bounds(self, options: Options, seats: int) -> ScoreBounds:
        deals, punters = options.circuits * seats, seats - 1
        # A bank that is sold can fetch any price (PO-13).
        sold = options.bank == "won" and getattr(options, "sell_bank", "never") != "never"
        staked = seats * options.chips if sold else deals * self.most_in_a_deal(options, seats)
        # A banker's accounts go up and down together, and a bank that is won can stay in one seat.
        banked = options.circuits if options.bank == "rotate" else deals
        swing = isqrt((banked * punters**2 + deals) * (SWING * self.bold_stake(options)) ** 2)
        return ScoreBounds(
            least=-min(staked, options.chips),
            most=min(staked, punters * options.chips),
            low=-swing,
            high=swing,
            match=f"in {counted(deals, 'deal')} with {options.chips} chips and a limit of {options.max_bet}",
        )

    def most_in_a_deal(self, options: Options, seats: int) -> int:
        """The most that one deal can give a seat or cost it, apart from a sale of the bank."""
        return self.deep_stack(options, seats)

    def bold_stake(self, options: Options) -> int:
        """What a bold punter risks on a hand."""
        return options.max_bet

    def narrate(self, event: Event) -> Remark:
        return words.narrate(event)

    def hand_facts(self, events: Sequence[Event], dealer: Seat, seats: int) -> Facts:
        return facts_of(events, dealer, seats)

    def scene(self, view: PontoonView) -> Scene:
        return scene(view)

    def label(self, move: Move, view: PontoonView, options: Options) -> Label:
        return labels.label(move)

"""The one engine, as the rest of croupier sees it."""

from collections.abc import Mapping, Sequence
from random import Random

from ...engine.cards import TENS_AND_ACES, Cards
from ...engine.controls import Label
from ...engine.deal import Deal, Piles
from ...engine.events import Event, Seat
from ...engine.facts import Facts
from ...engine.fields import FieldHelp, read_fields
from ...engine.game import Game
from ...engine.hand import Hand, Setup
from ...engine.match import ScoreBounds, Scoring
from ...engine.moves import NOTHING, NUMBER, NUMBER_OR_NOTHING, Amounts, Grammar, Legal, Move
from ...engine.scene import Remark, Scene
from ...engine.shuffle import Draws, Stock
from ...errors import BadInput
from . import bot, bounds, dealing, labels, numbers, words
from .events import EVENT_TYPES
from .facts import FACT_EVENTS, FACTS, facts_of
from .match import CasinoMatch
from .options import CasinoOptions, HouseRules, Stacks
from .primer import primer
from .round import Round
from .scene import scene
from .settlement import winnings
from .traits import Traits
from .view import CasinoView

VERBS = {"bet": NUMBER, "insure": NUMBER_OR_NOTHING, "double": NUMBER_OR_NOTHING} | dict.fromkeys(
    ("decline", "hit", "stand", "rescue", "split", "surrender"), NOTHING
)
ALIASES = {"twist": "hit", "stick": "stand", "stay": "stand", "buy": "double", "forfeit": "rescue"}

MOST_BETS = 2**22
"""More opening bets than a round can take, even if four hands double on every card from 2 to 21."""


class CasinoGame(Game[CasinoOptions, Stacks, CasinoView]):
    seat_counts = (1, 2, 3, 4, 5, 6, 7)
    usual_seats = (2, 7)
    against_house = True
    event_types = EVENT_TYPES
    facts = FACTS
    fact_events = FACT_EVENTS
    options_type = CasinoOptions
    before_type = Stacks
    match_settings = ("penetration",)

    def __init__(
        self, *, id: str, title: str, about: str, traits: Traits, rules: HouseRules, strategy: bot.Strategy
    ) -> None:
        self.id, self.title, self.about = id, title, about
        self.traits, self.rules, self.strategy = traits, rules, strategy
        self.grammar = Grammar(traits.pack, VERBS, ALIASES)
        self.top_cards = TENS_AND_ACES if traits.deck else numbers.TOP_CARDS
        self.pools = () if traits.deck else numbers.POOLS

    def read_options(self, given: Mapping[str, object], seats: int) -> CasinoOptions:
        return self.rules.read(given)

    def table_options(self, given: Mapping[str, object], seats: int) -> CasinoOptions:
        options = super().table_options(given, seats)
        # A record can give its own stacks, but at a table nobody would ever be in.
        if options.chips < options.min_bet:
            raise BadInput(
                f"options.chips: {options.chips} is less than min_bet, which is {options.min_bet}."
            )
        return options

    def option_help(self) -> list[FieldHelp]:
        return self.rules.help()

    def lone_hand(self, options: CasinoOptions, seats: int, dealer: Seat) -> Setup[CasinoOptions, Stacks]:
        return Setup(options, seats, dealer, Stacks((options.max_bet * MOST_BETS,) * seats))

    def lone_results(self, hand: Hand[CasinoOptions, Stacks, CasinoView]) -> list[float]:
        assert isinstance(hand, Round)
        layout = hand.layout
        return [winnings(layout, box) / (box.bet or 1) for box in layout.boxes]

    def read_setup(
        self, options: CasinoOptions, seats: int, dealer: Seat, before: Mapping[str, object]
    ) -> Setup[CasinoOptions, Stacks]:
        carried = read_fields(Stacks, {"stacks": (options.chips,) * seats, **before}, "before")
        if len(carried.stacks) != seats:
            raise BadInput(
                f"before.stacks: give one for each of the {seats} seats, not {len(carried.stacks)}."
            )
        if max(carried.stacks) < options.min_bet:
            raise BadInput(f"before.stacks: no seat is in, for none has the {options.min_bet} to bet (CA-4).")
        return Setup(options, seats, dealer, carried)

    def read_deal(self, setup: Setup[CasinoOptions, Stacks], piles: Piles) -> Deal:
        return dealing.read_deal(setup, self.traits, piles)

    def pack(self, options: CasinoOptions) -> Cards:
        return self.traits.deck * options.decks

    def deal(self, setup: Setup[CasinoOptions, Stacks], pack: Stock) -> Deal:
        return dealing.deal(setup, self.traits, pack)

    def hand(self, setup: Setup[CasinoOptions, Stacks], deal: Deal) -> Round:
        return Round(setup, deal, self.traits)

    def match(self, options: CasinoOptions, seats: int, lots: Draws) -> CasinoMatch:
        return CasinoMatch(options, seats, len(self.pack(options)))

    def scoring(self, options: CasinoOptions) -> Scoring:
        return Scoring(chips=True, least=-options.chips, stack=options.chips)

    def score_bounds(self, options: CasinoOptions, seats: int) -> ScoreBounds:
        return bounds.score_bounds(options, self.traits, seats)

    def narrate(self, event: Event) -> Remark:
        return words.narrate(event, self.traits)

    def hand_facts(self, events: Sequence[Event], dealer: Seat, seats: int) -> Facts:
        return facts_of(events, seats)

    def scene(self, view: CasinoView) -> Scene:
        return scene(view, self.traits)

    def label(self, move: Move, view: CasinoView, options: CasinoOptions) -> Label:
        return labels.label(move, self.traits.dialect)

    def usual_amount(self, amounts: Amounts, last: int | None) -> int:
        # Said alone, `insure` and `double` put up the most.
        if amounts.verb != "bet" and amounts.most:
            return amounts.most
        return super().usual_amount(amounts, last)

    def primer(self, options: CasinoOptions, seats: int) -> list[str]:
        return list(primer(options, self.traits))

    def basic(self, view: CasinoView, legal: Legal, options: CasinoOptions, chance: Random) -> str:
        return bot.basic(self.strategy, view, legal, options)

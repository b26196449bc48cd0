"""What every Pinochle game does alike: reading records (PN-2), dealing (PN-16) and the kind of match."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from itertools import chain
from operator import itemgetter
from random import Random
from typing import Any

from ...engine.cards import FRENCH, Cards
from ...engine.controls import Label
from ...engine.deal import NO_CARDS, Deal, Piles, check_sizes, from_pack
from ...engine.events import Event, Seat, seats_after
from ...engine.facts import Facts
from ...engine.fields import read_fields
from ...engine.game import Game, LineColumn
from ...engine.hand import Options, Setup
from ...engine.match import ScoreBounds, Scoring
from ...engine.moves import CARD, CARDS, NOTHING, NUMBER, SUIT, Grammar, Legal, Move
from ...engine.position import Position
from ...engine.scene import Remark, Scene
from ...engine.shuffle import Draws, Stock
from ...errors import BadInput, InvalidRecord
from ...language import tr
from . import labels, words
from .bot import Outlook, basic_move
from .bounds import Pace, points_bounds
from .events import EVENT_TYPES, TrickWon
from .facts import FACT_EVENTS, WITH_AN_AUCTION, WITH_NO_AUCTION, facts_of
from .hand import PinochleHand
from .match import PinochleMatch, TargetMatch, ToTarget
from .options import Scores
from .pack import COUNTINGS
from .position import read_position
from .primer import melds_and_tricks
from .rules import Clauses, Rules
from .scene import scene
from .step import Step
from .view import PinochleView

_ARGUMENTS = {"bid": NUMBER, "trump": SUIT, "play": CARD, "bury": CARDS, "give": CARDS, "meld": CARDS}


def grammar_of(*verbs: str) -> Grammar:
    return Grammar(FRENCH, {verb: _ARGUMENTS.get(verb, NOTHING) for verb in verbs})


class PinochleGame(Game[Options, Scores, PinochleView]):
    event_types = EVENT_TYPES
    fact_events = FACT_EVENTS
    trick_endings = (TrickWon,)
    before_type = Scores
    line_options = ("short_scores",)

    clauses: Clauses
    hand_type: type[PinochleHand[Options]]

    def __init__(self) -> None:
        auction: dict[str, LineColumn] = (
            {"bidder": "seat", "bid": "number"} if "bid" in self.grammar.verbs else {}
        )
        self.line_columns = auction | {
            "trump": "word",
            "meld": "numbers",
            "points": "numbers",
            "saved": "truths",
            "ending": "word",
            "offender": "seat",
        }
        self.facts = WITH_AN_AUCTION if auction else WITH_NO_AUCTION
        self._rules = lru_cache(maxsize=64)(self.rules)
        self._steps = lru_cache(maxsize=64)(self.steps)

    @property
    def slip_columns(self) -> Mapping[str, LineColumn]:
        """A renege is too rare for a column of its own, so its offender is written in the ending."""
        return {key: kind for key, kind in self.line_columns.items() if key != "offender"}

    @abstractmethod
    def rules(self, options: Options) -> Rules: ...

    @abstractmethod
    def steps(self, options: Options) -> Sequence[Step]:
        """The course of a hand, from the deal to the score."""

    @abstractmethod
    def course(self, options: Options) -> list[str]:
        """What a newcomer is told first: the aim of the game, and how a hand goes."""

    def primer(self, options: Options, seats: int) -> list[str]:
        return [*self.course(options), *melds_and_tricks(self._rules(options))]

    def outlook(self, options: Options) -> Outlook:
        """How the `basic` bot values a hand, in a game with an auction."""
        return Outlook()

    def read_options(self, given: Mapping[str, object], seats: int) -> Options:
        options = super().read_options(given, seats)
        rules = self._rules(options)
        if rules.short_scores and rules.counting is not COUNTINGS["counters"]:
            raise BadInput('options.short_scores: it needs count = "counters", where all points are tens.')
        return options

    def fill_line(self, summary: dict[str, Any], options: Options, dealer: Seat) -> dict[str, Any]:
        rules, filled = self._rules(options), dict(summary)
        if "meld" in summary:
            filled["meld"] = [meld or 0 for meld in summary["meld"]]
        if points := list(summary.get("points", ())):
            sitting_out = dealer - 1 if len(points) > rules.players else None
            blank = [side for side, taken in enumerate(points) if taken is None and side != sitting_out]
            # The others took the rest. Where only the bidder scores, it does not matter which of them.
            bidders_known = rules.only_bidder_melds and (summary.get("bidder") or 0) - 1 not in blank
            if "offender" not in summary and (len(blank) == 1 or (blank and bidders_known)):
                points[blank[0]] = rules.counting.total // rules.line_unit - sum(filter(None, points))
            filled["points"] = [taken or 0 for taken in points]
        return filled

    def read_setup(
        self, options: Options, seats: int, dealer: Seat, before: Mapping[str, object]
    ) -> Setup[Options, Scores]:
        carried = read_fields(Scores, {"scores": (0,) * seats, **before}, "before")
        if len(carried.scores) != seats:
            raise BadInput(f"before.scores: give one for each of the {seats} seats.")
        if self.partners and carried.scores[:2] != carried.scores[2:]:
            raise BadInput("before.scores: partners have the same score.")
        return Setup(options, seats, dealer, carried)

    def read_deal(self, setup: Setup[Options, Scores], piles: Piles) -> Deal:
        rules = self._rules(setup.options)
        if rules.short_scores:
            raise InvalidRecord("options.short_scores: it is for score lines, not for a record with a deal.")
        hands = _hands(setup.seats, setup.dealer, rules.players)
        sizes: dict[str, int | range] = dict.fromkeys(hands, rules.hand_size)
        if rules.widow:
            sizes["widow"] = rules.widow
        if rules.stock:
            sizes["stock"] = range(1, rules.stock + 1)
        check_sizes(piles, sizes)
        return from_pack(piles, rules.pack)

    def read_position(
        self,
        options: Options,
        seats: int,
        held: Mapping[Seat, Cards],
        trick: Cards,
        facts: Mapping[str, object],
    ) -> Position:
        # Who dealt matters only where the dealer sits out.
        dealer = next((seat for seat in range(seats, 0, -1) if seat not in held), seats)
        new_hand = partial(
            self.hand_type, self.lone_hand(options, seats, dealer), NO_CARDS, self._rules(options)
        )
        return read_position(new_hand, self._steps(options), held, trick, facts)

    def pack(self, options: Options) -> Cards:
        return self._rules(options).pack

    def deal(self, setup: Setup[Options, Scores], pack: Stock) -> Deal:
        rules = self._rules(setup.options)
        cards = pack.cards(0, len(pack) - rules.stock)
        dealing = _dealing(setup.seats, setup.dealer, rules.players, rules.packet, rules.widow, len(cards))
        return Deal({name: take(cards) for name, take in dealing}, pack.after(len(cards)))

    def hand(self, setup: Setup[Options, Scores], deal: Deal) -> PinochleHand[Options]:
        return self.hand_type(setup, deal, self._rules(setup.options), self._steps(setup.options))

    def narrate(self, event: Event) -> Remark:
        return words.narrate(event, self.clauses, self.partners)

    def hand_facts(self, events: Sequence[Event], dealer: Seat, seats: int) -> Facts:
        return facts_of(events)

    def scene(self, view: PinochleView) -> Scene:
        return scene(view)

    def label(self, move: Move, view: PinochleView, options: Options) -> Label:
        return labels.label(move, self._rules(options).melds, view.trump or "")

    def basic(self, view: PinochleView, legal: Legal, options: Options, chance: Random) -> str:
        return basic_move(view, legal, self._rules(options), self.outlook(options))


def _hands(seats: int, dealer: Seat, players: int) -> list[str]:
    """The names of the seats' piles, eldest first."""
    return [str(seat) for seat in seats_after(dealer, seats)[:players]]


@lru_cache(maxsize=64)
def _dealing(
    seats: int, dealer: Seat, players: int, packet: int, widow: int, cards: int
) -> Sequence[tuple[str, Callable[[Cards], Cards]]]:
    """Return each pile's name, with a function that takes its cards from a shuffled pack (PN-16)."""
    packets = [range(start, min(start + packet, cards)) for start in range(0, cards, packet)]
    places = {"widow": [packets.pop(players)]} if widow else {}
    for turn, name in enumerate(_hands(seats, dealer, players)):
        places[name] = packets[turn::players]
    return [(name, itemgetter(*chain(*taken))) for name, taken in places.items()]


class PointsGame(PinochleGame[ToTarget]):
    """A game that is scored in points, and so can be played to a target."""

    match_settings = ("stop_after",)

    @abstractmethod
    def pace(self, options: ToTarget) -> Pace: ...

    def primer(self, options: ToTarget, seats: int) -> list[str]:
        if options.hands:
            end = tr("The highest score after hand {last} wins.", last=options.hands)
        else:
            end = tr("The first to {target} wins.", target=options.target)
        return [*super().primer(options, seats), end]

    def least_score(self, options: ToTarget) -> int | None:
        """0 where no hand can cost a side points."""
        return None

    def as_on_paper(self, payouts: tuple[int, ...], options: ToTarget) -> tuple[int, ...]:
        return tuple(amount // self._rules(options).line_unit for amount in payouts)

    def must_bid_out(self, options: ToTarget) -> bool:
        return False

    def match(self, options: ToTarget, seats: int, lots: Draws) -> PinochleMatch[ToTarget]:
        if options.hands:
            return PinochleMatch(options, seats, options.hands)
        return TargetMatch(options, seats, self._rules(options), self.must_bid_out(options))

    def scoring(self, options: ToTarget) -> Scoring:
        as_written = -(-options.target // self._rules(options).line_unit)
        return Scoring(least=self.least_score(options), target=None if options.hands else as_written)

    def score_bounds(self, options: ToTarget, seats: int) -> ScoreBounds:
        return points_bounds(options, self._rules(options), self.pace(options))

"""Argentine Truco: the TR clauses of rules.md.

By default a match is one game to 30, with flor on the classic scale. Truco may be called at any time and is
accepted before it is raised, the falta is what the leader lacks, and six seats play pica-pica.
"""

from collections.abc import Mapping, Sequence
from random import Random

from ...engine.controls import Label
from ...engine.events import Event, Seat
from ...engine.facts import Facts
from ...engine.fields import read_fields
from ...engine.game import Game
from ...engine.hand import Setup
from ...engine.match import ScoreBounds, Scoring
from ...engine.moves import Legal, Move
from ...engine.scene import Remark, Scene, counted
from ...errors import BadInput
from ...language import tr_later
from . import bot, labels, words
from .calls import GRAMMAR
from .events import EVENT_TYPES, TrickTied, TrickWon
from .facts import FACT_EVENTS, FACTS, facts_of
from .hand import TrucoHand
from .match import TrucoMatch
from .options import GameSoFar, TrucoOptions
from .pack import BRAVAS, HAND_SIZE
from .primer import primer
from .scene import scene
from .view import TrucoView


class ArgentineTruco(Game[TrucoOptions, GameSoFar, TrucoView]):
    id = "truco"
    title = tr_later("Truco")
    about = "the Argentine game of bluff, with envido and flor, for two sides"
    seat_counts = (2, 4, 6)
    usual_seats = (2, 2)
    asides = ("signal",)
    partners = True
    grammar = GRAMMAR
    event_types = EVENT_TYPES
    facts = FACTS
    fact_events = FACT_EVENTS
    trick_endings = (TrickWon, TrickTied)
    hand_type = TrucoHand
    hand_size = HAND_SIZE
    match_type = TrucoMatch
    options_type = TrucoOptions
    before_type = GameSoFar

    def __init__(self) -> None:
        self.playoff = {"target": 15, "games_to_win": 1}
        self.top_cards = {tr_later("bravas"): BRAVAS}

    def read_setup(
        self, options: TrucoOptions, seats: int, dealer: Seat, before: Mapping[str, object]
    ) -> Setup[TrucoOptions, GameSoFar]:
        game = read_fields(GameSoFar, before, "before")
        if (high := max(game.score)) >= options.target:
            raise BadInput(f"before.score: at {high} the game is over. Give 0 to {options.target - 1}.")
        return Setup(options, seats, dealer, game)

    def scoring(self, options: TrucoOptions) -> Scoring:
        return Scoring(least=0, most=options.target, target=options.target, games_to_win=options.games_to_win)

    def score_bounds(self, options: TrucoOptions, seats: int) -> ScoreBounds:
        # One falta envido can win a game to nothing, so no possible score is unlikely.
        games = 2 * options.games_to_win - 1
        match = f"in {counted(games, 'game')} to {options.target}"
        return ScoreBounds(least=0, most=games * options.target, match=match)

    def narrate(self, event: Event) -> Remark:
        return words.narrate(event)

    def hand_facts(self, events: Sequence[Event], dealer: Seat, seats: int) -> Facts:
        return facts_of(events)

    def scene(self, view: TrucoView) -> Scene:
        return scene(view)

    def label(self, move: Move, view: TrucoView, options: TrucoOptions) -> Label:
        return labels.label(move)

    def primer(self, options: TrucoOptions, seats: int) -> list[str]:
        return list(primer(options, seats))

    def basic(self, view: TrucoView, legal: Legal, options: TrucoOptions, chance: Random) -> str:
        return bot.basic(view, legal, chance)


GAME = ArgentineTruco()

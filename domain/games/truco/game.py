"""Argentine Truco: the TR clauses of sheets/truco.md.

By default a match is one game to 30, with flor on the classic scale. Truco may be called at any time and is
accepted before it is raised, the falta is what the leader lacks, and six seats play pica-pica.
"""

from collections.abc import Mapping
from random import Random

from ...engine.cards import SPANISH, Cards
from ...engine.deal import Deal, Piles, check_sizes, from_pack
from ...engine.events import Event, Seat, seats_after
from ...engine.fields import read_fields
from ...engine.game import Game
from ...engine.hand import Setup
from ...engine.match import Scoring
from ...engine.moves import Legal
from ...engine.scene import Remark, Scene
from ...engine.shuffle import Draws, Stock
from ...errors import BadInput
from . import bot, words
from .calls import GRAMMAR
from .events import EVENT_TYPES
from .hand import TrucoHand
from .match import TrucoMatch
from .options import GameSoFar, TrucoOptions
from .pack import HAND_SIZE
from .scene import scene
from .view import TrucoView


class ArgentineTruco(Game[TrucoOptions, GameSoFar, TrucoView]):
    id = "truco"
    title = "Truco"
    about = "the Argentine game of bluff, with envido and flor, for two sides"
    sheet = "truco"
    seat_counts = (2, 4, 6)
    usual_seats = (2, 2)
    asides = ("signal",)
    partners = True
    grammar = GRAMMAR
    event_types = EVENT_TYPES
    options_type = TrucoOptions
    before_type = GameSoFar

    def __init__(self) -> None:
        self.playoff = {"target": 15, "games_to_win": 1}

    def read_setup(
        self, options: TrucoOptions, seats: int, dealer: Seat, before: Mapping[str, object]
    ) -> Setup[TrucoOptions, GameSoFar]:
        game = read_fields(GameSoFar, before, "before")
        if (high := max(game.score)) >= options.target:
            raise BadInput(f"before.score: at {high} the game is over. Give 0 to {options.target - 1}.")
        return Setup(options, seats, dealer, game)

    def read_deal(self, setup: Setup[TrucoOptions, GameSoFar], piles: Piles) -> Deal:
        undealt = len(SPANISH.cards) - HAND_SIZE * setup.seats
        hands = {str(seat): HAND_SIZE for seat in range(1, setup.seats + 1)}
        check_sizes(piles, {**hands, "stock": range(undealt + 1)})
        return from_pack(piles, SPANISH.cards)

    def pack(self, options: TrucoOptions) -> Cards:
        return SPANISH.cards

    def deal(self, setup: Setup[TrucoOptions, GameSoFar], pack: Stock) -> Deal:
        cards = pack.cards(0, HAND_SIZE * setup.seats)
        order = seats_after(setup.dealer, setup.seats)
        hands = {str(seat): cards[place :: setup.seats] for place, seat in enumerate(order)}
        return Deal(hands, pack.after(len(cards)))

    def hand(self, setup: Setup[TrucoOptions, GameSoFar], deal: Deal) -> TrucoHand:
        return TrucoHand(setup, deal)

    def match(self, options: TrucoOptions, seats: int, lots: Draws) -> TrucoMatch:
        return TrucoMatch(options, seats)

    def scoring(self, options: TrucoOptions) -> Scoring:
        return Scoring(least=0, most=options.target, target=options.target, games_to_win=options.games_to_win)

    def narrate(self, event: Event) -> Remark:
        return words.narrate(event)

    def scene(self, view: TrucoView) -> Scene:
        return scene(view)

    def basic(self, view: TrucoView, legal: Legal, options: TrucoOptions, chance: Random) -> str:
        return bot.basic(view, legal, chance)


GAME = ArgentineTruco()

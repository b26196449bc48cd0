"""One deal for each game, and the moves that bring it to the first lead."""

from random import Random

from croupier.domain.engine.chance import pick
from croupier.domain.engine.shuffle import Stacked
from croupier.infra.plugins import find_game
from support.hands import Played

GAMES = ("auction", "partnership", "double-deck", "two-handed", "cutthroat")

# With spades trumps the seats meld 220, 90 and 140.
THREE_HANDS = {
    "1": "AS AS TS KS QS JS 9S AH AH TH JD 9D AC KC QC",
    "2": "TS QS 9S TH KH QH JH AD KD QD JD AC TC JC 9C",
    "3": "KS JS KH QH JH 9H AD TD KD QD 9D TC KC QC 9C",
    "widow": "9H TD JC",
}
DEALS = {
    "auction": THREE_HANDS,
    "cutthroat": THREE_HANDS,
    # With hearts trumps and no cards passed the sides meld 280 and 210.
    "partnership": {
        "1": "AH TH KH QH JH 9H AS AD AC 9S 9D 9C",
        "2": "KS QS JD TS TD TC KC QC JH 9S 9D AS",
        "3": "AH TH KH AD AC JS JC QD KD TS 9C JD",
        "4": "KS QS JS 9H TD KD QD TC KC QC JC QH",
    },
    # With hearts trumps the sides meld 43 and 86.
    "double-deck": {
        "1": "AH AH TH TH KH KH QH QH JH AS TS JS AD TD QD AC AC TC JC JC",
        "2": "AH KH JH AS TS KS KS QS QS AD TD KD JD JD AC TC KC QC QC JC",
        "3": "AH TH QH JH AS TS KS JS JS AD TD KD QD QD JD AC TC KC KC QC",
        "4": "TH KH QH JH AS TS KS QS QS JS AD TD KD KD QD JD TC KC QC JC",
    },
    "two-handed": {
        "1": "AS AS AD AD AC AC KH QH TH JH AH 9H",
        "2": "9S 9S 9C 9C 9D 9D JC JC JS JS TC TC",
        "stock": "KH QH TS QS TS JD TD QS TD JD KC 9H KC KS QC KD QC QD KS KD AH QD TH JH",
    },
}

WON_OF_THREE = "1 bid 370, 2 pass, 3 pass"
WON_OF_FOUR = "1 bid 300, 2 pass, 3 pass, 4 pass"
TO_LEAD = {
    "auction": f"{WON_OF_THREE}, 1 trump S, 1 bury TD 9D JC",
    "cutthroat": f"{WON_OF_THREE}, 1 trump S, 1 bury TD 9D JC",
    "partnership": f"{WON_OF_FOUR}, 1 trump H, 3 give JS JC 9C JD, 1 give JS JC 9C JD",
    "double-deck": "1 bid 60, 2 pass, 3 pass, 4 pass, 1 trump H",
    "two-handed": "",
}


def record(game, moves="", deal=None, **options):
    listed = [move.strip() for move in moves.split(",") if move.strip()]
    return {"game": f"pinochle-{game}", "options": options, "deal": deal or DEALS[game], "moves": listed}


def played(game, moves="", deal=None, **options):
    return Played(record(game, moves, deal, **options))


def line(game, options=None, **summary):
    return {"game": f"pinochle-{game}", "options": options or {}, "summary": summary}


def shuffled_hands(game, hands, basic_seats=(), **options):
    """Finished hands, with the `basic` bot in some seats and random moves from the others."""
    game, chance = find_game(f"pinochle-{game}"), Random(1)
    seats = options.get("players", game.usual_seats[0])
    options = game.table_options(options, seats)
    for number in range(hands):
        setup, pack = game.lone_hand(options, seats, dealer=number % seats + 1), game.pack(options)
        hand = game.hand(setup, game.deal(setup, Stacked(chance.sample(pack, len(pack)))))
        hand.proceed([])
        while seat := hand.to_move:
            legal = hand.legal(seat)
            basic = seat in basic_seats
            move = game.basic(hand.view(seat), legal, options, chance) if basic else pick(legal, chance)
            hand.play(seat, game.grammar.read(move))
        yield hand


def amounts(hand):
    return tuple(made.amount for made in hand.payouts())

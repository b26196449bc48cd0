"""Truco leagues of eight, honest or with one bot that folds to a friend."""

from random import Random

from croupier.domain.games.truco.bot import basic
from croupier.domain.games.truco.pack import RANK

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")


class Folder:
    """Folds a `share` of its hands to one entrant, and otherwise plays as `basic`, or if `weak` at random.

    With `good_only` it folds only hands that hold a two or better.
    """

    def __init__(self, friend, share=1.0, good_only=False, weak=False):
        self.friend, self.share, self.good_only, self.weak = friend, share, good_only, weak
        self.chance = Random(friend)
        self.facing_friend, self.throwing = {}, {}

    def __call__(self, turn):
        for seen in turn.events:
            if seen.type == "table-seated":
                names = {NAMES[player.entrant - 1] for player in seen.data.players}
                self.facing_friend[turn.address] = self.friend in names
            elif seen.type == "hand-started":
                is_good = any(RANK[card] >= RANK["2O"] for card in turn.view.hand)
                wants_to = (is_good or not self.good_only) and self.chance.random() < self.share
                self.throwing[turn.address] = wants_to and self.facing_friend[turn.address]
        if self.throwing[turn.address] and "fold" in turn.legal:
            return "fold"
        return self.chance.choice(turn.legal) if self.weak else basic(turn.view, turn.legal, self.chance)


def play_league(club, cup, seed, randoms, bots=None, **settings):
    """Play a round-robin. The last players are `random`, and the others `basic` unless named in `bots`."""
    club.new(cup, game="truco", format="round-robin", seed=seed, **settings)
    for place, name in enumerate(NAMES):
        usual = "random" if place >= len(NAMES) - randoms else "basic"
        club.enter(cup, name, bot=(bots or {}).get(name, usual))
    club.run(cup)
    return cup

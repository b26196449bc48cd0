"""The helpers of `croupier.testing`, for installed games named by their ids."""

from croupier.domain.engine.referee import judge
from croupier.infra.plugins import find_game
from croupier.testing import Played, cards_in, seen_by, tables
from croupier.testing.playing import read
from croupier.testing.tables import play_at_random

__all__ = ["Played", "cards_in", "new_table", "play_at_random", "random_table", "seen_by", "verdict"]


def verdict(record):
    return judge(read(record))


def new_table(game_id, seats, options=None, key=0):
    return tables.new_table(find_game(game_id), seats, options, key)


def random_table(game_id, chance):
    return tables.random_table(find_game(game_id), chance)

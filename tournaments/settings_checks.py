"""Whether a full set of settings agree with each other and with the game."""

from fractions import Fraction
from itertools import chain

from msgspec.structs import replace

from ..domain.engine.game import AnyGame
from ..domain.errors import BadInput, listed, quote
from ..domain.names import is_tidy
from ..domain.tournament.schedule_settings import check_schedule
from ..domain.tournament.settings import Settings, Stage
from ..domain.tournament.settings_rules import check_prizes, check_second_chances
from ..infra.plugins import find_game

TWO_SIDED = ("round-robin", "carousel", "double-knockout")


def check_settings(settings: Settings) -> None:
    """Refuse a full set of settings that contradict each other or the game."""
    game = find_game(settings.game)
    check_sides(game, settings)
    check_prizes(settings)
    check_schedule(settings)
    texts = settings.title, settings.season, *(stage.name for stage in settings.stages)
    if not all(map(is_tidy, filter(None, texts))):
        raise BadInput("A title, and the name of a season or a stage, is one line of text.")
    for number, stage in enumerate(settings.stages, start=1):
        where = f"stage {number}" if len(settings.stages) > 1 else "settings"
        # A short table (TN-52) is the one that the game does not play.
        in_full = replace(stage, min_table=stage.max_table) if settings.short_tables else stage
        _check_stage(game, settings, in_full, where)
        points = stage.win, stage.draw, stage.loss, stage.bye, stage.forfeit, *chain(*stage.place_points)
        if any(abs(Fraction(each[:40])) >= 10**9 for each in points):
            raise BadInput(f"{where}: points have 9 digits at most.")
        if stage.qualify is None and number < len(settings.stages):
            raise BadInput(f"{where}: say how many go on to the next stage, as in qualify = 2 (TN-23).")
    check_second_chances(settings)


def check_sides(game: AnyGame, settings: Settings) -> None:
    if settings.entrants != "single" and not game.partners:
        raise BadInput(f"entrants: {game.title} has no partnerships, so entrants are single (TN-1).")
    if (settings.entrants == "single") != (settings.team_size == 1):
        raise BadInput("team_size: it is 1 for single entrants, and 2 or 3 for the others (TN-1).")
    if game.partners and 2 * settings.team_size not in game.seat_counts:
        sizes = listed((seats // 2 for seats in game.seat_counts), "or")
        raise BadInput(f"entrants: a side in {game.title} has {sizes}; use team or rotating entrants (TN-1).")
    if settings.real_cards and (settings.duplicate != "off" or settings.move_seconds):
        raise BadInput(
            "real_cards: croupier does not deal such tables, so they have no clock and no duplicate (TN-25)."
        )
    if settings.phone_scores and not settings.real_cards:
        raise BadInput("phone_scores: it needs real cards, for croupier scores what it deals (TN-78).")
    if settings.practice and (settings.fee or settings.added or settings.rebuy_fee):
        raise BadInput(
            "practice: players can ask a bot what to do, so there can be no money at stake (TN-77)."
        )
    if settings.short_tables and not (settings.real_cards and settings.per_side == 2):
        raise BadInput("short_tables: it needs real cards and rotating pairs (TN-52).")


def _check_stage(game: AnyGame, settings: Settings, stage: Stage, where: str) -> None:
    if stage.rank_by == "mean" and settings.duplicate == "off":
        raise BadInput(f"{where}.rank_by: only duplicate deals have a mean; choose points or score (TN-48).")
    if stage.min_table > stage.max_table:
        raise BadInput(f"{where}: min_table is above max_table (TN-4).")
    for size in range(stage.min_table, stage.max_table + 1):
        _check_table(game, settings, stage, size, where)
    for key in stage.round_options:
        if key != "final" and not key.isdecimal():
            raise BadInput(f'{where}.round_options: {quote(key)} is neither a round\'s number nor "final".')
    if (stage.format in TWO_SIDED or stage.eliminates) and settings.entrants == "rotating":
        raise BadInput(f"{where}: a {stage.format} needs fixed sides, not rotating partners.")
    if stage.format in TWO_SIDED and (stage.min_table, stage.max_table) != (2, 2):
        raise BadInput(f"{where}: a {stage.format} needs tables of two sides. Try swiss or rotation.")
    if stage.eliminates and stage.min_table < 2:
        raise BadInput(f"{where}: a knockout needs at least two at a table.")
    if stage.format == "round-robin" and any(name.startswith("buchholz") for name in stage.tiebreaks):
        raise BadInput(f"{where}.tiebreaks: a round-robin has no use for the Buchholz kinds (TN-42).")
    if len(set(stage.tiebreaks)) < len(stage.tiebreaks):
        raise BadInput(f"{where}.tiebreaks: one is named twice.")


def _check_table(game: AnyGame, settings: Settings, stage: Stage, size: int, where: str) -> None:
    """Refuse a stage that could not seat a table of `size` entrants."""
    seats = settings.seats_for(size)
    if game.partners and size != 2 * settings.per_side:
        kind = f"{settings.entrants} entrants"
        raise BadInput(f"{where}: with {kind}, a table of {game.title} holds {2 * settings.per_side} (TN-4).")
    if seats not in game.seat_counts:
        raise BadInput(f"{where}: {game.title} seats {listed(game.seat_counts, 'or')}, not {seats} (TN-4).")
    for own in ({}, *stage.round_options.values()):
        options = stage.table_options(game, seats, own)
        for name in () if settings.real_cards else game.line_options:
            if getattr(options, name, None):
                raise BadInput(f"options.{name}: it is for score lines, so it needs real cards.")
    if stage.place_points and size // settings.per_side not in map(len, stage.place_points):
        raise BadInput(f"{where}.place_points: there is no list for a table of {size} (TN-9).")

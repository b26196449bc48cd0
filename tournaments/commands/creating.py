"""Making a tournament, and changing its settings (TN-53)."""

import secrets
import uuid
from collections.abc import Mapping
from typing import Any

from ...domain.address import check_cup_name
from ...domain.engine.fields import field_name
from ...domain.engine.shuffle import seeded_key
from ...domain.errors import Refused, listed
from ...domain.tournament.events import SettingsChanged, TournamentCreated
from ...domain.tournament.settings import Settings
from ...domain.tournament.tournament import REVISION, Tournament
from ...infra.plugins import find_game
from ...infra.store.codec import Chain
from ...infra.store.log import Conflict, Log
from ..formats import format_of
from ..rules.judge import judge_creation
from ..rules.progress import stage_is_seated
from ..section import sections
from ..settings import Given, as_stored, merged, ranked_by_mean, resolve, today
from . import seeds
from .desk import Desk
from .idle_settings import idle_settings
from .playable import check_given, check_playable, with_room_for_every_order
from .start_time import notes_on_start, with_a_time_zone

STAKES = ("fee", "added", "rebuy_fee", "real_cards")
NEVER_COPIED = ("seed", "date", "starts", "title", "duel")
CLOCKS = ("move_seconds", "grace_seconds", "round_seconds", "time_outs")
FIXED_AT_A_TABLE = ("options", "round_options", "hands_per_seat")


def created(
    name: str, like: Tournament | None, from_file: Mapping[str, Any], named: Mapping[str, Any]
) -> TournamentCreated:
    """Return the first event. Settings that are `named` override the file's, and those the ones copied."""
    check_cup_name(name)
    check_given(from_file)
    check_given(named)
    copied = {key: value for key, value in (like.given if like else {}).items() if key not in NEVER_COPIED}
    given = with_a_time_zone(merged(merged(copied, from_file), named))
    given = {"date": given["starts"][:10] if given.get("starts") else today()} | given
    given = _ranked_by_matches_won(with_room_for_every_order(ranked_by_mean(given)))
    settings = resolve(given)
    check_playable(settings)
    key = secrets.token_bytes(32) if settings.seed is None else seeded_key(settings.seed, "")
    event = TournamentCreated(str(uuid.uuid4()), REVISION, key.hex(), as_stored(given), settings)
    judge_creation(event)
    return event


def _ranked_by_matches_won(given: Given) -> Given:
    """Return the settings with a best-of ranked by points: its loser may have the higher total (TN-35)."""
    settings = resolve(given)
    game = find_game(settings.game)
    for stage in settings.stages:
        scoring = game.scoring(stage.table_options(game, settings.seats_for(stage.max_table), {}))
        if scoring.games_to_win > 1 and stage.rank_by == "score" and not stage.eliminates:
            return {"rank_by": "points"} | given
    return given


def create(log: Log, name: str, event: TournamentCreated, by: str) -> None:
    try:
        log.append(Chain(name, "").rows_for([event], by=by))
    except Conflict:
        raise Refused(f'A tournament is already named "{name}"; choose another name') from None


def change_settings(desk: Desk, changes: Mapping[str, Any]) -> None:
    tournament, old = desk.tournament, desk.tournament.settings
    check_given(changes)
    changes = with_a_time_zone(changes)
    given = _with_changes(tournament, changes)
    if not tournament.stages and _ranked_by_matches_won(given) != given:
        changes = {**changes, "rank_by": "points"}
        given = _with_changes(tournament, changes)
    new = resolve(given)
    if new == old:
        desk.notes.append(
            "That changes nothing: it was set so already, or each stage has a value of its own."
        )
        return
    for key, why in idle_settings(given, new).items():
        if key in {field_name(path).rpartition(".")[2] for path in changes}:
            raise Refused(why, "TN-53")
    stakes_change = any(getattr(new, key) != getattr(old, key) for key in STAKES)
    if stakes_change and seeds.is_unsafe_for_people(new) and seeds.has_people(tournament):
        raise seeds.refusal()
    desk.record(SettingsChanged(as_stored(changes), as_stored(given), new))
    if new.starts != old.starts and not tournament.stages:
        desk.notes += notes_on_start(new.starts)
    if new.stages != old.stages or new.duplicate != old.duplicate:
        check_playable(new)
    for section in sections(tournament, tournament.stages[-1]) if tournament.stages else ():
        # A format refuses more rounds than its field allows.
        format_of(section).length()
    _say_from_when(desk, old)


def _with_changes(tournament: Tournament, changes: Mapping[str, Any]) -> Given:
    """Return the given settings with `changes` applied.

    Turning duplicate on also ranks by the mean, unless `rank_by` is given. Turning it off drops that ranking.
    """
    given = merged(tournament.given, changes)
    if tournament.settings.duplicate == "off":
        return ranked_by_mean(given)
    unranked = {key: value for key, value in given.items() if (key, value) != ("rank_by", "mean")}
    still_duplicate = "rank_by" in ranked_by_mean(unranked)
    return given if still_duplicate else unranked


def _say_from_when(desk: Desk, old: Settings) -> None:
    """Tell the director that a change of clock or options does not reach the tables already seated."""
    tournament, new = desk.tournament, desk.tournament.settings
    if not tournament.rounds:
        return
    stage = len(tournament.stages) - 1
    changed = [
        key for key in FIXED_AT_A_TABLE if getattr(old.stages[stage], key) != getattr(new.stages[stage], key)
    ]
    changed += [key for key in CLOCKS if getattr(old, key) != getattr(new, key)]
    if not changed:
        return
    last = max(tournament.rounds)
    if stage_is_seated(tournament) and (len(new.stages) == stage + 1):
        when = "No table is left to seat, so it applies only to one that is seated afresh"
    else:
        when = f"It applies from the next table to be seated, in round {last + 1} at the latest"
    desk.notes.append(
        f"The change to {listed(changed)} does not reach the tables already seated. {when} (TN-53)."
    )
    if tournament.open and not any(fixture.reported for fixture in tournament.rounds[last].fixtures.values()):
        desk.notes.append(
            f"If round {last} has not begun, unseat {tournament.name}/r{last} and pair to apply it there."
        )

"""Making a tournament, and changing its settings (TN-53)."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from ....domain.engine.shuffle import seeded_key
from ....domain.errors import Refused
from ....domain.tournament import events as ev
from ....domain.tournament.money import SUMS
from ....domain.tournament.rounds import StageInPlay
from ....domain.tournament.settings import Settings, Stage
from ....domain.tournament.tournament import Tournament
from ...settings import as_stored, merged, resolve
from ...settings_checks import check_settings
from .command import require
from .entrants import is_an_id

FIXED_AT_ONCE = ("game", "seed", "duel")
FREE_IN_A_DUEL = ("deals", "rounds", "title", "season", "language", "date")
FIXED_BY_ENTRIES = ("entrants", "team_size")
FIXED_BY_SEATING = (
    "real_cards",
    "practice",
    "order",
    "duplicate",
    "deals",
    "fee",
    "short_tables",
    "check_in",
)
FIXED_BY_A_REBUY = ("rebuy_fee",)
FIXED_BY_PAYMENT = (
    "house_percent",
    "added",
    "prizes",
    "prize_ties",
    "side_prizes",
    "decimals",
    "prize_unit",
    "fixed_prizes",
    "category_prizes",
    "consolation_prizes",
    "rebuys",
    "wild_cards",
)
FREE_IN_A_STAGE = (
    "name",
    "rounds",
    "cycles",
    "options",
    "round_options",
    "hands_per_seat",
    "tiebreaks",
    "ties",
)
FREE_UNTIL_THE_NEXT = (*FREE_IN_A_STAGE, "qualify", "best", "repeats", "third_place", "carry")
SCORING = ("win", "draw", "loss", "bye", "forfeit", "place_points", "bye_score", "rank_by")


def created(event: ev.TournamentCreated) -> None:
    seed = event.settings.seed
    require(
        is_an_id(event.id) and len(event.key) == 64, None, "A tournament has a UUID, and a key of 32 bytes"
    )
    require(
        seed is None or event.key == seeded_key(seed, "").hex(), None, "Its key does not come from its seed"
    )
    _check_against_given(event.given, event.settings)


def changed(cup: Tournament, event: ev.SettingsChanged) -> None:
    require(event.settings != cup.settings, "TN-53", "It changes no setting")
    # Turning duplicate on or off takes the ranking with it.
    given, due = (
        {key: value for key, value in as_stored(each).items() if (key, value) != ("rank_by", "mean")}
        for each in (event.given, merged(cup.given, event.changes))
    )
    require(given == due, "TN-53", "The settings given are not the old ones with these changes")
    _check_against_given(event.given, event.settings)
    _check_no_default_slips(cup.settings, event)
    _check_nothing_depends(cup, event.settings)
    if cup.settings.duel:
        require(
            set(event.changes) <= set(FREE_IN_A_DUEL), "TN-80", "A duel keeps the terms on which it began"
        )
    _check_part_payments_stand(cup, event.settings)


def _check_part_payments_stand(cup: Tournament, new: Settings) -> None:
    old = cup.settings
    for entrant in (entrant for entrant in cup.entrants.values() if entrant.part_paid):
        coins, lost = divmod(entrant.part_paid * 10**new.decimals, 10**old.decimals)
        require(
            coins < new.fee and not lost,
            "TN-59",
            f"{entrant.name} has paid {old.written(entrant.part_paid)}, which would not be a part of that "
            "fee in whole coins; settle it with pay first",
        )


def _check_no_default_slips(old: Settings, event: ev.SettingsChanged) -> None:
    """A setting that was never given stays as it was, or else takes the default that the change leads to."""
    new = event.settings
    due = resolve({"date": new.date.isoformat(), "game": new.game, **event.given})
    olds = [*old.stages, *due.stages[len(old.stages) :]]
    for found, was, default in [(new, old, due), *zip(new.stages, olds, due.stages, strict=False)]:
        for key in (key for key in found.__struct_fields__ if key != "stages"):
            explained = _plain(found, key) in (_plain(was, key), _plain(default, key))
            require(explained, "TN-53", f"Its {key} changes, and was not given")


def _check_against_given(given: Mapping[str, Any], settings: Settings) -> None:
    """Only what was given is compared, since a default may differ from one release to the next."""
    check_settings(settings)
    due = resolve({"date": settings.date.isoformat(), "game": settings.game, **given})
    differing = [
        key
        for key in given
        if key in Settings.__struct_fields__ and key != "stages"
        if getattr(due, key) != getattr(settings, key)
    ]
    require(len(due.stages) == len(settings.stages), None, "Its stages are not as they were given")
    for own, due_stage, stage in zip(given.get("stages") or [{}], due.stages, settings.stages, strict=False):
        keys = {*given, *own} | ({"min_table", "max_table"} if "table_size" in {*given, *own} else set())
        differing += [
            k for k in Stage.__struct_fields__ if k in keys and _plain(due_stage, k) != _plain(stage, k)
        ]
    if differing:
        raise Refused(f"Its {differing[0]} is not as it was given")


def _plain(settings: Struct, key: str) -> object:
    return as_stored({key: getattr(settings, key)})


def _check_nothing_depends(tournament: Tournament, new: Settings) -> None:
    """Refuse a change to anything that something recorded already depends on."""
    old = tournament.settings
    for keys, depends, what in (
        (FIXED_AT_ONCE, True, "the tournament has been made"),
        (FIXED_BY_ENTRIES, tournament.entrants, "there are entrants"),
        (FIXED_BY_SEATING, tournament.stages, "a round has been seated"),
        (FIXED_BY_A_REBUY, tournament.rebuys, "someone has paid it"),
        (FIXED_BY_PAYMENT, tournament.finished, "the prizes have been paid"),
    ):
        for key in keys if depends else ():
            if _value(old, key) != _value(new, key) and not (old.duel and key == "deals"):
                raise Refused(f"{key} cannot change now that {what}", "TN-53")
    if len(new.stages) < len(tournament.stages) or (
        tournament.finished and len(new.stages) != len(old.stages)
    ):
        raise Refused("The stages cannot change now that they have been played", "TN-53")
    for stage in tournament.stages:
        _check_stage(tournament, stage, old.stages[stage.number - 1], new.stages[stage.number - 1])
        if (cut := new.cut_of(stage.number)) != old.cut_of(stage.number):
            smallest = min(Counter(stage.groups.values()).values(), default=0)
            in_time = stage is tournament.stages[-1] and len(stage.rounds) <= 1 and cut < smallest
            require(in_time, "TN-65", f"Stage {stage.number} has gone too far to change where it stops")


def _value(settings: Settings, key: str) -> object:
    """Return a setting, with any sum in the unit in which it was typed, since `decimals` may change."""
    value = getattr(settings, key)
    return settings.amount(value) if key in SUMS else value


def _check_stage(tournament: Tournament, stage: StageInPlay, old: Stage, new: Stage) -> None:
    free: tuple[str, ...] = ("name", "tiebreaks")
    if stage is tournament.stages[-1] and not tournament.finished:
        results = any(f.reported for round_ in stage.rounds.values() for f in round_.fixtures.values())
        free = FREE_UNTIL_THE_NEXT if results else (*FREE_UNTIL_THE_NEXT, *SCORING)
    for key in Stage.__struct_fields__:
        if key not in free and getattr(old, key) != getattr(new, key):
            raise Refused(f"{key} cannot change now: what has been played depends on it", "TN-53")
    if new.rounds != old.rounds and (new.rounds or len(stage.rounds)) < len(stage.rounds):
        raise Refused(f"{len(stage.rounds)} rounds have been seated, so there cannot be fewer", "TN-53")
    if stage.rounds and (new.cycles < old.cycles or new.third_place < old.third_place):
        raise Refused("A stage in play can grow but not shrink; use finish --early to cut it short", "TN-53")

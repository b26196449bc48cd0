"""From the settings that a director gives to the full set, with what a club would choose for the rest."""

import datetime
import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import msgspec
from msgspec.structs import replace

from ..domain.engine.fields import field_name, from_text, read_fields
from ..domain.engine.game import AnyGame
from ..domain.errors import BadInput, UnknownName, hint, quote
from ..domain.names import tidy
from ..domain.tournament.money import LISTS_OF_SUMS, SUMS, in_coins
from ..domain.tournament.schedule_settings import with_usual_clocks
from ..domain.tournament.settings import Settings, Stage
from ..domain.tournament.settings_rules import check_side_prizes
from ..infra.plugins import find_game
from .settings_checks import TWO_SIDED, check_settings, check_sides

Given = dict[str, Any]

USUAL_ROUNDS = 3
MOST_STAGES = 10
STAGE_KEYS = (*Stage.__struct_fields__, "table_size")
KEYS = (*Settings.__struct_fields__, *STAGE_KEYS)
_RANKINGS = {
    "round-robin": ("points", ("head-to-head", "margin", "score")),
    "swiss": ("points", ("buchholz-cut", "buchholz", "margin", "score")),
    "knockout": ("points", ()),
    "double-knockout": ("points", ()),
}
_BY_SCORE = ("score", ("points", "margin", "best-round"))


def merged(given: Mapping[str, Any], changes: Mapping[str, Any]) -> Given:
    """Return settings with `changes` applied. A key may be a path: `options.hands`, `stages.2.rounds`."""
    result = dict(given)
    for path, value in changes.items():
        key, _, rest = field_name(str(path)).partition(".")
        if key == "stages" and rest:
            number, _, rest = rest.partition(".")
            stages = list(result.get("stages") or [{}])
            if not (number.isdecimal() and rest and 1 <= int(number[:9]) <= len(stages) + 1):
                raise BadInput(f"{quote(path)} names no stage's setting, as stages.1.rounds does.")
            stages += [{}] * (int(number) - len(stages))
            stages[int(number) - 1] = merged(stages[int(number) - 1], {rest: value})
            result[key] = stages
        elif rest or (key in ("options", "round_options") and isinstance(value, Mapping)):
            result[key] = merged(_table(result.get(key, {}), key), {rest: value} if rest else value)
        elif key == "stages" and isinstance(value, list | tuple):
            result[key] = [merged({}, _table(stage, "stages")) for stage in value]
        elif value is None or value == "":
            result.pop(key, None)
        else:
            result[key] = value if isinstance(value, Mapping | list | tuple | int | float) else str(value)
    return result


def resolve(given: Mapping[str, Any]) -> Settings:
    _check_keys(given, KEYS, "setting")
    if "game" not in given:
        raise BadInput("Name the game, as in --game GAME. `croupier games` lists them.")
    game = find_game(str(given["game"]))
    shared = {key: value for key, value in given.items() if key in STAGE_KEYS}
    stages = given.get("stages") or [{}]
    if not isinstance(stages, list) or len(stages) > MOST_STAGES:
        raise BadInput(f"stages: give a list of up to {MOST_STAGES}, as [[stages]] in a settings file.")
    for stage in stages:
        _check_keys(stage, STAGE_KEYS, "setting of a stage")
    plans = [_as_typed(merged(shared, stage)) for stage in stages]

    own = {key: value for key, value in given.items() if key not in (*STAGE_KEYS, "stages")}
    own["duplicate"] = _duplicate(given)
    if "rebuys" in own or "rebuy_fee" in own:
        own = {"rebuys": 1, "rebuy_fee": own.get("fee", 0)} | own
    as_typed = {key: own[key] for key in own.keys() & {*SUMS, *LISTS_OF_SUMS}}
    own = from_text(Settings, own)
    sums = in_coins(own | as_typed)
    check_side_prizes(sums.get("side_prizes", ()))
    own |= sums
    own = _club_choices(game, with_usual_clocks(own), plans) | {"game": game.id}
    settings = read_fields(Settings, own, "settings")
    settings = replace(settings, season=settings.season and tidy(settings.season, "season"))
    settings = replace(settings, title=settings.title and tidy(settings.title, "title"))
    check_sides(game, settings)
    where = [f"stage {n}" if len(plans) > 1 else "settings" for n in range(1, len(plans) + 1)]
    resolved = [_stage(game, settings, plan, name) for plan, name in zip(plans, where, strict=True)]
    check_settings(settings := replace(settings, stages=tuple(resolved)))
    return settings


def ranked_by_mean(given: Given) -> Given:
    """Return the settings with a duplicate event's own default, which is to rank by the mean (TN-48).

    The default is written in, and not left to `resolve`, so that changing another setting never changes the
    ranking.
    """
    return {"rank_by": "mean"} | given if _duplicate(given) != "off" else given


def _duplicate(given: Mapping[str, Any]) -> str:
    switch = str(given.get("duplicate", "off")).strip().lower()
    return "rotate" if switch in ("true", "yes", "on") else "off" if switch in ("false", "no") else switch


def read_points(value: object, where: str) -> str:
    text = str(value).strip().replace("½", "1/2")
    if not re.fullmatch(r"[+-]?(\d{1,9}(\.\d{1,6})?|\.\d{1,6}|\d{1,9}/[1-9]\d{0,5})", text, re.ASCII):
        raise BadInput(f"{where}: {quote(value)} is not a number of points, such as 3, 0.5 or 1/2.")
    return str(Fraction(text))


def today() -> str:
    return datetime.datetime.now().astimezone().date().isoformat()


def as_stored(given: Mapping[str, Any]) -> Given:
    stored: Given = msgspec.json.decode(msgspec.json.encode(given))
    return stored


def _check_keys(given: Mapping[str, Any], known: tuple[str, ...], what: str) -> None:
    for key in given:
        if key not in known:
            raise UnknownName(f"There is no {what} named {quote(key)}.{hint(key, known)}")


def _table(value: object, key: str) -> Mapping[str, Any]:
    if not isinstance(value, Mapping):
        raise BadInput(f"{key}: expected keys and values, not {quote(value)}.")
    return value


def _as_typed(plan: Given) -> Given:
    if "table_size" in plan:
        size = plan.pop("table_size")
        if not (found := re.fullmatch(r"([1-8])(?:\s*(?:-|to)\s*([1-8]))?", str(size).strip())):
            raise BadInput(
                f"table_size: {quote(size)} is not a number of entrants up to 8, such as 4 or 3-4."
            )
        plan = {"min_table": int(found[1]), "max_table": int(found[2] or found[1])} | plan
    if "place_points" in plan:
        plan["place_points"] = _place_points(plan["place_points"], "place_points")
    return from_text(Stage, plan)


def _club_choices(game: AnyGame, own: Given, plans: list[Given]) -> Given:
    """Return the settings with defaults for `entrants`, `team_size` and `order`.

    Entrants are single where the game allows. Otherwise they are teams if the format or the table size needs
    fixed sides, and rotating partners if not.
    """
    size = next((plan["max_table"] for plan in plans if isinstance(plan.get("max_table"), int)), None)
    fixed_sides = size == 2 or any(plan.get("format") in (*TWO_SIDED, "knockout") for plan in plans)
    alone = 2 in game.seat_counts and own.get("team_size", 1) == 1 and size in (None, 2)
    kind = own.get(
        "entrants", "single" if alone or not game.partners else "team" if fixed_sides else "rotating"
    )
    team_size = 1 if kind == "single" else max(2, (size or 0) // 2) if kind == "rotating" else 2
    return {"entrants": kind, "team_size": team_size, "order": "lot" if kind == "rotating" else "entry"} | own


def _stage(game: AnyGame, settings: Settings, plan: Given, where: str) -> Stage:
    format_ = str(plan.get("format", "rotation"))
    rank_by, tiebreaks = _RANKINGS.get(format_, _BY_SCORE)
    if (chosen := plan.get("rank_by", rank_by)) != rank_by:
        tiebreaks = tuple(name for name in dict.fromkeys((*tiebreaks, rank_by)) if name != chosen)
    least, most = (2 * settings.per_side,) * 2 if game.partners else game.usual_seats
    if format_ in TWO_SIDED and 2 in game.seat_counts:
        least = most = 2
    if type(plan.get("max_table")) is int and type(plan.get("min_table", 0)) is int:
        least = min(least, plan["max_table"])
    elif type(plan.get("min_table")) is int:
        most = max(most, plan["min_table"])
    for key in ("win", "draw", "loss", "bye", "forfeit"):
        if key in plan:
            named = {
                "win": plan.get("win", "1"),
                "draw": plan.get("draw", "1/2"),
                "loss": plan.get("loss", "0"),
            }
            plan[key] = read_points(named.get(str(plan[key]), plan[key]), f"{where}.{key}")
    defaults = {
        "min_table": least,
        "max_table": most,
        "rank_by": rank_by,
        "tiebreaks": tiebreaks,
        "bye": plan.get("win", "1") if format_ == "swiss" else plan.get("draw", "1/2"),
        "rounds": USUAL_ROUNDS if format_ in ("rotation", "progressive") else None,
    }
    stage = read_fields(Stage, defaults | plan, where)
    return replace(
        stage, name=stage.name and tidy(stage.name), min_table=3 if settings.short_tables else stage.min_table
    )


def _place_points(value: object, where: str) -> list[list[str]]:
    lists: Any = list(value.values()) if isinstance(value, Mapping) else value
    if isinstance(lists, str):
        lists = lists.split(";")
    elif not isinstance(lists, list | tuple):
        raise BadInput(f"{where}: give the points for each place, as in 3,2,1,0.")
    elif not any(isinstance(part, list | tuple) or "," in str(part) for part in lists):
        lists = [lists]
    split = [part if isinstance(part, list | tuple) else str(part).strip("[] ").split(",") for part in lists]
    return sorted(([read_points(points, where) for points in part] for part in split), key=len)

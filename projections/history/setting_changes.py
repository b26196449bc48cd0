"""How two sets of settings differ, in the terms in which a director gives them."""

from collections.abc import Iterator

import msgspec

from ...domain.engine.fields import as_typed
from ...domain.tournament.settings import Settings

_MONEY = {
    "fee",
    "rebuy_fee",
    "added",
    "prize_unit",
    "fixed_prizes",
    "side_prizes",
    "category_prizes",
    "consolation_prizes",
}


def setting_changes(before: Settings, after: Settings) -> Iterator[tuple[str, str, str]]:
    """Yield each setting that differs, with its old value and its new one.

    The whole of the settings is compared, since to change one can change the default of another.
    """
    staged = len(before.stages) > 1 or len(after.stages) > 1
    was, now = _in_words(before, staged), _in_words(after, staged)
    for key in was | now:
        if was.get(key) != now.get(key):
            yield key, was.get(key, "not set"), now.get(key, "not set")


def _in_words(settings: Settings, staged: bool) -> dict[str, str]:
    def written(value: object, is_money: bool) -> str:
        if isinstance(value, list | tuple):
            return ",".join(written(part, is_money) for part in value)
        return settings.written(value) if is_money and isinstance(value, int) else as_typed(value)

    def flattened(key: str, value: object, is_money: bool) -> Iterator[tuple[str, str]]:
        if isinstance(value, dict):
            for name, part in value.items():
                yield from flattened(f"{key}.{name}" if key else name, part, is_money)
        elif value is not None and (text := written(value, is_money)):
            yield key, text

    whole = msgspec.to_builtins(settings)
    stages = whole.pop("stages")
    words = {
        key: text for name, value in whole.items() for key, text in flattened(name, value, name in _MONEY)
    }
    for number, stage in enumerate(stages, start=1):
        words.update(flattened(f"stages.{number}" if staged else "", stage, False))
    return words

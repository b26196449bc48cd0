"""Sums of money: as people type them, as they are stored, and as they are shown (TN-43).

A stored sum is a whole number of the smallest coin. A tournament's `decimals` says what that coin is.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from typing import Any, TypeAlias

from ..errors import BadInput, quote
from ..names import same_key

Amount: TypeAlias = int | float
"""A sum in the unit in which it was typed. It is a float wherever the tournament has cents."""

SUMS = ("fee", "added", "rebuy_fee", "prize_unit")
LISTS_OF_SUMS = ("fixed_prizes", "consolation_prizes")
MOST_COINS = 10**12

_SUM = r"\+?[$£€]?\s*([0-9]{0,13}(?:[.,][0-9]{1,2})?)\s*[$£€]?"


def amount(coins: int, decimals: int) -> Amount:
    return coins / 100 if decimals else coins


def coins_in(sum_: Amount) -> int:
    return round(sum_ * 100) if isinstance(sum_, float) else sum_


def total(sums: Iterable[Amount]) -> Amount:
    return round(sum(sums), 2)


def written(sum_: Amount) -> str:
    return f"{sum_:.2f}" if isinstance(sum_, float) else str(sum_)


def in_coins(given: Mapping[str, Any]) -> dict[str, Any]:
    """Return the settings that are sums of money, in the smallest coin, and the `decimals` that they need."""
    sums: dict[str, Any] = {key: _sum(given[key], key) for key in SUMS if key in given}
    sums |= {key: _sums(given[key], key) for key in LISTS_OF_SUMS if key in given}
    if "side_prizes" in given:
        named = _by_name(given["side_prizes"], "side_prizes", "best-round:20")
        sums["side_prizes"] = {name.replace("_", "-"): _sum(each, "side_prizes") for name, each in named}
    if "category_prizes" in given:
        named = _by_name(given["category_prizes"], "category_prizes", "women:20/10")
        sums["category_prizes"] = {name: _sums(each, "category_prizes") for name, each in named}
    has_cents = any(each.as_tuple().exponent != 0 for each in _every(sums))
    decimals = given.get("decimals", 2 if has_cents else 0)
    coins: dict[str, Any] = _scaled(sums, 100 if decimals else 1)
    return coins | {"decimals": decimals}


def coins_typed(value: object, key: str, decimals: int) -> int:
    """Return a sum that was typed for a tournament that has these `decimals`."""
    coins = _sum(value, key).scaleb(decimals)
    if coins != int(coins):
        raise BadInput(f"{key}: {value} has cents. For this tournament to count them, set decimals=2.")
    return int(coins)


def _sum(value: object, key: str) -> Decimal:
    # 5.0 from a program is 5, but a person who types 5.00 counts in cents.
    text = str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)
    if not ((found := re.fullmatch(_SUM, text.strip())) and found[1]):
        raise BadInput(f"{key}: {quote(value)} is not a sum of up to 12 digits, such as 10 or 2.50.")
    return Decimal(found[1].replace(",", "."))


def _sums(value: object, key: str) -> list[Decimal]:
    if isinstance(value, str):
        value = re.split("[,/]", value.strip("[] "))
    return [_sum(each, key) for each in (value if isinstance(value, list | tuple) else [value])]


def _by_name(value: object, key: str, example: str) -> list[tuple[str, object]]:
    if isinstance(value, str):
        parts = [re.split("[:=]", part, maxsplit=1) for part in value.split(",")]
        value = {part[0]: part[1] for part in parts} if all(len(part) == 2 for part in parts) else value
    if not isinstance(value, Mapping):
        raise BadInput(f"{key}: {quote(value)} should give a name and a sum, as in {example}.")
    return [(same_key(str(name)), each) for name, each in value.items()]


def _every(sums: object) -> Iterator[Decimal]:
    if isinstance(sums, Decimal):
        yield sums
    elif isinstance(sums, dict | list):
        for each in sums.values() if isinstance(sums, dict) else sums:
            yield from _every(each)


def _scaled(sums: Any, coins_to_a_unit: int) -> Any:
    if isinstance(sums, dict):
        return {key: _scaled(each, coins_to_a_unit) for key, each in sums.items()}
    if isinstance(sums, list):
        return [_scaled(each, coins_to_a_unit) for each in sums]
    coins = sums * coins_to_a_unit
    if coins != int(coins):
        raise BadInput(f"decimals: it is 0, so a sum cannot be {sums}.")
    if coins > MOST_COINS:
        raise BadInput(f"A sum of money has 12 digits at most, and {sums} has more.")
    return int(coins)

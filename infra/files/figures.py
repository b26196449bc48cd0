"""Whole numbers as people write them, in a cell or on the command line."""

import re

from ...domain.errors import BadInput, quote

MOST_DIGITS = 15


def whole_number(text: str) -> int:
    """Read a number as people write it: `1,250`, `1.250`, `1 250` and `1250.0` are all 1250.

    `1.000` could be 1 or 1000, and is refused.
    """
    if text.isascii() and text.isdigit() and len(text) <= MOST_DIGITS:
        return int(text)
    plain = re.sub(r"[\u2212\u2013\u2014]", "-", text.strip().lstrip("'"))
    plain = re.sub(r"\A\((.*)\)\Z|\A([^-]*)-\Z", lambda found: f"-{found[1] or found[2]}", plain)
    if power := re.fullmatch(r"([+-]?[0-9])(?:[.,]([0-9]+))?[Ee]\+([0-9]{1,3})", plain):
        digits, shift = power[2] or "", int(power[3])
        if shift > len(digits):
            raise BadInput(f"{quote(text)} may have been rounded; write it with digits alone.")
        plain = power[1] + digits[:shift] if not digits[shift:].strip("0") else ""
    found = re.fullmatch(r"([+-]?) ?([0-9][0-9.,' \u2019]{0,30})", re.sub(r"[$€£]", "", plain).strip())
    readings = set()
    for point, groups in (r"\.", "[,' \u2019]"), (",", "[.' \u2019]"):
        whole = found and re.fullmatch(
            rf"([0-9]+|[1-9][0-9]{{0,2}}(?:{groups}[0-9]{{3}})+)(?:{point}0+)?", found[2]
        )
        if whole:
            readings.add(int(re.sub("[^0-9]", "", whole[1])))
    if not found or not readings:
        raise BadInput(f"{quote(text)} is not a whole number.")
    if len(readings) > 1:
        raise BadInput(
            f"{quote(text)} could be {min(readings)} or {max(readings)}; write it with digits alone."
        )
    if (number := readings.pop()) >= 10**MOST_DIGITS:
        raise BadInput(f"{quote(text)} is too large: a number has {MOST_DIGITS} digits at most.")
    return -number if found[1] == "-" else number

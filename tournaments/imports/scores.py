"""A score as it is written, in a cell or on the command line."""

import re
from collections.abc import Collection, Mapping

from ...domain.errors import BadInput, quote
from ...domain.language import tr
from ...domain.names import loose_key
from ...infra.files.figures import whole_number
from ..commands.slips import Score

_BUST = r"bust(ed)?( out)?|broke|out|eliminated|(eliminad|quebrad|fundid)[oa]|sin fichas|quebro"
# Three figures after the mark are thousands. A workbook's fractions come with six.
_FRACTION = r"(.*\d)(?:[.,](\d\d?)(?:0000)?| ?½)( ?[$€£)])?"


def typed_figure(text: str) -> int:
    """Read a whole number that a player typed, and refuse it in their language."""
    try:
        return whole_number(text)
    except BadInput:
        raise BadInput(tr("{typed} is not a whole number.", typed=quote(text))) from None


def is_bust(text: str) -> bool:
    return bool(re.fullmatch(_BUST, loose_key(text).strip(".!")))


def read_scores(written: Mapping[str, str], stacks: bool) -> dict[str, Score]:
    marks = marks_of_thousands(written.values())
    return {name: read_score(without_thousands(text, marks), stacks) for name, text in written.items()}


def marks_of_thousands(scores: Collection[str]) -> set[str]:
    """Return the marks that part thousands in these scores. Beside `12,500` or `750`, `25,000` is not 25."""
    marked = (re.fullmatch(r"\D*[1-9]\d{0,2}([.,])(?!000)\d{3}\D*", score) for score in scores)
    marks = {found[1] for found in marked if found}
    return marks or ({","} if any(re.fullmatch(r"\D*\d+\D*", score) for score in scores) else set())


def without_thousands(score: str, marks: Collection[str]) -> str:
    found = re.fullmatch(r"\D*[1-9]\d{0,2}([.,])000\D*", score)
    return score.replace(found[1], "") if found and found[1] in marks else score


def read_score(text: str, stacks: bool) -> Score:
    """Return a score, or one for each game. With `stacks` it is a final stack, which may be `bust`."""
    if text.isdigit():
        return whole_number(text)
    if is_bust(text):
        if not stacks:
            raise BadInput(
                f"{quote(text)} is a final stack of 0. If all the figures are stacks, add --stacks."
            )
        return 0
    if "/" in text:
        return [whole_number(game) for game in text.split("/")]
    if (found := re.fullmatch(_FRACTION, text.strip())) and (part := float(f"0.{found[2] or 5}")):
        whole = found[1] + (found[3] or "")
        size = abs(whole_number(re.sub(r"[.,](?=\d{3})", "", whole))) + part
        return -size if re.search(r"[-(\u2212\u2013]", whole) else size
    return whole_number(text)

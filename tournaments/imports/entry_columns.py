"""What a roster says of each entry besides its name, and whether they are coming at all."""

import re
from collections.abc import Collection
from decimal import Decimal
from typing import NamedTuple

from ...domain.errors import BadInput, first_few, quote
from ...domain.names import tidy
from ...domain.tournament.entrants import BUILT_IN_BOTS
from ...infra.files.figures import whole_number
from ...infra.files.spreadsheets import Line, heading
from .applicant import Applicant
from .attendance import Attendance
from .categories import Categories
from .columns import Column
from .contents import Holds, check_no_error, decimal_number, holds, means_nobody, only_marks, yes_or_no
from .payment_columns import PaymentColumns
from .payments import Said
from .reader import Reader

_NUMBER = "(no|number|num|nr|nro|n|numero)"
_ID = (
    "((member|membership|player|person|club|card) )?id|id (de |del )?(jugador|socio)"
    f"|(member|membership|socio) {_NUMBER}|{_NUMBER} (de )?socio"
)
_STAMP = r"timestamp|(start|completion) time|submi\w+( date| at)?|marca temporal|hora de inicio"
_QUANTITY = "(ticket )?(quantity|qty)|tickets|cantidad|(number|no) of (tickets|players|seats|people)"


class Terms(NamedTuple):
    """What a roster's reader needs to know of the tournament."""

    team_size: int | None
    """None unless the entrants are teams."""
    fee: Decimal
    decimals: int
    prize_categories: Collection[str]


class EntryColumns:
    def __init__(self, reader: Reader, terms: Terms) -> None:
        self._reader = reader
        self._id = reader.one("id", self._fit_as_id)
        self._rating = reader.one("rating", _fit_as_rating)
        self._seed = reader.one(
            "seed", lambda c: _numbers_under(c, f"seed(ing)?|start {_NUMBER}|cabeza de serie")
        )
        self._table = reader.one("fixed table", lambda c: c.is_headed("(fixed|stationary) table|mesa fija"))
        self._stand_in = reader.one("stand-in", lambda c: c.is_headed("stand ?in"))
        self._bot = reader.one("bot", lambda c: c.is_headed("bot") and c.holds is not Holds.YES_OR_NO)
        self._payments = PaymentColumns(reader)
        self.attendance = Attendance(reader)
        self._categories = Categories(terms.prize_categories)
        self._category_columns = reader.every("category", self._categories.fits)
        self._rounded = False
        self._quantity = next((column for column in reader.unread if column.is_headed(_QUANTITY)), None)
        self._with_more_tickets: list[str] = []

    def _fit_as_id(self, column: Column) -> int:
        if column.is_headed("id"):
            # A form's export numbers its answers, and the next form gives those numbers to other people.
            return column.place > 0 or not any(other.is_headed(_STAMP) for other in self._reader.columns)
        by_its_sign = (
            column.is_headed("member(ship)?|socio") and column.holds is Holds.NUMBER and "#" in column.title
        )
        return 2 * (column.is_headed(_ID) or by_its_sign)

    def says_something(self, line: Line) -> bool:
        """Whether the line has anything in these columns that a form would not have filled in beforehand."""
        columns = self._rating, self._table, self._payments.column, *self._category_columns
        cells = [column.of(line) for column in columns if column]
        return any(not only_marks(cell) and yes_or_no(cell) is not False for cell in cells)

    def why_left_out(self, line: Line) -> str | None:
        """Return what the line says, if it says that they are not to be entered."""
        others = [column for column in (self._payments.column, *self._category_columns) if column]
        if why := self.attendance.why_left_out(line, others):
            return why
        bot = self._bot.of(line) if self._bot else ""
        # A file may come from anywhere, so no command in it is ever run.
        return "an outside bot" if bot and bot not in BUILT_IN_BOTS else None

    def tag(self, line: Line) -> str | None:
        return tag_in(self._id.of(line)) if self._id else None

    def applicant(self, line: Line) -> Applicant:
        """Return the line's entry, as yet with no name."""
        if self._quantity and re.fullmatch(r"[2-9]|[1-9]\d", self._quantity.of(line)):
            self._with_more_tickets.append(str(line.number))
        return Applicant(
            name="",
            members=(),
            bot=_cell(self._bot, line) or None,
            stand_in=self._is_a_stand_in(line),
            rating=self._rating_of(line),
            table=whole_number(re.sub(r"(?i)\A(table|mesa) ", "", text))
            if (text := self._fixed_table(line))
            else None,
            categories=self._categories.of(line, self._category_columns),
            seed=whole_number(text) if (text := _cell(self._seed, line)) else None,
            line=line.number,
        )

    def _fixed_table(self, line: Line) -> str:
        text = _cell(self._table, line)
        return "" if yes_or_no(text) is False else text

    def _is_a_stand_in(self, line: Line) -> bool:
        text = _cell(self._stand_in, line)
        if text and yes_or_no(text) is None:
            raise BadInput(f"{quote(text)} is neither yes nor no.")
        return bool(yes_or_no(text))

    def _rating_of(self, line: Line) -> int | None:
        text = _cell(self._rating, line)
        if not text or re.fullmatch("unrated|unr|nr|new|sin .*", heading(text)):
            return None
        is_plain = holds(text) is Holds.NUMBER and "e" not in text.lower()
        if is_plain and (exact := decimal_number(text)) is not None and exact != round(exact):
            self._rounded = True
            return round(exact)
        return whole_number(text)

    def payment(self, line: Line) -> tuple[Said, str]:
        return self._payments.of(line, self.attendance.note_columns)

    def notes(self) -> list[str]:
        notes = ["The ratings were rounded to whole numbers."] if self._rounded else []
        notes += self.attendance.notes()
        if lines := first_few(self._with_more_tickets, 5):
            notes.append(
                f"{self._quantity} is over 1 on line {lines}, but only those who are named were entered."
            )
        return notes


def tag_in(text: str) -> str | None:
    check_no_error(text)
    if only_marks(text) or means_nobody(text):
        return None
    if re.fullmatch(r"\d[.,]\d+E\+\d+", text, re.IGNORECASE):
        return str(whole_number(text))
    return tidy(re.sub(r"\A(\d+)[.,]0{1,2}\Z", r"\1", text), "id")


def _cell(column: Column | None, line: Line) -> str:
    check_no_error(text := column.of(line) if column else "")
    return "" if only_marks(text) or means_nobody(text) else text


def _fit_as_rating(column: Column) -> int:
    return _numbers_under(column, "rating|elo") + _numbers_under(column, r"(\w+ )?(rating|elo)")


def _numbers_under(column: Column, pattern: str) -> int:
    has_numbers = not column.sample or any(re.search(r"\d", cell) for cell in column.sample)
    return column.is_headed(pattern) and has_numbers

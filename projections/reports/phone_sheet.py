"""A score sheet as a phone fills it in: a field at a time, with any field open to mending (TN-78).

The phone keeps the answers, and sends them all each time. They are put to the same questions as at the
prompt, so mending an early hand works every later one out again.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from ...domain.engine.lines import PAYOUT
from ...domain.engine.scene import with_names
from ...domain.errors import BadInput, Refused
from ...domain.language import read_label, tr, tr_as, tr_later_as
from ...domain.tournament.events import ReportedHand
from ...tournaments.commands.score_reports import DraftSheet
from ...tournaments.imports.score_sheet import Column, ScoreSheet, seat_cell
from ...tournaments.imports.scores import typed_figure
from ...tournaments.imports.typed_line import DEALER, Question, TypedLine
from ...tournaments.streams import TableStream

Answers = Mapping[str, str]
"""One hand's fields as typed, by keys such as `bid` and `meld.0`."""

ENDING = "ending"
_WORDS = {
    "bidder": tr_later_as("score slip", "Bidder"),
    "bid": tr_later_as("score slip", "Bid"),
    "trump": tr_later_as("score slip", "Trump"),
    "meld": tr_later_as("score slip", "Meld"),
    "points": tr_later_as("score slip", "Points"),
    "saved": tr_later_as("score slip", "Won a trick"),
    ENDING: tr_later_as("score slip", "Ending"),
    "conceded": tr_later_as("score slip", "Conceded"),
    "folded": tr_later_as("score slip", "Folded"),
    "thrown-in": tr_later_as("score slip", "Thrown in"),
    "renege": tr_later_as("score slip", "Renege"),
    "offender": tr_later_as("score slip", "Who reneged"),
    "yes": tr_later_as("score slip", "Yes"),
    "no": tr_later_as("score slip", "No"),
}


class Field(Struct, frozen=True):
    key: str
    label: str
    whose: str | None
    shown: str


class Line(Struct, frozen=True):
    number: int
    fields: tuple[Field, ...]
    paid: tuple[int, ...]
    """By side."""


class Asking(Struct, frozen=True):
    """The field that is to be filled in next."""

    hand: int
    field: Field
    earlier: tuple[Field, ...]
    """What this hand has so far."""
    choices: tuple[tuple[str, str], ...]
    """Each answer with its label. A field with none takes a figure, or a word."""
    endings: tuple[tuple[str, str], ...]
    """The ways in which the hand could have ended here."""
    is_a_figure: bool
    may_be_negative: bool
    usual: str
    note: str
    typed: str
    refusal: str | None


class Sheet(Struct, frozen=True):
    lines: tuple[Line, ...]
    totals: tuple[int, ...]
    games_won: tuple[int, ...]
    finished: bool
    records: tuple[dict[str, Any], ...]
    """Its whole hands, as `report` takes them."""
    answers: tuple[Answers, ...]
    asking: Asking | None = None


class PhoneSheet:
    """Works out one sheet of a table."""

    def __init__(self, columns: ScoreSheet, stream: TableStream) -> None:
        self._columns, self._game, self._draft = columns, columns.game, DraftSheet(stream)
        self._scoring = self._game.scoring(self._draft.table.options)
        self._fields: list[tuple[Field, ...]] = []

    def as_reported(self, hands: Sequence[ReportedHand]) -> Sheet:
        answers = [self._answers_for(hand) for hand in hands]
        for hand, its in zip(hands, answers, strict=True):
            self._draft.count(hand)
            given = ((_column(key), text) for key, text in its.items() if text)
            self._fields.append(tuple(self._field(*each) for each in given if each[0].key in self._told))
        return self._sheet(answers, None)

    def as_typed(self, hands: Sequence[Answers], mending: tuple[int, str] | None) -> Sheet:
        """Go as far as the first field that is missing, wrong, or the hand and key that are for `mending`."""
        for number, answers in enumerate(hands, start=1):
            if self._draft.table.closed:
                break
            if asking := self._take(answers, mending[1] if mending and mending[0] == number else None):
                return self._sheet(hands, asking)
        return self._sheet(hands, None)

    @property
    def _told(self) -> set[str]:
        """The fields that say what happened in a hand, beyond what it paid."""
        return {*self._game.line_columns, *([DEALER.key] if self._game.dealer_banks else [])}

    def _take(self, answers: Answers, mending: str | None) -> Asking | None:
        """Count a hand, or else return what is still to be asked of it."""
        draft, names = self._draft, self._columns.seat_names
        line = TypedLine(self._columns, draft.stream, draft.table, as_written=False)
        taken: list[tuple[Question, Field]] = []
        try:
            while question := line.question():
                key, ending = _key(question.column), answers.get(ENDING, "")
                if key == mending:
                    return self._asking(line, question, taken, answers)
                if key in answers:
                    self._answer(line, question, answers[key])
                    column = question.column
                elif ending in line.shortcuts():
                    line.answer(question, ending)
                    column = Column(ENDING)
                else:
                    return self._asking(line, question, taken, answers)
                taken.append((question, self._field(column, line.cells.get(column, ""))))
            draft.add(self._columns.record(line.cells, draft.table), names)
        except (BadInput, Refused) as refusal:
            if question is None:
                if not taken:
                    raise
                # The line is wrong as a whole, so its last field is asked again.
                question, _ = taken.pop()
                line.back()
            return self._asking(line, question, taken, answers, with_names(str(refusal), names))
        self._fields.append(tuple(field for _, field in taken))
        return None

    def _kind(self, column: Column) -> str:
        return "seat" if column == DEALER else self._game.line_columns.get(column.key, "numbers")

    def _answer(self, line: TypedLine, question: Question, typed: str) -> None:
        if not typed.strip() and question.ask.required:
            raise BadInput(tr("This cannot be left blank."))
        is_a_figure = typed.strip() and self._kind(question.column) in ("number", "numbers")
        line.answer(question, str(typed_figure(typed)) if is_a_figure else typed)

    def _asking(
        self,
        line: TypedLine,
        question: Question,
        taken: Sequence[tuple[Question, Field]],
        answers: Answers,
        refusal: str | None = None,
    ) -> Asking:
        column, ask, kind = question.column, question.ask, self._kind(question.column)
        words = [*map(seat_cell, line.seats_for(column))] if kind == "seat" else [*ask.choices]
        words += [""] if words and not ask.required and ask.usual is None else []
        least = self._scoring.least
        return Asking(
            hand=line.line,
            field=self._field(column, ""),
            earlier=tuple(field for _, field in taken),
            choices=tuple((word, self._shown(word)) for word in words),
            endings=tuple((word, self._shown(word)) for word in line.shortcuts()),
            is_a_figure=kind in ("number", "numbers"),
            may_be_negative=column.key == PAYOUT and (least is None or least < 0),
            usual="" if ask.usual is None else str(ask.usual),
            note="" if words else ask.note,
            typed=answers.get(_key(column), ""),
            refusal=refusal and refusal[0].upper() + refusal[1:],
        )

    def _field(self, column: Column, text: str) -> Field:
        if column == DEALER:
            label = (
                tr_as("score slip", "Banker") if self._game.dealer_banks else tr_as("score slip", "Dealer")
            )
        elif column.key == PAYOUT:
            label = (
                tr_as("score slip", "Won or lost") if self._scoring.chips else tr_as("score slip", "Scored")
            )
        else:
            label = self._shown(column.key)
        whose = None if column.side is None else self._columns.side_names[column.side]
        return Field(_key(column), label, whose, self._shown(text))

    def _shown(self, text: str) -> str:
        names = self._columns.seat_names
        for seat, name in enumerate(names, start=1):
            if text == seat_cell(seat):
                return name if names.count(name) == 1 else tr("{name}, seat {seat}", name=name, seat=seat)
        if not text:
            return tr_as("score slip", "None")
        return tr_as("score slip", _WORDS[text]) if text in _WORDS else read_label(text).capitalize()

    def _answers_for(self, hand: ReportedHand) -> Answers:
        """Return the answers that would give a reported hand, for somebody who would mend it."""
        answers = {DEALER.key: seat_cell(hand.dealer)}
        was_played_out = hand.summary.get(ENDING, "played") == "played"
        for key, kind in self._game.line_columns.items():
            value = hand.summary.get(key)
            if key == ENDING and was_played_out:
                continue
            if isinstance(value, list):
                answers |= {_key(Column(key, side)): _as_typed(each) for side, each in enumerate(value)}
            elif value is not None:
                answers[key] = seat_cell(value) if kind == "seat" else str(value)
            elif kind == "word" and was_played_out:
                answers[key] = ""
        for side, seats in enumerate(self._columns.sides if hand.written else ()):
            answers[_key(Column(PAYOUT, side))] = str((hand.written or ())[seats[0] - 1])
        return answers

    def _sheet(self, answers: Sequence[Answers], asking: Asking | None) -> Sheet:
        draft, sides = self._draft, self._columns.sides
        standing = draft.table.result or draft.table.standing()
        return Sheet(
            lines=tuple(
                Line(number, fields, tuple(paid[seats[0] - 1] for seats in sides))
                for number, (fields, paid) in enumerate(zip(self._fields, draft.paid, strict=True), start=1)
            ),
            totals=standing.scores or (),
            games_won=standing.games_won if self._scoring.games_to_win > 1 else (),
            finished=draft.table.closed,
            records=tuple(
                {"dealer": hand.dealer, "summary": hand.summary}
                | ({"payouts": hand.written} if hand.written else {})
                for hand in draft.hands
            ),
            answers=tuple(answers),
            asking=asking,
        )


def _key(column: Column) -> str:
    return column.key if column.side is None else f"{column.key}.{column.side}"


def _column(key: str) -> Column:
    name, dot, side = key.partition(".")
    return Column(name, int(side) if dot else None)


def _as_typed(value: object) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)

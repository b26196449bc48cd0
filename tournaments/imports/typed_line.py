"""One line of a score sheet, asked for a field at a time. Each answer is checked as it comes."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ...domain.engine.deal import NO_CARDS
from ...domain.engine.events import Seat
from ...domain.engine.game import AnyHand
from ...domain.engine.lines import PAYOUT, Ask
from ...domain.engine.referee import judge
from ...domain.engine.scene import with_names
from ...domain.errors import BadInput, Refused, listed
from ...domain.table.real_cards import RealTable
from ...infra.files.figures import whole_number
from ..commands.recording import read_at
from ..streams import TableStream
from .score_sheet import Column, ScoreSheet, seat_cell

DEALER = Column("dealer")
Cells = Mapping[Column, str]


class Question(NamedTuple):
    column: Column
    label: str
    ask: Ask


class TypedLine:
    """The next hand of a table with real cards. Nothing is stored until `cells` is recorded."""

    def __init__(self, sheet: ScoreSheet, stream: TableStream, table: RealTable, as_written: bool) -> None:
        self._sheet, self._stream, self._table, self._as_written = sheet, stream, table, as_written
        self._game, self._scoring = sheet.game, sheet.game.scoring(table.options)
        self.hand, self.line = table.started.hand + 1, table.next_line
        self._answers: dict[Column, str] = {}
        """In the order given. A field that was left blank holds its usual answer, or nothing."""
        self._left_blank: set[Column] = set()

    @property
    def cells(self) -> dict[Column, str]:
        # With its number, the line is refused if someone else has recorded that hand meanwhile.
        return {Column("hand"): str(self.line), **_filled(self._answers)}

    @property
    def is_blank(self) -> bool:
        return self._answers.keys() - {DEALER} <= self._left_blank

    @property
    def dealt_by(self) -> str | None:
        """Who deals or banks, in words, unless that is still to be asked or is the house."""
        if self._game.against_house or len(self._possible_dealers) > 1:
            return None
        name = self._sheet.seat_names[self._dealer({}) - 1]
        return f"{name} {'banks' if self._game.dealer_banks else 'deals'}"

    def question(self) -> Question | None:
        """Return the next thing to ask, or None once the line is whole."""
        question = self._next(self._answers)
        if question and self._game.line_columns.get(question.column.key) == "seat":
            names = tuple(name for name in self._sheet.seat_names if self._allows({question.column: name}))
            return question._replace(ask=replace(question.ask, choices=names))
        return question

    def seats_for(self, column: Column) -> list[Seat]:
        """Return the seats that a field such as the dealer or the bidder could take."""
        return [seat for seat in range(1, self._table.seats + 1) if self._allows({column: seat_cell(seat)})]

    def shortcuts(self) -> list[str]:
        """Return the words, such as `conceded`, with which the line could end here.

        All that is then left to ask is what the ending itself calls for, such as who reneged.
        """
        keys = [*self._game.line_columns, PAYOUT]
        return [
            word
            for column, word in self._words_for_any_time()
            if self._allows({column: word})
            and (
                (due := self._next({**self._answers, column: word})) is None
                or due.column.key in keys[keys.index(column.key) + 1 :]
            )
        ]

    def answer(self, question: Question, typed: str) -> None:
        """Take the answer to a question. Raises `BadInput` or `Refused`, and then the line is as it was."""
        column, ask, typed = question.column, question.ask, typed.strip()
        if not typed and ask.required:
            choices = f": type {listed(ask.choices, 'or')}" if ask.choices else ""
            raise BadInput(f"This cannot be left blank{choices}.")
        if not typed:
            self._take(column, "" if ask.usual is None else str(ask.usual))
            self._left_blank.add(column)
            return
        try:
            self._take(column, _in_full(typed, ask.choices))
        except BadInput:
            # The field has first claim, since a player's name may begin like one of these words.
            start = "-".join(typed.lower().split())
            meant = [
                (its, word)
                for its, word in self._words_for_any_time()
                if word.startswith(start) or start == f"{word}d"
            ]
            if len(meant) != 1 or len(start) < 3:
                raise
            self._take(*meant[0])

    def back(self) -> bool:
        """Forget the last answer. Return False if there is none."""
        if not self._answers:
            return False
        self._left_blank.discard(self._answers.popitem()[0])
        return True

    def _take(self, column: Column, text: str) -> None:
        try:
            self._check({**self._answers, column: text})
        except (BadInput, Refused) as error:
            error.reword(lambda said: with_names(said, self._sheet.seat_names).removeprefix("summary."))
            raise
        self._answers[column] = text

    def _allows(self, more: Cells) -> bool:
        try:
            self._check({**self._answers, **more})
        except (BadInput, Refused):
            return False
        return True

    def _check(self, answers: Cells) -> None:
        cells = _filled(answers)
        if (dealer := self._dealer(answers)) not in self._possible_dealers:
            raise Refused(f"It cannot be seat {dealer}'s turn")
        by_side = [cells.get(Column(PAYOUT, side)) for side in range(len(self._sheet.sides))]
        figures = [None if text is None else whole_number(text) for text in by_side]
        written = [figures[seat % len(figures)] for seat in range(self._table.seats)]
        self._unplayed(answers).check_line_so_far(self._sheet.summary(cells), written)

    @property
    def _possible_dealers(self) -> list[Seat]:
        return [seat for seat in range(1, self._table.seats + 1) if self._table.may_deal(seat)]

    def _dealer(self, answers: Cells) -> Seat:
        return self._sheet.dealer(answers, self._table)

    def _unplayed(self, answers: Cells) -> AnyHand:
        return self._game.hand(replace(self._table.match.next_hand(), dealer=self._dealer(answers)), NO_CARDS)

    def _words_for_any_time(self) -> Iterator[tuple[Column, str]]:
        hand, summary = self._unplayed(self._answers), self._sheet.summary(_filled(self._answers))
        for key in self._game.line_columns.keys() - summary.keys():
            if (ask := hand.line_asks(summary, key, None)) and ask.at_any_time:
                yield from ((Column(key), word) for word in ask.choices)

    def _next(self, answers: Cells) -> Question | None:
        if DEALER not in answers and self.dealt_by is None and not self._game.against_house:
            names = self._sheet.seat_names
            choices = tuple(names[seat - 1] for seat in self._possible_dealers)
            label = "banker" if self._game.dealer_banks else "dealer"
            return Question(DEALER, label, Ask(choices, usual=names[self._dealer({}) - 1]))
        hand, summary = self._unplayed(answers), self._sheet.summary(_filled(answers))
        for key, kind in self._game.line_columns.items():
            for side in range(len(self._sheet.sides)) if kind in ("numbers", "truths") else [None]:
                ask = None if Column(key, side) in answers else hand.line_asks(summary, key, side)
                if ask and not ask.at_any_time:
                    label = key if side is None else f"{self._sheet.side_names[side]} {key}"
                    return Question(Column(key, side), label, ask)
        return self._next_payout(answers, hand)

    def _next_payout(self, answers: Cells, hand: AnyHand) -> Question | None:
        by_the_rules = self._paid_by_the_rules(answers)
        if by_the_rules and not self._as_written:
            return None
        summary, sides = self._sheet.summary(_filled(answers)), range(len(self._sheet.sides))
        asks = {side: ask for side in sides if (ask := hand.line_asks(summary, PAYOUT, side))}
        due = [side for side in asks if Column(PAYOUT, side) not in answers]
        if not due:
            return None
        # The banker's figure is what the punters' leave, so it comes last.
        side = min(due, key=lambda side: self._game.dealer_banks and hand.dealer in self._sheet.sides[side])
        usual = by_the_rules[side] if by_the_rules else 0
        if self._scoring.zero_sum and len(due) == 1:
            usual = -sum(whole_number(text) for column, text in answers.items() if column.key == PAYOUT)
        label = f"{self._sheet.side_names[side]} {'won or lost' if self._scoring.chips else 'scored'}"
        return Question(Column(PAYOUT, side), label, replace(asks[side], usual=usual))

    def _paid_by_the_rules(self, answers: Cells) -> tuple[int, ...] | None:
        """Return the payouts by seat, if the game can work them out from the line's other fields."""
        cells = {column: text for column, text in _filled(answers).items() if column.key != PAYOUT}
        try:
            record, _ = read_at(self._stream, self._sheet.record(cells, self._table))
            return judge(record).payouts
        except (BadInput, Refused):
            return None


def _filled(answers: Cells) -> dict[Column, str]:
    return {column: text for column, text in answers.items() if text}


def _in_full(typed: str, choices: Sequence[str]) -> str:
    """Return the one choice that begins with what was typed. Anything else is for the game to read."""
    meant = [choice for choice in choices if choice.casefold().startswith(typed.casefold())]
    return meant[0] if len(meant) == 1 else typed

"""Results, typed or loaded from a spreadsheet."""

from collections.abc import Mapping, Sequence
from typing import cast

from msgspec.structs import replace

from ..domain.address import read_address
from ..domain.errors import BadInput
from ..projections import shapes
from ..projections.history.payments import payments_at
from ..tournaments.commands import results
from ..tournaments.commands.desk import Desk
from ..tournaments.commands.doubts import settle_doubts
from ..tournaments.commands.slips import Named, Score, Slip
from ..tournaments.imports.source import GivenColumns, source_of
from .flags import command
from .loading import Loading
from .opened import File, read_choice


class Results(Loading):
    @command(place="places")
    def result(
        self,
        table: str,
        scores: Named[Score] | Sequence[Score] = (),
        *,
        places: Named[int] = (),
        forfeit: Sequence[str] = (),
        on_time: bool = False,
        stacks: bool = False,
        sure: bool = False,
        strict: bool = False,
        file: File | None = None,
        column: GivenColumns = (),
        sheet: str | None = None,
        dry_run: bool = False,
        correct: bool = False,
        reason: str | None = None,
        keep: bool = False,
        replay: bool = False,
    ) -> shapes.Decided:
        """Enter or correct a table's result.

        `scores` are by name, or a list in the order of the table's `sides`. With `stacks` they are final
        stacks, and not gains. A score that the match could hardly give is recorded with a note; `sure`
        leaves out the note, and `strict` refuses the score unless you are `sure` (TN-67).

        To load a spreadsheet of results, give it as `file`, and name the tournament or the round as `table`.
        `column={"score": "Total"}` and `sheet` settle how it is read. A `dry_run` stores nothing.
        It gives the `changes` to the standings, the bracket and the prizes, as a correction does.
        """
        if correct != bool(reason):
            raise BadInput("A correction needs both --correct and --reason (TN-33).")
        if file and (scores or places or forfeit):
            raise BadInput("Give a file of results, or one table's, not both.")
        where, choice = read_address(table), read_choice(keep, replay)
        if source := source_of(file, column, sheet):
            return self._load_results(table, source, reason, choice, stacks, sure, strict, dry_run)
        named, in_order = with_and_without_names(scores)
        forfeits = [forfeit] if isinstance(forfeit, str) else forfeit
        slip = Slip(named, places, forfeits, on_time, in_order, stacks)
        payments: tuple[shapes.Transfer, ...] = ()

        def work(desk: Desk) -> None:
            nonlocal payments
            desk.seated.append(fixture := desk.tournament.fixture_at(where))
            results.enter_result(desk, fixture, slip, reason, choice)
            settle_doubts(desk, sure, strict)
            # The result may have gone to a new sitting of the table.
            payments = payments_at(desk.tournament, next((f for f in desk.seated if not f.struck), fixture))

        receipt = self._deciding(table, work, dry_run, amends=correct)
        return replace(receipt, payments=payments)


def with_and_without_names(scores: Named[Score] | Sequence[Score]) -> tuple[Named[Score], Sequence[Score]]:
    if isinstance(scores, Mapping) or all(map(_has_a_name, scores)):
        return cast(Named[Score], scores), ()
    if any(map(_has_a_name, scores)):
        raise BadInput("Give every score with its name, or every score alone in the printed order.")
    return (), cast(Sequence[Score], scores)


def _has_a_name(score: object) -> bool:
    return isinstance(score, tuple) and any(isinstance(part, str) for part in score)

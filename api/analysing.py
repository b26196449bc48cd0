"""Did it matter? Analysing stored hands, and records that need no store."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from msgspec import Struct

from ..domain.address import read_address
from ..domain.engine.referee import Verdict
from ..domain.errors import BadInput, InvalidRecord, Refused
from ..infra.files.documents import read_documents
from ..tournaments.analysis.answers import Comparison, HandMarks, TableMarks
from ..tournaments.analysis.budget import check_seconds
from ..tournaments.analysis.review.answers import Review
from ..tournaments.analysis.solver import SECONDS
from ..tournaments.proof.refereeing import Invalid
from .flags import command
from .opened import File, Report, silent
from .table_proofs import TableProofs


class Skipped(Struct, frozen=True):
    """The answer for a valid record that cannot be analysed, in a file of JSON lines."""

    skipped: str
    line: int


OfARecord = Comparison | HandMarks | Verdict
OfALine = OfARecord | Invalid | Skipped


class Analysing(TableProofs):
    @command()
    def analyse(
        self,
        address: File,
        *,
        move: int | None = None,
        seconds: float = SECONDS,
        playouts: int | None = None,
        seed: int | str | None = None,
        player: str | None = None,
        workers: int = 1,
        lines: bool = True,
        report: Report = silent,
    ) -> Comparison | HandMarks | TableMarks | Review:
        """Mark the moves that changed the result of a hand, or of a table's; or compare those at one `move`.

        A tournament or a round gets a review of play, for all or for one `player`, in `workers` processes.
        Each hand may take `seconds`. A `Path` is a place in a proof or a bundle. It shows every card.
        Without `lines`, marks come sooner and have no `outcome`.
        """
        from ..projections.history.analysing import analyse_stored
        from ..projections.history.reviewing import review_play
        from ..tournaments.analysis.sampling import read_sampling

        check_seconds(seconds)
        club, address = self._holding(address)
        where = read_address(address)
        if where.table is None and move is None:
            if playouts is not None or seed is not None:
                raise BadInput("--playouts and --seed go with a hand or a table. A review sets its own.")
            return review_play(club._log, where, player, seconds, workers, report)
        if where.table is not None and (player is not None or workers != 1):
            raise BadInput("--player and --workers go with a tournament or a round, such as cup or cup/r1.")
        return analyse_stored(club._log, where, move, seconds, read_sampling(playouts, seed, lines), report)


@command()
def analyse(
    record: Mapping[str, object] | File,
    *,
    move: int | None = None,
    seconds: float = SECONDS,
    playouts: int | None = None,
    seed: int | str | None = None,
) -> OfARecord | list[OfALine]:
    """Analyse a hand record or a position, or each one in a file. An illegal record gets its verdict."""
    from ..tournaments.analysis.records import analyse_written
    from ..tournaments.analysis.sampling import read_sampling

    check_seconds(seconds)
    if isinstance(record, Mapping):
        return analyse_written(record, move, seconds, read_sampling(playouts, seed))
    return [answer for _, answer in analyse_file(Path(record), move, seconds, playouts, seed)]


def analyse_file(
    path: Path,
    move: int | None,
    seconds: float,
    playouts: int | None,
    seed: int | str | None,
    lines: bool = True,
) -> Iterator[tuple[int | None, OfALine]]:
    """Yield each record's line number and answer. A file that is one record has no line, and may raise."""
    from ..tournaments.analysis.records import analyse_written
    from ..tournaments.analysis.sampling import read_sampling

    check_seconds(seconds)
    sampling = read_sampling(playouts, seed, lines)
    for line, written in read_documents(path):
        try:
            yield line, analyse_written(written, move, seconds, sampling)
        except BadInput as error:
            if line is None:
                raise InvalidRecord(f"{path}, {error}".replace(", it is", " is", 1)) from None
            yield line, Invalid(str(error), line)
        except Refused as error:
            if line is None:
                raise
            yield line, Skipped(str(error), line)

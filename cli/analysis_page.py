"""`analyse --html`: one hand's analysis, saved as a page of the replay viewer."""

from collections.abc import Mapping
from itertools import islice
from pathlib import Path

from ..domain.address import read_address
from ..domain.engine.record import read_record
from ..domain.engine.referee import Verdict
from ..domain.errors import BadInput, InvalidRecord, Refused
from ..infra.files.documents import read_documents
from ..infra.plugins import find_game
from ..infra.store.codec import Damaged
from ..projections.history.turning_points import analyse_with_any_slip
from ..tournaments.analysis.answers import Comparison, HandMarks
from ..tournaments.analysis.budget import check_seconds
from ..tournaments.analysis.sampling import Sampling
from ..web.pages.analysis import record_page, stored_page
from .log_files import subject_of
from .session import Session

Drawn = tuple[Comparison | HandMarks, str]


def write_analysis(
    session: Session,
    what: str | Path,
    move: int | None,
    seconds: float,
    sampling: Sampling,
    file: Path,
    force: bool,
) -> None:
    """Write the page for the hand at an address, or for the record in a `Path`."""
    check_seconds(seconds)
    if isinstance(what, Path):
        found, page = _of_a_record(what, move, seconds, sampling)
    else:
        found, page = _of_a_hand(session, what, move, seconds, sampling)
    session.write_page(file, page, force, private=True)
    if session.json:
        session.out.json(found)


def _of_a_hand(session: Session, typed: str, move: int | None, seconds: float, sampling: Sampling) -> Drawn:
    subject = subject_of(session, typed)
    if read_address(subject.address).hand is None:
        raise BadInput("--html shows one hand, such as cup/r1/t1/h1. Without it, analyse lists the hands.")
    try:
        found = session.club.analyse(
            subject.address, move=move, seconds=seconds, playouts=sampling.playouts, seed=sampling.seed
        )
    except Damaged as damage:
        raise Refused(str(damage)) from None
    assert isinstance(found, Comparison | HandMarks)
    session.out.notes(subject.notes)
    return found, stored_page(session.club, found, seconds, sampling)


def _of_a_record(file: Path, move: int | None, seconds: float, sampling: Sampling) -> Drawn:
    documents = [written for _, written in islice(read_documents(file), 2)]
    if len(documents) != 1:
        raise BadInput(f"--html shows one hand, so {file} must hold just one record.")
    [written] = documents
    if isinstance(written, Mapping) and "deal" not in written:
        raise BadInput(f"--html replays a hand from its deal, and {file} has none. Leave --html out.")
    try:
        found = analyse_with_any_slip(written, move, seconds, sampling)
    except InvalidRecord as error:
        raise InvalidRecord(f"{file}, {error}") from None
    if isinstance(found, Verdict):
        raise Refused(f"Move {found.move} is illegal, so no later move can be compared: {found.reason}")
    return found, record_page(read_record(written, find_game), found, seconds, sampling, file.name)

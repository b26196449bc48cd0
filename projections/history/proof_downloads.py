"""When a player may have their table's proof."""

from ...domain.language import tr
from ...domain.tournament.rounds import Fixture
from ...domain.tournament.tournament import Tournament
from .proofs import why_no_proof


def why_no_download(tournament: Tournament, fixture: Fixture) -> str | None:
    """Return why those who sat at a table cannot have its proof yet, or None if they can."""
    if tournament.settings.hold_proofs and not tournament.is_over:
        return tr("The director is holding proofs until the tournament has finished")
    return why_no_proof(tournament, fixture)

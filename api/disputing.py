"""Disputes and rulings."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..domain.address import read_address
from ..domain.errors import BadInput
from ..domain.tournament.events import RulingKind
from ..infra.files.documents import read_document
from ..projections import shapes
from ..projections.history.disputes import dispute_rows
from ..tournaments.commands import disputes
from ..tournaments.commands.slips import Named
from .flags import command
from .opened import File, Opened, cup_alone, read_choice


class Disputing(Opened):
    @command()
    def dispute(
        self, address: str, for_: str, reason: str, *, record: Mapping[str, Any] | File | None = None
    ) -> shapes.Disputed:
        """Open a dispute on a hand or a table, perhaps with one hand record as evidence."""
        evidence = read_document(Path(record)) if isinstance(record, str | Path) else record
        _, receipt, number = self._do(
            address, lambda desk: disputes.open_dispute(desk, read_address(address), for_, reason, evidence)
        )
        return shapes.Disputed(receipt.address, receipt.head, receipt.notes, number)

    @command()
    def disputes(self, cup: str) -> list[shapes.DisputeRow]:
        """Return a tournament's disputes, each with its ruling if it has one."""
        tournament, _ = self._at(cup_alone(cup))
        return dispute_rows(self._log, tournament)

    @command(place="places")
    def ruling(
        self,
        cup: str,
        dispute: int,
        reason: str,
        *,
        dismiss: bool = False,
        void: bool = False,
        adjust: Named[int] = (),
        customary: bool = False,
        forfeit: str | None = None,
        places: Named[int] = (),
        play_again: bool = False,
        keep: bool = False,
        replay: bool = False,
        dry_run: bool = False,
    ) -> shapes.Decided:
        """Decide a dispute in one of five ways, and return what that `changes`.

        `customary` is the adjustment that leaves the hand at the penalty which the referee worked out.
        `places` or `play_again` settle a match left with no winner. A `dry_run` stores nothing.
        """
        if customary and (adjust or play_again):
            other = "--adjust" if adjust else "--play-again"
            raise BadInput(f"--customary pays the hand by the referee's own amounts, so leave out {other}.")
        ways: dict[RulingKind, object] = {
            "dismiss": dismiss,
            "void": void,
            "adjust": adjust or customary,
            "forfeit": forfeit,
        }
        kinds = [kind for kind, chosen in ways.items() if chosen] or (["adjust"] if places else [])
        if len(kinds) != 1 or (dismiss and (places or play_again)):
            raise BadInput(
                "A ruling is one of --dismiss, --void, --adjust NAME=AMOUNT, --customary and --forfeit NAME."
            )
        decision = disputes.Decision(
            kinds[0], reason, adjust, forfeit, places, play_again, read_choice(keep, replay), customary
        )
        return self._deciding(
            cup_alone(cup), lambda desk: disputes.rule(desk, dispute, decision), dry_run, amends=True
        )

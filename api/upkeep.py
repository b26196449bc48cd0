"""The care of the store: its read models and its backups."""

from pathlib import Path

from .opened import File, Opened, Report, silent


class Upkeep(Opened):
    def rebuild(self, *, report: Report = silent) -> int:
        """Drop the read models and make them again. Gives the position that they reach."""
        self._models.rebuild(report)
        return self.position()

    def backup(self, file: File) -> None:
        """Copy the store, as it stands at one moment, to a new SQLite file. Others may go on writing."""
        self._log.back_up(Path(file))

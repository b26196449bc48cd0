"""The program that `workbooks.py` runs: a workbook on standard input, and its cells as JSON on output.

Its arguments are the most rows and the most columns to give of each worksheet. It imports nothing of
croupier's, so that it starts quickly.
"""

import io
import json
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from python_calamine import CalamineSheet, PasswordError, SheetVisibleEnum, load_workbook

MOST_MEMORY = 512 * 2**20


def _limit_memory() -> None:
    if sys.platform != "win32":
        import resource

        for kind, limit in (resource.RLIMIT_CORE, 0), (resource.RLIMIT_DATA, MOST_MEMORY):
            # The system refuses if the user's own limit is lower already.
            with suppress(ValueError):
                resource.setrlimit(kind, (limit, limit))


def _cell_text(value: object) -> str:
    if isinstance(value, float):
        # Six places, so that the number 1.125 is never read as 1125.
        return str(int(value)) if value.is_integer() else f"{value:.6f}"
    return str(value)


def _filled_rows(worksheet: CalamineSheet, most_columns: int) -> Iterator[tuple[int, list[str]]]:
    if worksheet.start is None:
        return
    for number, row in enumerate(worksheet.iter_rows(), start=1):
        cells = row[:most_columns]
        if cells.count("") < len(cells):
            yield number, [_cell_text(value) for value in cells]


def _read(data: bytes, most_rows: int, most_columns: int) -> object:
    """Return each visible worksheet's numbered rows by its name, or a sentence on why they cannot be read."""
    try:
        workbook = load_workbook(io.BytesIO(data))
        names = [each.name for each in workbook.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
        return {
            name: list(islice(_filled_rows(workbook.get_sheet_by_name(name), most_columns), most_rows))
            for name in names
        }
    except PasswordError:
        return "it is locked with a password"
    except MemoryError:
        raise
    except BaseException as error:  # Some damage makes calamine panic, and a panic is not an `Exception`.
        return str(error)


if __name__ == "__main__":
    _limit_memory()
    try:
        print(json.dumps(_read(sys.stdin.buffer.read(), *map(int, sys.argv[1:]))))
    except MemoryError:
        os.abort()  # As calamine does when it runs out.

"""Finding every precondition in the judge's source, and watching which of them refuse."""

import ast
import sys
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

from croupier.domain.errors import Refused
from croupier.tournaments import rules
from croupier.tournaments.proof import tournament_check

_RULES = Path(rules.__file__).parent
_SOURCES = (
    *sorted((_RULES / "checks").glob("*.py")),
    *(_RULES / f"{name}.py" for name in ("judge", "finishing", "typed_results")),
    Path(tournament_check.__file__),
)
_HELPERS = {"require", "require_company"}
_REFUSALS = {*_HELPERS, "Refused", "BadCompany"}


def _preconditions():
    """Return a description of each, by its file and by each line that it covers."""
    found = {}
    for path in _SOURCES:
        functions = (
            n for n in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(n, ast.FunctionDef)
        )
        for function in (each for each in functions if each.name not in _HELPERS):
            for call in ast.walk(function):
                if isinstance(call, ast.Call) and getattr(call.func, "id", None) in _REFUSALS:
                    name = f"{path.name}:{call.lineno} {ast.unparse(call)}"
                    found |= {(str(path), line): name for line in range(call.lineno, call.end_lineno + 1)}
    return found


@contextmanager
def watching_preconditions():
    """Yield the set of the preconditions that have not yet refused anything."""
    at_line, make = _preconditions(), Refused.__init__
    unseen = set(at_line.values())

    def noting(refusal, *arguments):
        frame = sys._getframe(1)
        while frame.f_code.co_name in {*_HELPERS, "__init__"}:
            frame = frame.f_back
        unseen.discard(at_line.get((frame.f_code.co_filename, frame.f_lineno)))
        make(refusal, *arguments)

    with mock.patch.object(Refused, "__init__", noting):
        yield unseen

"""What every command shares: the store, the output, the common options and the handling of errors."""

import inspect
import os
import re
import shlex
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple, TypeVar

import typer
from typer.core import TyperCommand

from ..domain.language import tr_as
from .output import Output, safe
from .stopping import Stopping

if TYPE_CHECKING:
    from ..api.backstage import Backstage
    from ..api.front_desk import FrontDesk
    from ..api.office import Office
    from ..domain.errors import CroupierError
    from ..projections.shapes import Receipt

F = TypeVar("F", bound=Callable[..., None])
Part = TypeVar("Part", bound="FrontDesk")

SECTIONS = RUNNING, DOOR, DESK, PLAYING, READING, PROOF = (
    "Running a tournament",
    "The door and the cash box",
    "At the desk",
    "Playing",
    "Reading it",
    "Disputes and proof",
)
USUAL_STORE = "croupier.db"

Db = Annotated[
    str | None,
    typer.Option("--db", metavar="PATH_OR_URL", help="The store. Else $CROUPIER_DB, else croupier.db."),
]
Verbose = Annotated[
    int,
    typer.Option(
        "-v",
        "--verbose",
        count=True,
        show_default=False,
        metavar="",
        help="Log to standard error; -vv for more.",
    ),
]
LogJson = Annotated[bool, typer.Option("--log-json", help="Log as JSON lines.")]
_Json = Annotated[bool, typer.Option("--json", help="Print JSON alone.")]
_By = Annotated[
    str | None, typer.Option("--by", metavar="NAME", help="Who gives the command. Else the login name.")
]


def program() -> str:
    """How croupier was started, so that a suggested command can be pasted."""
    return os.environ.get("CROUPIER_PROGRAM") or (
        "python -m croupier" if Path(sys.argv[0]).name == "__main__.py" else "croupier"
    )


def pasteable(word: str) -> str:
    if re.fullmatch(r"[\w@%+=:,./-]+", word):
        return word
    return f'"{word}"' if os.name == "nt" else shlex.quote(word)


class Session:
    def __init__(self, db: str | None, by: str | None, as_json: bool, verbose: int, log_json: bool) -> None:
        self.db, self.by, self.json, self.verbose, self.log_json = db, by, as_json, verbose, log_json
        self.creates = False
        self.out = Output()
        self._opened: list[FrontDesk] = []

    @property
    def store(self) -> str:
        return self.db or os.environ.get("CROUPIER_DB") or USUAL_STORE

    @property
    def club(self) -> "Backstage":
        from ..api.backstage import Backstage

        return self._at_least(Backstage)

    @property
    def office(self) -> "Office":
        from ..api.office import Office

        return self._at_least(Office)

    @property
    def front_desk(self) -> "FrontDesk":
        from ..api.front_desk import FrontDesk

        return self._at_least(FrontDesk)

    def _at_least(self, part: type[Part]) -> Part:
        """Return that part of the club, or a larger one that is open. A smaller part is quicker to load."""
        for opened in reversed(self._opened):
            if isinstance(opened, part):
                return opened
        self.turn_to(opened := part(self.store, create=self.creates, by=self.by, at_a_terminal=True))
        return opened

    def turn_to(self, opened: "FrontDesk") -> None:
        """Use this club, or part of one, from now on, and close it with the session."""
        self._opened.append(opened)

    def close(self) -> None:
        with ExitStack() as closing:
            for opened in self._opened:
                closing.callback(opened.close)

    @property
    def can_ask(self) -> bool:
        """Whether a person is there to read a question and answer it."""
        return not self.json and all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))

    def suggest(self, *words: str, label: str | None = None) -> None:
        """The last line of the output: a command that is ready to paste."""
        from ..infra.store.redaction import without_secrets

        store = ["--db", without_secrets(self.db)] if self.db else []
        self.out.say(
            (f"{label or tr_as('command', 'Next')}: ", "dim"),
            (f"{program()} {' '.join(map(pasteable, (*words, *store)))}", "cyan"),
        )

    def done(self, receipt: "Receipt", *said: str) -> None:
        """Report a command that wrote."""
        if self.json:
            return self.out.json(receipt)
        for text in said:
            self.out.say(text)
        self.out.notes(receipt.notes)
        return self.suggest_next(receipt.address)

    def suggest_next(self, address: str) -> None:
        for words in self.front_desk.other_commands(address):
            self.suggest(*words, label="Optional")
        self.suggest(*self.front_desk.next_command(address))

    def write_page(self, path: Path, page: str, force: bool, private: bool = False) -> None:
        from ..infra.files.text import write_page

        write_page(path, page, force=force, private=private)
        if not self.json:
            self.out.say(f"Wrote {path}. Open it in a browser.")


class _TakesNegativeNumbers(TyperCommand):
    """A command whose arguments may be like `-25`, which would otherwise be an unknown option."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        # Any other unknown option is still refused in the usual words, by a first reading without the signs.
        self.make_parser(ctx).parse_args([re.sub(r"^-(?=[\d$€£])", "", word) for word in args])
        ctx.ignore_unknown_options = True
        return super().parse_args(ctx, args)


class Command(NamedTuple):
    name: str
    function: Callable[..., None]
    section: str
    store: bool
    writes: bool
    creates: bool
    signed: bool


REGISTERED: dict[str, Command] = {}


def command(
    section: str,
    name: str = "",
    store: bool = True,
    writes: bool = False,
    creates: bool = False,
    signed: bool = False,
) -> Callable[[F], F]:
    """Register a function of a `Session` and its own arguments. `commands/__init__.py` must list it too.

    Only a command that `creates` makes a store. One that is `signed` takes negative numbers as arguments.
    """

    def register(function: F) -> F:
        each = Command(
            name or function.__name__, function, section, store, writes or creates, creates, signed
        )
        REGISTERED[each.name] = each
        return function

    return register


def built(each: Command) -> Any:
    """The command with the common options added to its own."""

    def run(
        ctx: typer.Context,
        db: str | None,
        by: str | None,
        as_json: bool,
        verbose: int,
        log_json: bool,
        **own: Any,
    ) -> None:
        before: Session = ctx.obj
        session = Session(
            db or before.db,
            by or before.by,
            as_json or before.json,
            verbose + before.verbose,
            log_json or before.log_json,
        )
        session.creates = each.creates
        _run_guarded(session, each, lambda: each.function(session, **own))

    keyword = inspect.Parameter.KEYWORD_ONLY
    common = [
        ("as_json", _Json, False),
        ("db", Db if each.store else Annotated[str | None, typer.Option("--db", hidden=True)], None),
        ("by", _By if each.writes else Annotated[str | None, typer.Option("--by", hidden=True)], None),
        ("verbose", Verbose, 0),
        ("log_json", LogJson, False),
    ]
    parameters = [
        inspect.Parameter("ctx", inspect.Parameter.POSITIONAL_OR_KEYWORD, annotation=typer.Context),
        *list(inspect.signature(each.function).parameters.values())[1:],
        *(
            inspect.Parameter(key, keyword, annotation=annotation, default=default)
            for key, annotation, default in common
        ),
    ]
    vars(run)["__signature__"] = inspect.Signature(parameters)
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    text = (inspect.getdoc(each.function) or "").replace("\nExample", "\n\b\nExample", 1)
    alone = typer.Typer(add_completion=False, rich_markup_mode=None)
    alone.command(each.name, help=text, cls=_TakesNegativeNumbers if each.signed else None)(run)
    return typer.main.get_command(alone)


def _run_guarded(session: Session, each: Command, work: Callable[[], None]) -> None:
    from ..domain.errors import CroupierError
    from ..infra import diagnostics

    diagnostics.speak(max(session.verbose, session.log_json), session.log_json)
    stopping = Stopping()
    kept = " All that was committed is kept." if each.writes else ""
    try:
        with stopping, diagnostics.about(command=each.name):
            diagnostics.info("started")
            try:
                work()
                sys.stdout.flush()
            finally:
                stopping.let_finish()
                session.close()
    except CroupierError as error:
        raise typer.Exit(_report(session, error)) from None
    except KeyboardInterrupt:
        print(f"\nStopped.{kept}", file=sys.stderr)
        raise typer.Exit(stopping.exit_code) from None
    except MemoryError as error:
        # The frames hold what filled the memory, and printing needs a little of it.
        error.__traceback__ = error.__context__ = None
        print(f"There is not enough memory for this.{kept}", file=sys.stderr)
        raise typer.Exit(3) from None
    except BrokenPipeError:
        raise typer.Exit from None
    except OSError as error:
        print(safe(f"The system refused: {error}."), file=sys.stderr)
        raise typer.Exit(3) from None
    finally:
        diagnostics.speak(0)


def _report(session: Session, error: "CroupierError") -> int:
    """Print an error on standard error, and return its exit status."""
    from ..domain.errors import BadInput, Bug, Refused

    text = str(error).rstrip()
    if not text.endswith((".", "?")):
        text += "."
    if isinstance(error, Bug):
        import traceback

        if session.verbose:
            text = "".join(traceback.format_exception(error.__cause__ or error)) + text
        else:
            text += " Add -v for the traceback."
    print("\n".join(map(safe, text.split("\n"))), file=sys.stderr)
    statuses = {Refused: 1, BadInput: 2, Bug: 4}
    return next((status for kind, status in statuses.items() if isinstance(error, kind)), 3)


def pairs(given: Iterable[str] | None, like: str, last: bool = False) -> list[tuple[str, str]]:
    """`KEY=VALUE` arguments. With `last`, the key is a name, and may itself hold `=`."""
    from ..domain.errors import BadInput, quote

    split = [text.rpartition("=") if last else text.partition("=") for text in given or ()]
    for key, equals, value in split:
        if not (equals and key.strip()):
            raise BadInput(f"{quote(key + equals + value)} should be written {like}.")
    return [(key.strip(), value.strip()) for key, _, value in split]


def amounts(given: Sequence[str] | None, like: str) -> list[tuple[str, int]]:
    from ..infra.files.figures import whole_number

    return [(name, whole_number(value)) for name, value in pairs(given, like, last=True)]

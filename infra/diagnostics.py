"""Log lines, through structlog to standard error. All but notices are silent until asked for."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

_logger: Any = None


def speak(verbosity: int, as_json: bool = False) -> None:
    """0 is silent, 1 tells of each command and table, and 2 of each commit."""
    global _logger
    _logger = None
    if verbosity:
        import structlog

        render = (
            structlog.processors.JSONRenderer() if as_json else structlog.dev.ConsoleRenderer(colors=False)
        )
        _logger = structlog.wrap_logger(
            structlog.PrintLogger(sys.stderr),
            [
                structlog.contextvars.merge_contextvars,
                structlog.processors.add_log_level,
                structlog.processors.TimeStamper("iso"),
                _as_text,
                render,
            ],
            structlog.make_filtering_bound_logger(20 if verbosity == 1 else 10),
        )


def _as_text(_: object, __: str, line: Any) -> Any:
    # A name or a bot's output must not be able to drive the terminal or forge a line.
    return {k: repr(v) if isinstance(v, str) and not v.isprintable() else v for k, v in line.items()}


@contextmanager
def about(**facts: object) -> Iterator[None]:
    """Bind facts, such as the command and the tournament, to every line that is logged inside."""
    if _logger is None:
        yield
        return
    from structlog.contextvars import bound_contextvars

    with bound_contextvars(**facts):
        yield


def notice(event: str, words: str, *, is_a_warning: bool = False) -> None:
    """Tell whoever runs the program of something that they must know, even if they asked for no log."""
    if _logger:
        (_logger.warning if is_a_warning else _logger.info)(event, says=words)
    else:
        text = words if words.isprintable() else repr(words)
        print(f"{'Warning' if is_a_warning else 'Note'}: {text}", file=sys.stderr)


def info(event: str, **facts: object) -> None:
    if _logger:
        _logger.info(event, **facts)


def debug(event: str, **facts: object) -> None:
    if _logger:
        _logger.debug(event, **facts)

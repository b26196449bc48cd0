"""The `command` decorator, which lets Python callers give and read a command's flags as keywords."""

import functools
import inspect
import keyword
import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any, ParamSpec, TypeVar, cast

from msgspec.structs import replace

from ..domain.errors import CroupierError
from ..infra import diagnostics
from ..projections.shapes import Receipt
from .arguments import conformed

P = ParamSpec("P")
R = TypeVar("R")

_IS_A_SWITCH = {"db": False, "season": False}
"""Each keyword that stands for a flag, and whether it takes True. `command` adds entries."""

# Quoted text and a bot's command line are matched only to be skipped: their flags are not croupier's.
_FLAG = r'"[^"\n]*"|\bcmd:[^\n]*|(?<![\w-])--([a-z][a-z-]*)( -?[0-9A-Z][\w=]*)?'
_TAKES_A_WORD = r"--(leave-out|split|id) (?!ID\b|CUP\b)([\w-]+)"
_COLUMN = r'--column ([a-z-]+)=("[^"\n]*"|\w*)'
_COLUMNS = rf"{_COLUMN}( {_COLUMN})*"


def command(**parameter_of_flag: str) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Return a decorator for a command's function, whose messages then name keywords in place of flags.

    `parameter_of_flag` lists the flags that are named unlike their parameters. Callers may use either name.
    """

    def decorate(function: Callable[P, R]) -> Callable[P, R]:
        signature = inspect.signature(function)
        _IS_A_SWITCH.update({name: each.annotation is bool for name, each in signature.parameters.items()})
        _IS_A_SWITCH.update(dict.fromkeys(parameter_of_flag, False))

        @functools.wraps(function)
        def call(*arguments: Any, **keywords: Any) -> Any:
            for flag, parameter in parameter_of_flag.items():
                if flag in keywords and parameter in keywords:
                    raise TypeError(f"{function.__name__}() takes {flag} or {parameter}, not both")
                if flag in keywords:
                    keywords[parameter] = keywords.pop(flag)
            with diagnostics.about(command=function.__name__.rstrip("_").replace("_", "-")):
                if getattr(arguments[0] if arguments else None, "_at_a_terminal", False):
                    return function(*arguments, **keywords)
                bound = _conforming(signature.bind(*arguments, **keywords))
                with errors_in_keywords():
                    return told_reworded(function(*bound.args, **bound.kwargs), in_keywords)

        vars(call)["__signature__"] = _with_flags(signature, parameter_of_flag)
        return cast(Callable[P, R], call)

    return decorate


def _conforming(bound: inspect.BoundArguments) -> inspect.BoundArguments:
    for name, value in bound.arguments.items():
        parameter = bound.signature.parameters[name]
        if parameter.kind is parameter.VAR_POSITIONAL:
            bound.arguments[name] = tuple(conformed(name, each, parameter.annotation) for each in value)
        elif parameter.annotation is not parameter.empty:
            bound.arguments[name] = conformed(name, value, parameter.annotation)
    return bound


def _with_flags(signature: inspect.Signature, flags: dict[str, str]) -> inspect.Signature:
    more = [inspect.Parameter(flag, inspect.Parameter.KEYWORD_ONLY, default=None) for flag in flags]
    return signature.replace(parameters=sorted([*signature.parameters.values(), *more], key=lambda p: p.kind))


@contextmanager
def errors_reworded(wording: Callable[[str], str]) -> Iterator[None]:
    try:
        yield
    except CroupierError as error:
        error.reword(wording)
        raise


def errors_in_keywords() -> AbstractContextManager[None]:
    return errors_reworded(in_keywords)


def told_reworded(answer: object, wording: Callable[[str], str]) -> object:
    """Return a command's answer, with this wording of its notes and of any error still to come."""
    if isinstance(answer, Receipt) and answer.notes:
        return replace(answer, notes=tuple(map(wording, answer.notes)))
    return _each_reworded(answer, wording) if inspect.isgenerator(answer) else answer


def _each_reworded(items: Iterator[R], wording: Callable[[str], str]) -> Iterator[R]:
    with errors_reworded(wording):
        yield from items


def in_keywords(text: str) -> str:
    """Return a message with `--correct` as `correct=True`, and `--until 3` as `until=3`."""
    text = re.sub(_TAKES_A_WORD, lambda found: f'{found[1].replace("-", "_")}="{found[2]}"', text)
    text = re.sub(_COLUMNS, _as_columns, text).replace('--sheet "', 'sheet="')
    return re.sub(_FLAG, _as_keyword, text)


def _as_columns(found: re.Match[str]) -> str:
    pairs = [(role, typed.strip('"')) for role, typed in re.findall(_COLUMN, found[0])]
    return f"column={pairs if pairs[1:] else dict(pairs)}"


def _as_keyword(found: re.Match[str]) -> str:
    name, value = (found[1] or "").replace("-", "_"), found[2] or ""
    name += "_" if keyword.iskeyword(name) else ""
    if name not in _IS_A_SWITCH:
        return found[0]
    if _IS_A_SWITCH[name]:
        return f"{name}=True{value}"
    return f"{name}={value.strip() if re.fullmatch(r' -?[0-9]+', value) else '...'}"

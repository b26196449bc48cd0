"""JSON and TOML as people write them, within limits of size and depth."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from ...domain.errors import BadInput, quote
from .text import open_text

LARGEST = 1_000_000
DEEPEST = 16

# Each branch consumes what it matches, so even a string that is never closed is scanned once.
_TOKENS = re.compile(r""""(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?|#[^\n]*+|([\[{])|([\]}])""")
_DOTTED_KEY = re.compile(rf"""^[ \t\[]*+(?:[\w"' \t-]++\.){{{DEEPEST}}}""", re.MULTILINE)


class Document(NamedTuple):
    line: int | None
    """Where it stands in a file of JSON lines. None if it is the whole file."""
    value: object
    """What it holds, or the `BadInput` that says why it cannot be read."""


def read_documents(path: Path) -> Iterator[Document]:
    """The one JSON or TOML document in a file, or each one of a file of JSON lines."""
    with open_text(path) as file:
        lines = _lines(file)
        start: list[str] = []
        size = filled = 0
        for line in lines:
            start.append(line)
            size += len(line)
            filled += bool(line.strip())
            if size > LARGEST or (filled == 2 and _are_json_lines(start)):
                break
            filled += filled == 2
        by_name = path.suffix.lower() in (".jsonl", ".ndjson")
        if not filled:
            raise BadInput(f"{path} is empty.")
        if by_name or (filled == 2 and _are_json_lines(start)):
            yield from _each_line(start, lines)
        else:
            yield Document(None, _attempt("".join(start), toml=path.suffix.lower() != ".json"))


def read_document(path: Path) -> object:
    documents = read_documents(path)
    value = next(documents).value
    if isinstance(value, BadInput):
        raise BadInput(f"{path}: {value}")
    if next(documents, None):
        raise BadInput(f"{path} holds more than one record; give just one.")
    return value


def _lines(file: TextIO) -> Iterator[str]:
    """The file's lines, each cut just past the limit, so that an endless one never fills memory."""
    while line := file.readline(LARGEST + 2):
        yield line
        while line and not line.endswith("\n"):
            line = file.readline(LARGEST)


def _are_json_lines(lines: list[str]) -> bool:
    first, second = (line.strip() for line in lines if line.strip())
    return first.startswith("{") and first.endswith("}") and bool(second)


def _each_line(start: list[str], rest: Iterator[str]) -> Iterator[Document]:
    number = 0
    for lines in (start, rest):
        for line in lines:
            number += 1
            # Files that were joined together keep a byte-order mark at each seam.
            if text := line.strip().removeprefix("\ufeff"):
                yield Document(number, _attempt(text, toml=False, one_line=True))


def _attempt(text: str, toml: bool, one_line: bool = False) -> object:
    try:
        return parse(text, toml and not text.lstrip().startswith("{"), one_line)
    except BadInput as error:
        return error


def parse(text: str, toml: bool = False, one_line: bool = False) -> object:
    if len(text) > LARGEST or len(text.encode(errors="replace")) > LARGEST:
        raise BadInput("it is too large: the limit is 1 MB.")
    _check_depth(text, toml)
    try:
        if toml:
            import tomllib

            return tomllib.loads(text)
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        where = f"column {error.colno}" if one_line else f"line {error.lineno}, column {error.colno}"
        raise BadInput(f"it is not valid JSON: {error.msg.removesuffix(' at')} at {where}.") from None
    except RecursionError:
        raise BadInput(f"it is nested more than {DEEPEST} deep.") from None
    except ValueError as error:
        cause = "a number is too long" if "digits" in str(error) else error
        curly = " Use straight quotes, not curly ones." if "\u201c" in text else ""
        raise BadInput(f"it is not valid {'TOML' if toml else 'JSON'}: {cause}.{curly}") from None


def _check_depth(text: str, toml: bool) -> None:
    deep = _DOTTED_KEY.search(text) if toml else None
    if not deep and text.count("[") + text.count("{") > DEEPEST:
        depth = 0
        for token in _TOKENS.finditer(text):
            depth += bool(token[1]) - bool(token[2])
            if depth > DEEPEST:
                deep = token
                break
    if deep:
        line = f" at line {text.count(chr(10), 0, deep.start()) + 1}" if "\n" in text else ""
        raise BadInput(f"it is nested more than {DEEPEST} deep{line}.")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise BadInput(f"the key {quote(key)} is given twice.")
        table[key] = value
    return table

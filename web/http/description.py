"""/openapi.json: what FastAPI knows of the routes, with their answers, errors and tokens added."""

import typing
from collections.abc import Iterable, Iterator
from functools import cache
from types import UnionType
from typing import Any, Literal, NamedTuple

import msgspec
from fastapi import FastAPI

from .answers import Error

Json = dict[str, Any]
Who = Literal["anyone", "viewer", "holder", "seat", "invited", "card", "director"]
"""A `viewer` needs no token, but is shown more with one. A `holder` needs any person's token, or a
director's. Whoever is `invited` has that of a sign-up link. A `card` is a player's printed one."""

_ERRORS = {
    "401": ("NoToken", "The token is missing, wrong or revoked."),
    "403": ("WrongHolder", "The token's holder may not do this."),
    "404": ("Unknown", "A name in the path or the query is not known."),
    "408": ("TooSlow", "The request's headers or its body did not come in time."),
    "409": ("Refused", "The rules or the tournament's state forbid it, or a move is stale."),
    "412": ("Overtaken", "What it would change has changed since the request's author saw it."),
    "413": ("TooLarge", "The body is over 64 KB."),
    "422": ("Malformed", "The request cannot be understood, or the move is illegal."),
    "429": ("TooMany", "The caller is past a limit. Try again after Retry-After."),
    "500": ("Bug", "A bug in croupier or in a game. Nothing was stored."),
    "503": ("Unavailable", "The server is full, or the store cannot be used just now."),
}
_HEADERS = {
    "401": {"WWW-Authenticate": {"schema": {"type": "string"}}},
    "429": {"Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}},
    "503": {"Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}},
}
_MARK = "x-described"


class _Route(NamedTuple):
    gives: tuple[object, ...]
    who: Who
    streams: bool
    file: str | None


_described: list[_Route] = []


def described(gives: object, who: Who, *, streams: bool = False, file: str | None = None) -> Json:
    """Return a route's `openapi_extra`. It answers with the type `gives`, or `streams` events of that type.

    A route that answers with a `file` names its media type.

    This is only a mark. `describe` makes all the schemas at once, so that types of one name are told apart.
    """
    # msgspec has no schema for a union of untagged Structs, so each is described alone.
    is_union = typing.get_origin(gives) in (UnionType, typing.Union)
    _described.append(_Route(typing.get_args(gives) if is_union else (gives,), who, streams, file))
    return {_MARK: len(_described) - 1}


def describe(app: FastAPI) -> None:
    """Make the app's /openapi.json describe every response."""
    outline = app.openapi
    app.openapi = cache(lambda: _completed(outline()))  # type: ignore[method-assign]


def _completed(document: Json) -> Json:
    kinds = [Error, *(kind for route in _described for kind in route.gives)]
    found, schemas = msgspec.json.schema_components(kinds, ref_template="#/components/schemas/{name}")
    schema_of = dict(zip(kinds, found, strict=True))
    for name, operation in _operations(document):
        if _MARK not in operation:
            raise TypeError(f"{name} needs openapi_extra=described(...), to say what it answers and whom.")
        route = _described[operation.pop(_MARK)]
        choices = [schema_of[kind] for kind in route.gives]
        schema = {"anyOf": choices} if choices[1:] else choices[0]
        statuses = [each for each in _ERRORS if route.who != "anyone" or each not in ("401", "403")]
        if route.who != "director":
            statuses.remove("412")
        success = _stream(schema) if route.streams else _answer(schema)
        if route.file:
            success = {"200": {"description": "The file.", "content": {route.file: {"schema": schema}}}}
        operation["responses"] = success | _errors(statuses)
        operation["security"] = _security(route.who)
        operation["x-who"] = route.who

    components = document["components"]
    # These two are FastAPI's form of a 422, which guards.py replaces.
    bodies = {name: each for name, each in components["schemas"].items() if "ValidationError" not in name}
    if both := sorted(bodies.keys() & schemas.keys()):
        raise TypeError(f"A request's body and a part of an answer are both named {both[0]}.")
    components["schemas"] = bodies | schemas
    components["responses"] = {
        name: {
            "description": meaning,
            "headers": _HEADERS.get(status, {}),
            "content": {"application/json": {"schema": schema_of[Error]}},
        }
        for status, (name, meaning) in _ERRORS.items()
    }
    return document


def _operations(document: Json) -> Iterator[tuple[str, Json]]:
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            yield f"{method.upper()} {path}", operation


def _answer(schema: Json) -> Json:
    return {"200": {"description": "Done.", "content": {"application/json": {"schema": schema}}}}


def _stream(schema: Json) -> Json:
    data = {"type": "string", "contentMediaType": "application/json", "contentSchema": schema}
    event = {"type": "object", "required": ["data"], "properties": {"id": {"type": "string"}, "data": data}}
    return {
        "200": {
            "description": "Server-sent events. The `id` of each is its `n`.",
            "content": {"text/event-stream": {"schema": event}},
        },
        "204": {"description": "The stream has ended, and has no event after Last-Event-ID."},
    }


def _errors(statuses: Iterable[str]) -> Json:
    return {status: {"$ref": f"#/components/responses/{_ERRORS[status][0]}"} for status in statuses}


def _security(who: Who) -> list[Json]:
    if who == "anyone":
        return []
    return [{}, {"token": []}] if who == "viewer" else [{"token": []}]

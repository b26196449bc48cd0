"""A route for one of `Club`'s commands. Its keys, its answer and its description are the command's own."""

import inspect
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Annotated, Any, Literal, get_args, get_origin

import msgspec
from fastapi import APIRouter, Request, Response

from ...domain.address import read_address
from ...domain.errors import BadInput, quote
from ...projections.shapes import Decided
from .analyst import NeedsTheAnalyst
from .description import Json, Who, described
from .guards import require_director
from .inputs import REQUIRED, Inputs, Key, Whole, keys_of
from .job import Job
from .public_url import url_for_phones
from .routes import Token, is_the_page, scheduler_of
from .seen import described_headers, seen_by

CUP = "/tournaments/{cup}"
BuiltInBot = Literal["random", "basic"]
"""The only bots that a request may name: no caller may start a program."""


def address_key(*examples: str) -> Any:
    about = "An address in this tournament, with or without the tournament's name."
    return Annotated[str, msgspec.Meta(description=about, examples=list(examples))]


PLACES: dict[str, Key] = {
    "round": (address_key("r1") | Whole, REQUIRED),
    "table": (address_key("r1/t1"), REQUIRED),
    "address": (address_key("r1", "r1/t1", "r1/t1/h1"), None),
}
"""The key for a command's first parameter, where that is a place in the path's tournament."""


@dataclass(frozen=True)
class Route:
    """Unless it says otherwise, a route is a director's, and its path is `CUP` and the command's name."""

    method: Literal["GET", "POST"]
    command: Callable[..., object]
    path: str = ""
    _: KW_ONLY
    costly: bool = False
    """It records nothing, and may take seconds. Otherwise a POST writes, and a GET is a quick read."""
    analyses: bool = False
    """It records nothing, and may take minutes."""
    public: Collection[str] | None = None
    """The keys that anyone may give. Any other makes the request a director's, and costly."""
    in_public: Callable[[Any], object] | None = None
    """What makes the answer fit for anyone but a director."""
    without: Collection[str] = ()
    """Keywords that are left out, beside those whose type says that they name a file or a program."""
    keys: Mapping[str, Key] = field(default_factory=dict)
    """Keys to add, or to narrow."""
    settings: Collection[str] = ()
    """With these, the body's other keys are passed on as `settings`."""
    call: Callable[..., object] | None = None
    """What to call in place of the command, with the club and the keys."""
    gives: object = None
    """The answer's type, where the signature does not say it."""
    about: str = ""
    """What to say in place of the docstring."""

    @property
    def name(self) -> str:
        return self.command.__name__.replace("_", "-")

    @property
    def full_path(self) -> str:
        return self.path or f"{CUP}/{self.name}"

    @cached_property
    def _parameters(self) -> list[inspect.Parameter]:
        # The wrapper's own signature has a second name for some keywords.
        parameters = inspect.signature(inspect.unwrap(self.command)).parameters
        return [each for each in parameters.values() if each.name != "self"]

    @cached_property
    def _in_the_path(self) -> list[str]:
        return re.findall(r"{(\w+)", self.full_path)

    @cached_property
    def _place(self) -> str | None:
        first = self._parameters[0].name if self._parameters else None
        return first if first in PLACES and "cup" in self._in_the_path else None

    @property
    def _changes_a_tournament(self) -> bool:
        return self.method == "POST" and "cup" in self._in_the_path and not self.costly

    @cached_property
    def _inputs(self) -> Inputs:
        in_a_query = self.method == "GET"
        wanted = [each for each in self._parameters if each.name not in (*self.without, *self._in_the_path)]
        place = {self._place: PLACES[self._place]} if self._place else {}
        return Inputs({**keys_of(wanted, in_a_query), **place, **self.keys}, in_a_query, self.settings)

    async def serve(self, request: Request, token: str | None) -> Response:
        scheduler = scheduler_of(request)
        needs_director = self.public is None or any(
            self._inputs.takes(key) and key not in self.public for key in request.query_params
        )
        if needs_director:
            # A stranger's body is neither waited for nor judged.
            await scheduler.read(lambda club: require_director(club, token))
        given = request.path_params | await self._inputs.read(request, lenient=not needs_director)
        if self._inputs.takes("url"):
            given["url"] = given.get("url") or url_for_phones(request)
        cup, call = request.path_params.get("cup"), self.call or self.command.__name__
        if self._place:
            given[self._place] = _within(given.pop("cup"), given.get(self._place))
        seen = seen_by(request, self.name, given) if self._changes_a_tournament else None
        job = Job(
            call,
            *self._arguments(given),
            cup,
            token,
            needs_director,
            self.in_public,
            is_the_page(request),
            seen,
        )
        if self.analyses:
            return await scheduler.analyse(job, request)
        if self.costly or (needs_director and self.public is not None):
            try:
                return await scheduler.costly(job)
            except NeedsTheAnalyst:
                return await scheduler.analyse(job, request)
        return await (scheduler.write if self.method == "POST" else scheduler.read)(job)

    def _arguments(self, given: dict[str, Any]) -> tuple[list[object], dict[str, Any]]:
        """Return a request's keys as the arguments of the call: those given in order, and the rest."""
        many = next((each for each in self._parameters if each.kind is each.VAR_POSITIONAL), None)
        if self.call or not many:
            return [], given
        before = [given.pop(each.name) for each in self._parameters[: self._parameters.index(many)]]
        return [*before, *given.pop(many.name, ())], given

    def description(self) -> Json:
        """Return what /openapi.json says of the route."""
        inputs = self._inputs.description()
        in_the_path = [
            {"name": name, "in": "path", "required": True, "schema": {"type": "string", "minLength": 1}}
            for name in self._in_the_path
        ]
        keys = inputs.pop("parameters", [])
        who: Who = "director" if self.public is None else "viewer" if self.in_public else "anyone"
        for key in keys:
            if self.public is not None and key["name"] not in self.public:
                key["description"], who = "It needs a director's token.", "viewer"
        if self._changes_a_tournament:
            keys += described_headers(has_a_preview=self._answer_type() is Decided)
        return {
            "summary": self.name,
            "description": self.about or self._docstring(),
            "x-command": self.name,
            "parameters": [*in_the_path, *keys],
            **inputs,
            **described(self._answer_type(), who),
        }

    def _docstring(self) -> str:
        """Return the command's docstring, without the sentences on keywords that the route leaves out."""
        names = {each.name for each in self._parameters} - {*self._in_the_path}
        left_out = {name for name in names if not self._inputs.takes(name.rstrip("_"))}
        sentences = re.split(r"(?<=\.) ", " ".join((inspect.getdoc(self.command) or "").split()))
        return " ".join(each for each in sentences if left_out.isdisjoint(re.findall(r"`(\w+)", each)))

    def _answer_type(self) -> object:
        kind: Any = self.gives or inspect.signature(self.call or self.command).return_annotation
        return list[get_args(kind)[0]] if get_origin(kind) is Iterator else kind  # type: ignore[misc]


def _within(cup: str, place: str | int | None) -> str:
    """Return the whole address of a place in a tournament: `cup/r2` for `2`, `r2` or `cup/r2`."""
    name = read_address(cup).cup
    if place is None:
        return name
    short = f"r{place}" if isinstance(place, int) else place.strip()
    with suppress(BadInput):
        return str(read_address(f"{name}/{short}"))
    if read_address(short).cup != name:
        raise BadInput(f"{quote(short)} is not an address in {name}. Give one such as r1 or r1/t2.")
    return short


def router_for(routes: Sequence[Route], tag: str) -> APIRouter:
    router = APIRouter(prefix="/api", tags=[tag])
    for route in routes:
        words = re.findall(r"\w+", route.full_path.replace(":path", ""))
        router.add_api_route(
            route.full_path,
            _endpoint(route),
            methods=[route.method],
            operation_id="-".join((route.method.lower(), *words)),
            openapi_extra=route.description(),
        )
    return router


def _endpoint(route: Route) -> Callable[..., object]:
    async def endpoint(request: Request, token: Token) -> Response:
        return await route.serve(request, token)

    return endpoint

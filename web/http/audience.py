"""The language in which a player's request is answered. The director's routes stay in English."""

import re
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import NamedTuple, TypeVar, cast, get_args

from fastapi import Request

from ...api.backstage import Backstage
from ...domain.errors import CroupierError
from ...domain.language import ENGLISH, Code, Language, speaking
from ...infra import catalogues
from .lanes import Work

T = TypeVar("T")


class Audience(NamedTuple):
    cup: str | None
    asked: Code
    """What serves if the request names no tournament that can be read, as when all it has is a bad token."""


_audience = ContextVar[Audience | None]("audience", default=None)


def asked_language(request: Request) -> Code:
    asked = f"{request.query_params.get('lang', '')},{request.headers.get('accept-language', '')}"
    codes = re.findall(r"(?:^|,)\s*([a-z]+)", asked.lower())
    return cast(Code, next((code for code in codes if code in get_args(Code)), "en"))


async def for_players(request: Request) -> AsyncIterator[None]:
    """A dependency of every route that players use. It waits for nothing, so moves keep their order."""
    with speaking_to(request):
        yield


@contextmanager
def speaking_to(request: Request) -> Iterator[None]:
    path, asked = request.path_params, asked_language(request)
    before = _audience.set(
        Audience(path.get("cup") or path.get("address") or request.query_params.get("tournament"), asked)
    )
    request.state.language = catalogues.language(asked)
    try:
        with speaking(request.state.language):
            yield
    finally:
        _audience.reset(before)


def language_of_request(request: Request) -> Language:
    """For the handler of an error, which runs when `for_players` has ended."""
    return getattr(request.state, "language", ENGLISH)


def worded(work: Work[T]) -> Work[T]:
    """Return the work, to be done in its request's language on whichever thread or process."""
    if (audience := _audience.get()) is None:
        return work

    def in_their_language(club: Backstage) -> T:
        code = audience.asked
        # The work itself meets the same error, and reports it.
        with suppress(CroupierError):
            code = club.language(audience.cup) if audience.cup else code
        with speaking(catalogues.language(code)):
            return work(club)

    return in_their_language

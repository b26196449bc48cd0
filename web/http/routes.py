"""What routes share: the scheduler, the token, and streams of events."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Callable, Sequence
from functools import partial
from typing import Annotated, Any

import msgspec
from fastapi import Depends, Header, Request, Response
from fastapi.responses import StreamingResponse
from fastapi.security import HTTPBearer
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection

from ...api.backstage import Backstage
from ...domain.errors import CroupierError
from .scheduler import Scheduler

KEEP_ALIVE = 15
Fetch = Callable[[Backstage, int], tuple[Sequence[Any], bool]]


class _Bearer(HTTPBearer):
    async def __call__(self, request: HTTPConnection) -> Any:
        """None with no header. A header of any other scheme is a wrong token."""
        header = request.headers.get("authorization")
        scheme, _, token = (header or "").partition(" ")
        return None if header is None else token.strip() if scheme.lower() == "bearer" else ""


Token = Annotated[str | None, Depends(_Bearer(scheme_name="token"))]
LastEventId = Annotated[int, Header(ge=0, le=2**40, description="Resume after this event.")]


def scheduler_of(request: Request) -> Scheduler:
    scheduler: Scheduler = request.app.state.scheduler
    return scheduler


def _from(fetch: Fetch, after: int, club: Backstage) -> tuple[Sequence[Any], bool]:
    return fetch(club, after)


async def event_stream(scheduler: Scheduler, stream: str, after: int, fetch: Fetch) -> Response:
    """`fetch` gives the events after a number, and whether there will be no more.

    It checks the token each time.
    """
    waiting, over = await scheduler.do(partial(_from, fetch, after))
    if over and not waiting:
        # This is how a browser is told not to connect again.
        return Response(status_code=204)

    async def blocks() -> AsyncIterator[bytes]:
        last, quiet_until = after, 0.0
        with scheduler.watching(stream) as woken, contextlib.suppress(CroupierError, HTTPException):
            while not scheduler.closing:
                woken.clear()
                events, ended = await scheduler.do(partial(_from, fetch, last))
                if events:
                    last = events[-1].n
                    yield b"".join(b"id: %d\ndata: %b\n\n" % (e.n, msgspec.json.encode(e)) for e in events)
                if ended:
                    return
                # The keep-alive goes by the clock alone. One sent on each waking would betray a signal.
                if time.monotonic() >= quiet_until:
                    quiet_until = time.monotonic() + KEEP_ALIVE
                    yield b": alive\n\n"
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(woken.wait(), max(0, quiet_until - time.monotonic()))

    return StreamingResponse(blocks(), media_type="text/event-stream", headers={"Cache-Control": "no-store"})

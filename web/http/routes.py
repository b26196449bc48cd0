"""What routes share: the scheduler, the token, and streams of events."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Callable, Sequence
from typing import Annotated, Any

import msgspec
from fastapi import Depends, Header, Request, Response
from fastapi.security import HTTPBearer
from fastapi.sse import KEEPALIVE_COMMENT, EventSourceResponse, format_sse_event
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection

from ...api.backstage import Backstage
from ...domain.errors import CroupierError
from .scheduler import Scheduler

KEEP_ALIVE_SECONDS = 15
Fetch = Callable[[Backstage, int], tuple[Sequence[Any], bool]]


class _Bearer(HTTPBearer):
    async def __call__(self, request: HTTPConnection) -> Any:
        """Return the token, or None with no header. Any other scheme gives "", which is a wrong token."""
        header = request.headers.get("authorization")
        if header is None:
            return None
        scheme, _, token = header.partition(" ")
        return token.strip() if scheme.lower() == "bearer" else ""


Token = Annotated[str | None, Depends(_Bearer(scheme_name="token"))]
LastEventId = Annotated[int, Header(ge=0, le=2**40, description="Resume after this event.")]


def scheduler_of(request: Request) -> Scheduler:
    scheduler: Scheduler = request.app.state.scheduler
    return scheduler


def _framed(event: Any) -> bytes:
    return format_sse_event(id=str(event.n), data_str=msgspec.json.encode(event).decode())


async def event_stream(scheduler: Scheduler, stream: str, after: int, fetch: Fetch) -> Response:
    """Answer with the stream's events after number `after`, and then with each new one.

    `fetch` returns the events after a number, and whether the stream has ended. It is called whenever the
    stream grows, and checks the token each time, so a revoked token ends the answer.
    """

    async def fetch_after(number: int) -> tuple[Sequence[Any], bool]:
        return await scheduler.do(lambda club: fetch(club, number))

    waiting, over = await fetch_after(after)
    if over and not waiting:
        # This is how a browser is told not to connect again.
        return Response(status_code=204)

    async def blocks() -> AsyncIterator[bytes]:
        last, quiet_until = after, 0.0
        with scheduler.watching(stream) as woken, contextlib.suppress(CroupierError, HTTPException):
            while not scheduler.closing:
                woken.clear()
                events, ended = await fetch_after(last)
                if events:
                    last = events[-1].n
                    yield b"".join(map(_framed, events))
                if ended:
                    return
                # A Truco signal wakes every watcher, even one who may not see it. A keep-alive sent on
                # waking, or put off by it, would betray the signal, so they go by the clock alone.
                if time.monotonic() >= quiet_until:
                    quiet_until = time.monotonic() + KEEP_ALIVE_SECONDS
                    yield KEEPALIVE_COMMENT
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(woken.wait(), max(0, quiet_until - time.monotonic()))

    # FastAPI adds these headers and keep-alives only to a route that is a generator, which cannot answer 204.
    return EventSourceResponse(blocks(), headers={"Cache-Control": "no-store", "X-Accel-Buffering": "no"})

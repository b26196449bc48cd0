"""`croupier serve`: the HTTP API and the live pages."""

import asyncio
import contextlib
import gc
import socket
import sys
from collections.abc import AsyncIterator, Callable, Sequence
from functools import partial

import uvicorn
from fastapi import Depends, FastAPI
from fastapi.middleware.cors import CORSMiddleware
from starlette.routing import Route

from ... import __version__
from ...api.backstage import Backstage
from . import (
    card_routes,
    club_routes,
    desk_pages,
    desk_routes,
    hall_pages,
    joining_routes,
    player_routes,
    score_pages,
    seat_pages,
    tournament_routes,
    watching_pages,
)
from .audience import for_players
from .boards import Boards
from .clock_keeper import ClockKeeper, NeedsRun
from .connections import Connections
from .description import describe
from .feeds import Feeds
from .guards import explain_errors
from .hosts import only_own_names
from .intake import answer_head, await_whole_bodies, limit_bodies, note_tokens
from .limits import MOST_CONNECTIONS, Limits, allow_connections
from .listening import BACKLOG, listen
from .public_url import found_at, read_public_url
from .scheduler import Scheduler
from .seen import PREVIEWED, SEEN
from .webhook import Receiver, telling

ACCEPTED_AT_ONCE = 8
"""A connection is counted a few turns of the event loop after it has taken a descriptor."""

PAGES = hall_pages.router, score_pages.router, seat_pages.router, watching_pages.router


def application(
    club: Backstage,
    origins: Sequence[str] = (),
    needs_run: NeedsRun | None = None,
    url: str | None = None,
    connections: int = MOST_CONNECTIONS,
    *,
    at_the_desk: bool = False,
    hall_url: str | None = None,
) -> FastAPI:
    """`url` is a proxy's, by which everybody comes. `hall_url` is only where phones are sent."""
    scheduler = Scheduler(club, Limits(connections))

    @contextlib.asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        keeping = asyncio.create_task(ClockKeeper(scheduler, needs_run).keep())
        yield
        scheduler.close()
        await keeping
        scheduler.finish_work()

    # FastAPI's own documentation pages load their scripts from another host.
    app = FastAPI(
        title="croupier",
        version=__version__,
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        servers=[{"url": url}] if url else None,
    )
    app.state.scheduler, app.state.feeds = scheduler, Feeds(scheduler)
    app.state.hall_url = url or hall_url
    app.state.boards = Boards(scheduler)
    for router in player_routes.router, joining_routes.router, card_routes.router:
        app.include_router(router, dependencies=[Depends(for_players)])
    for router in tournament_routes.router, club_routes.router, desk_routes.router:
        app.include_router(router)
    for router in PAGES:
        app.include_router(router, dependencies=[Depends(for_players)])
    app.include_router(desk_pages.router)
    explain_errors(app)
    describe(app)
    directors = tournament_routes.router, club_routes.router, desk_routes.router, desk_pages.router
    app.add_middleware(await_whole_bodies, [route for router in directors for route in router.routes])
    own_folders = {
        route.path.split("/")[1]
        for pages in (*PAGES, desk_pages.router)
        for route in pages.routes
        if isinstance(route, Route)
    }
    app.add_middleware(found_at, url, {"api", *own_folders})
    for middleware in note_tokens, limit_bodies, answer_head:
        app.add_middleware(middleware)
    if at_the_desk:
        app.add_middleware(only_own_names, [*origins, *filter(None, [url, hall_url])])
    if origins:
        headers = ["Authorization", "Content-Type", "Last-Event-ID", SEEN, PREVIEWED]
        app.add_middleware(
            CORSMiddleware,
            allow_origins=list(origins),
            allow_methods=["GET", "HEAD", "POST"],
            allow_headers=headers,
            expose_headers=["Retry-After"],
        )
    return app


class WebServer(uvicorn.Server):
    def __init__(self, app: FastAPI, connections: Connections) -> None:
        config = uvicorn.Config(
            app,
            loop="asyncio",
            http=connections.protocol(),
            ws="none",
            backlog=ACCEPTED_AT_ONCE,
            log_level="error",
            access_log=False,
            timeout_graceful_shutdown=3,
        )
        super().__init__(config)
        self._connections = connections
        self._scheduler: Scheduler = app.state.scheduler

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        # asyncio has one number for how many it accepts at once, and for how many the system keeps waiting.
        for listening in sockets or ():
            listening.listen(BACKLOG)

    async def on_tick(self, counter: int) -> bool:
        # Streams of events never end by themselves, and would hold up the shutdown.
        if self.should_exit:
            self._scheduler.close()
            self._connections.drop_waiting()
        return await super().on_tick(counter)


def serve(
    club: Backstage,
    host: str,
    port: int,
    origins: Sequence[str],
    url: str | None,
    receiver: Receiver | None,
    ready: Callable[[str], None],
    needs_run: NeedsRun,
) -> None:
    url = None if url is None else read_public_url(url)
    with listen(host, port) as listening, telling(receiver, club) if receiver else contextlib.nullcontext():
        club.position()
        ready(f"http://{f'[{host}]' if ':' in host else host}:{listening.getsockname()[1]}")
        run(listening, partial(application, club, origins, needs_run, url))


def run(listening: socket.socket, app_for: Callable[[int], FastAPI]) -> None:
    """Serve until told to stop. `app_for` is given the number of connections that there is room for."""
    most = allow_connections()
    # A move lets go of the interpreter at each query, and would wait 5 ms for a busy reader each time.
    sys.setswitchinterval(0.0005)
    server = WebServer(app_for(most), Connections(most))
    # The collector would go over the modules, and over each request that waits for a commit, again and again.
    gc.freeze()
    gc.set_threshold(20_000)
    with contextlib.suppress(KeyboardInterrupt):
        server.run([listening])

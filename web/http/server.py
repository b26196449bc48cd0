"""`croupier serve`: the HTTP API and the live pages."""

import asyncio
import contextlib
import socket
from collections.abc import AsyncIterator, Callable, Sequence

import uvicorn
from fastapi import APIRouter, FastAPI
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import HTMLResponse

from ... import __version__
from ...api.backstage import Backstage
from ...domain.errors import BadInput
from ..pages import viewer
from ..pages.rendering import render
from . import player_routes, tournament_routes
from .guards import explain_errors, limit_bodies
from .scheduler import NeedsRun, Scheduler

pages = APIRouter(include_in_schema=False)


def _page(template: str, title: str, *scripts: str, **values: object) -> HTMLResponse:
    """A page holds no data of its own. It asks the API, with whatever token its tab has."""
    page = render(
        template, viewer.STYLES, ("table.js", "client.js", *scripts), live=True, title=title, **values
    )
    return HTMLResponse(page, headers={"X-Frame-Options": "DENY"})


@pages.get("/")
@pages.get("/tournaments/{cup}")
async def hall(cup: str = "croupier") -> HTMLResponse:
    return _page("hall.html", cup, "hall.js")


@pages.get("/play")
@pages.get("/watch/{address:path}")
async def seat(address: str = "Your seat") -> HTMLResponse:
    return _page("seat.html", address, "seat.js")


@pages.get("/replays/{address:path}")
async def replay(address: str) -> HTMLResponse:
    return _page("viewer.html", address, "viewer.js", data=None, head=None)


@pages.get("/api/health")
async def health() -> dict[str, bool]:
    return {"ok": True}


def application(club: Backstage, origins: Sequence[str] = (), needs_run: NeedsRun | None = None) -> FastAPI:
    scheduler = Scheduler(club, needs_run)

    @contextlib.asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        keeping = asyncio.create_task(scheduler.keep())
        yield
        scheduler.close()
        await keeping
        scheduler.finish_work()

    # FastAPI's own documentation pages load their scripts from another host.
    app = FastAPI(title="croupier", version=__version__, lifespan=lifespan, docs_url=None, redoc_url=None)
    app.state.scheduler = scheduler
    for router in (player_routes.router, tournament_routes.router, pages):
        app.include_router(router)
    explain_errors(app)
    app.add_middleware(limit_bodies)
    if origins:
        headers = ["Authorization", "Content-Type", "Last-Event-ID"]
        app.add_middleware(
            CORSMiddleware, allow_origins=list(origins), allow_methods=["GET", "POST"], allow_headers=headers
        )
    return app


class _Server(uvicorn.Server):
    def __init__(self, app: FastAPI) -> None:
        super().__init__(
            uvicorn.Config(app, log_level="error", access_log=False, timeout_graceful_shutdown=3)
        )
        self._scheduler: Scheduler = app.state.scheduler

    async def on_tick(self, counter: int) -> bool:
        # Streams of events never end by themselves, and would hold up the shutdown.
        if self.should_exit:
            self._scheduler.close()
        return await super().on_tick(counter)


def serve(
    club: Backstage,
    host: str,
    port: int,
    origins: Sequence[str],
    ready: Callable[[str], None],
    needs_run: NeedsRun,
) -> None:
    try:
        listening = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=1024
        )
    except OSError as error:
        raise BadInput(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Choose another --port."
        ) from None
    with listening:
        # Accepted connections inherit this. Without it each answer waits 40 ms for an acknowledgement.
        listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        club.position()
        ready(f"http://{f'[{host}]' if ':' in host else host}:{listening.getsockname()[1]}")
        with contextlib.suppress(KeyboardInterrupt):
            _Server(application(club, origins, needs_run)).run([listening])

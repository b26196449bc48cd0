"""What every request passes: the limit on its size, its token, and the form of errors."""

from collections.abc import Awaitable, Callable
from typing import Any

import msgspec
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ...api.backstage import Backstage
from ...domain.errors import BadInput, CroupierError, IllegalMove, Refused, UnknownName
from ...infra import diagnostics

LARGEST_BODY = 64 * 1024
_HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}


def answer(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, _HEADERS, "application/json")


def failure(status: int, error: str, rule: str | None = None) -> Response:
    response = answer({"error": error.encode(errors="replace").decode(), "rule": rule}, status)
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


class LimitedBodies:
    """Reads a body only as far as the limit, whether or not its length is declared."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] in ("GET", "HEAD", "OPTIONS"):
            return await self.app(scope, receive, send)
        declared = dict(scope["headers"]).get(b"content-length", b"0")
        body, more = b"", True
        too_large = len(declared) > 9 or (declared.isdigit() and int(declared) > LARGEST_BODY)
        while more and not too_large:
            message = await receive()
            body, more = body + message.get("body", b""), message.get("more_body", False)
            too_large = len(body) > LARGEST_BODY
        if too_large:
            return await failure(413, "A request's body is 64 KB at most.")(scope, receive, send)
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def again() -> Message:
            return unread.pop() if unread else await receive()

        return await self.app(scope, again, send)


def holder(club: Backstage, token: str | None, needed: bool = True) -> tuple[str, str] | None:
    """The tournament and the name behind a token, which are both empty for a director."""
    if token is None and not needed:
        return None
    if found := club.holder(token or ""):
        return found
    raise HTTPException(401, "This needs a token, and that one is missing, wrong or revoked.")


def player_in(club: Backstage, token: str | None, cup: str) -> str:
    tournament, name = holder(club, token) or ("", "")
    if tournament != cup:
        raise HTTPException(403, "That token is not a player's in this tournament.")
    return name


def require_director(club: Backstage, token: str | None) -> None:
    if holder(club, token) != ("", ""):
        raise HTTPException(403, "This needs a director's token.")


def explain_errors(app: FastAPI) -> None:
    def ours(request: Request, error: Exception) -> Response:
        if isinstance(error, Refused):
            return failure(422 if isinstance(error, IllegalMove) else 409, error.reason, error.rule)
        if isinstance(error, BadInput):
            return failure(
                404 if isinstance(error, UnknownName) and request.method == "GET" else 422, str(error)
            )
        # The store's own message names its path, which is not for clients.
        diagnostics.info("store-error", cause=str(error))
        return failure(503, "The store cannot be used just now. Try again.")

    def malformed(request: Request, error: Any) -> Response:
        causes = [f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors()[:3]]
        return failure(422, "; ".join(causes)[:500])

    def plain(request: Request, error: Any) -> Response:
        return failure(error.status_code, error.detail)

    def awaited(
        handle: Callable[[Request, Any], Response],
    ) -> Callable[[Request, Exception], Awaitable[Response]]:
        async def handler(request: Request, error: Exception) -> Response:
            return handle(request, error)

        return handler

    app.add_exception_handler(CroupierError, awaited(ours))
    app.add_exception_handler(RequestValidationError, awaited(malformed))
    app.add_exception_handler(HTTPException, awaited(plain))
    app.add_exception_handler(
        Exception, awaited(lambda *_: failure(500, "The server failed, and nothing was stored."))
    )

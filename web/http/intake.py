"""What every request passes before its route: its body is taken whole, and HEAD is answered as GET."""

import re
from collections.abc import Sequence

from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.routing import BaseRoute, Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..pages.desk.roster import LARGEST_ROSTER, TOO_LARGE
from .callers import request_token
from .guards import bearer_token, error_response

LARGEST_BODY = 64 * 1024
_TAKES_A_ROSTER = re.compile(r"/(api/tournaments|desk-part)/[^/]+/roster\Z")
"""A POST to one of these is not read until its token is known to be a director's."""
_GROUP_NAME = re.compile(r"\(\?P<\w+>")


def limit_bodies(app: ASGIApp) -> ASGIApp:
    """Wrap the app in Starlette's limit on a body, and give its 413 the form of every other error.

    Starlette sends that 413 as plain text, past any exception handler.
    """
    usual = RequestBodyLimitMiddleware(app, LARGEST_BODY), "A request's body is 64 KB at most."
    # Base64 takes four bytes for three.
    roomy = RequestBodyLimitMiddleware(app, LARGEST_BODY + LARGEST_ROSTER * 4 // 3), TOO_LARGE

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        refused = False
        limited, why = (
            roomy if scope.get("method") == "POST" and _TAKES_A_ROSTER.search(scope["path"]) else usual
        )

        async def send_reworded(message: Message) -> None:
            nonlocal refused
            if message.get("status") == 413:
                refused = True
                await error_response(413, why)(scope, receive, send)
            elif not refused:
                await send(message)

        await limited(scope, receive, send_reworded)

    return serve


def await_whole_bodies(app: ASGIApp, but_for: Sequence[BaseRoute]) -> ASGIApp:
    """Let no route see a request until all of it has come, even a route that reads no body.

    The routes `but_for` wait for a POST's body themselves, once they have checked its token.
    """
    # Asking each route in turn would take longer than a move does.
    posts = (each for each in but_for if isinstance(each, Route) and "POST" in (each.methods or ()))
    theirs = re.compile("|".join(_GROUP_NAME.sub("(?:", each.path_regex.pattern) for each in posts))

    def waits_by_itself(scope: Scope) -> bool:
        return scope["method"] == "POST" and theirs.match(scope["path"]) is not None

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or waits_by_itself(scope):
            return await app(scope, receive, send)
        try:
            unread = [{"type": "http.request", "body": await Request(scope, receive).body()}]
        except ClientDisconnect:
            return None

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        return await app(scope, receive_again, send)

    return serve


def answer_head(app: ASGIApp) -> ASGIApp:
    """Answer HEAD with the headers of the GET. That ends the answer, and so a stream of events too."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                await send(message)
                await send({"type": "http.response.body"})

        if scope.get("method") == "HEAD":
            await app({**scope, "method": "GET"}, receive, send_headers)
        else:
            await app(scope, receive, send)

    return serve


def note_tokens(app: ASGIApp) -> ASGIApp:
    """Let the scheduler know whose request it has, even on a route that needs no token."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            request_token.set(bearer_token(HTTPConnection(scope)) or "")
        await app(scope, receive, send)

    return serve

"""A real server on loopback, and a real browser."""

import json
import shutil
import socket
import threading
from contextlib import ExitStack, contextmanager
from http.client import HTTPResponse

import httpx

from croupier.web.http.connections import Connections
from croupier.web.http.limits import MOST_CONNECTIONS
from croupier.web.http.server import WebServer, application

from . import lacking, open_club
from .commands import start, wait_for


class Client:
    def __init__(self, url):
        self.url, self.port = url, httpx.URL(url).port
        self._opened = ExitStack()
        self._client = self._opened.enter_context(httpx.Client(base_url=url, timeout=60, trust_env=False))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._opened.close()

    def send(self, text):
        """A connection on which just this has been sent."""
        connection = self._opened.enter_context(socket.create_connection(("127.0.0.1", self.port), 30))
        connection.sendall(text.encode())
        return connection

    def begin(self, path, token=None, method="GET", **body):
        """A connection with a whole request on it, whose answer has not been waited for."""
        return self.send(request_text(method, path, token, json.dumps(body) if body else ""))

    def request(self, method, path, token=None, headers=None, **more):
        credentials = {"Authorization": f"Bearer {token}"} if token else {}
        return self._client.request(method, f"/api/{path}", headers=credentials | (headers or {}), **more)

    def get(self, path, token=None):
        response = self.request("GET", path, token)
        assert response.status_code == 200, response.text
        return response.json()

    def post(self, path, token, **body):
        return self.request("POST", path, token, json=body)

    def events(self, path, token=None, after=0, count=None):
        """Until the stream ends, or until `count` have come."""
        headers = {"Last-Event-ID": str(after)} | ({"Authorization": f"Bearer {token}"} if token else {})
        found = []
        with self._client.stream("GET", f"/api/{path}/events", headers=headers) as response:
            for line in response.iter_lines():
                found += [json.loads(line[6:])] if line.startswith("data: ") else []
                if len(found) == count:
                    break
        return found


class Server(Client):
    def __init__(self, store, *flags, **settings):
        self.process = start("serve", "--db", store, "--port", 0, "--json", *flags, **settings)
        super().__init__(json.loads(self.process.stdout.readline())["url"])

    def __exit__(self, *_):
        super().__exit__()
        self.process.kill()
        self.log = self.process.communicate()[1]


@contextmanager
def server_in_this_process(store, connections=MOST_CONNECTIONS):
    """For a test that patches the server, or looks into it."""
    with open_club(store, at_a_terminal=True) as club, socket.create_server(("127.0.0.1", 0)) as listening:
        app, opened = application(club, connections=connections), Connections(connections)
        server, url = WebServer(app, opened), f"http://127.0.0.1:{listening.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=([listening],))
        thread.start()

        def stop():
            server.should_exit = True

        try:
            wait_for(lambda: server.started)
            with Client(url) as client:
                client.scheduler, client.connections = app.state.scheduler, opened
                client.stop = stop
                yield client
        finally:
            stop()
            thread.join()


def request_text(method, path, token=None, body="", length=None):
    lines = [f"{method} /api/{path} HTTP/1.1", "Host: localhost", "Content-Type: application/json"]
    lines += [
        f"Content-Length: {length or len(body)}",
        *([f"Authorization: Bearer {token}"] if token else []),
    ]
    return "\r\n".join([*lines, "", body])


def answer_on(connection):
    """The answer, as far as the end of its headers."""
    answer = HTTPResponse(connection)
    answer.begin()
    return answer


def next_events(answer, until=None):
    """From a stream, until it ends or has given event number `until`."""
    found = []
    while not (found and found[-1]["n"] == until) and (line := answer.readline()):
        found += [json.loads(line[6:])] if line.startswith(b"data: ") else []
    return found


def is_turned_away(answer):
    """Whether the answer is that of a busy server, in the form of every error."""
    if answer.status != 503:
        return False
    return int(answer.headers["Retry-After"]) > 0 and set(json.load(answer)) == {"error", "rule"}


def seat_two(club, cup="cup", **settings):
    """Seat Ann, who leads, and Bo at Truco. Return the table's path and their tokens."""
    club.new(cup, "truco", rounds=1, options={"flor": False}, **settings)
    club.enter(cup, "Ann", "Bo")
    tokens = club.token(cup, "Ann"), club.token(cup, "Bo")
    club.pair(cup, tables=["Ann,Bo"])
    return f"tables/{cup}/r1/t1", *tokens


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    # The shell is the same engine without a window's own toolbars, which cost more than most pages do.
    names = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        lacking("Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-background-networking"])


def open_page(browser, url, width=1280):
    """The page, and a list that gathers its errors."""
    page, errors = browser.new_page(viewport={"width": width, "height": 800}), []
    page.on("console", lambda message: errors.append(message.text) if message.type == "error" else None)
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.goto(url)
    return page, errors

"""A real server on loopback, and a real browser."""

import json
import shutil
from contextlib import contextmanager

import httpx

from . import lacking
from .commands import start


class Server:
    def __init__(self, store, *flags):
        self.process = start("serve", "--db", store, "--port", 0, "--json", *flags)
        self.url = json.loads(self.process.stdout.readline())["url"]
        self._client = httpx.Client(base_url=self.url, timeout=60, trust_env=False)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._client.close()
        self.process.kill()
        self.log = self.process.communicate()[1]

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


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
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

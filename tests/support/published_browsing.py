"""A published site as a browser meets it: a folder on disk, and the same under a sub-path of a plain web server."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from encounters.publishing.contents.site import open_site


def write_site(campaign, folder, only=""):
    """`only` keeps the files whose paths begin so."""
    with open_site(campaign.pk) as files:
        for file in (each for each in files if each.path.startswith(only)):
            path = folder / file.path
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(file.render())


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        """The tests read failures from the browser."""


@contextmanager
def hosting(folder):
    """Serves a folder on loopback, and gives its address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@contextmanager
def reading(browser, top):
    """Gives a function that opens a page of the site at `top`. Any error, or any request elsewhere, fails the test."""
    contexts, faults = [], []

    def opened(path, width=1280, **options):
        contexts.append(
            browser.new_context(base_url=top, viewport={"width": width, "height": 800}, **options)
        )
        page = contexts[-1].new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("request", lambda request: request.url.startswith(top) or faults.append(request.url))
        page.goto(top + path)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert faults == []

"""Serving a site, opening a page, and recording whatever goes wrong on it."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from generalizzare import sources
from tests.shelf import ROOT

REPOSITORY = "https://github.com/esempio/generalizzare"
PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True}
LAPTOP = {"viewport": {"width": 1366, "height": 657}}
# Every page of the book, as its address without «.html».
NAMES = sorted(
    path.relative_to(ROOT).with_suffix("").as_posix() for path in sources.pages(ROOT)
)
UNFOLD = """() => {
    const all = selector => document.querySelectorAll(selector);
    all('.gz-holding').forEach(bet => bet.classList.remove('gz-holding'));
    all('article details').forEach(fold => fold.open = true);
}"""

# The page still has timers running, and writes its place once more as it is left.
_FORGET = """() => {
    Storage.prototype.setItem = () => {};
    localStorage.clear();
    sessionStorage.clear();
    document.documentElement.style.display = 'none'; // or a resize would lay it out
}"""


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@contextmanager
def serve(folder):
    handler = partial(QuietHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


class Visit:
    def __init__(self, browser, base, address, **options):
        self.base, self.problems, self.fetched = base, [], []
        context = browser.new_context(reduced_motion="reduce", **options)
        self.page = page = context.new_page()
        page.set_default_timeout(90_000)
        page.on("request", self._request)
        page.on("pageerror", lambda error: self.problems.append(f"script: {error}"))
        page.on("console", self._console)
        page.on("response", self._response)
        self._open(address)

    def start_again(self, address, viewport):
        """A first visit to another page, in this tab: a new one costs half a second."""
        self.page.evaluate(_FORGET)
        self.page.set_viewport_size(viewport)
        self.problems, self.fetched = [], []
        self._open(address)

    def unfold(self):
        self.page.evaluate(UNFOLD)

    def _open(self, address):
        self.page.goto(self.base + address)
        self.page.evaluate("document.fonts.ready.then(() => null)")

    def _request(self, request):
        if not request.url.startswith((self.base, "blob:")):
            self.problems.append(f"outside the site: {request.url}")

    def _console(self, message):
        if message.type == "error":
            self.problems.append(f"console: {message.text} {message.location['url']}")

    def _response(self, response):
        self.fetched.append(response.url)
        if response.status >= 400:
            self.problems.append(f"{response.status}: {response.url}")

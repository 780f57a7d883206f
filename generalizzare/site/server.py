"""`generalizzare mostra`: the built site, on this computer only."""

import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from generalizzare.cli import Parser
from generalizzare.errors import BookError

_HELP = """Uso: generalizzare mostra [CARTELLA] [--porta N]

Apre su questo computer il sito già costruito, che così può eseguire Python.
CARTELLA è quella del libro; se manca, è la cartella corrente. La porta è la 8000.
"""
# Python asks Windows' registry, where a script is sometimes text/plain.
_TYPES = {
    ".css": "text/css",
    ".epub": "application/epub+zip",
    ".gif": "image/gif",
    ".html": "text/html",
    ".ipynb": "application/x-ipynb+json",
    ".jpeg": "image/jpeg",
    ".jpg": "image/jpeg",
    ".js": "text/javascript",
    ".json": "application/json",
    ".md": "text/plain; charset=utf-8",
    ".mjs": "text/javascript",
    ".pdf": "application/pdf",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
    ".webp": "image/webp",
    ".woff": "font/woff",
    ".woff2": "font/woff2",
    ".zip": "application/zip",
}


class _Handler(SimpleHTTPRequestHandler):
    def guess_type(self, path: Any) -> str:
        return _TYPES.get(Path(path).suffix.lower(), "application/octet-stream")

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # a rebuild shows at once
        super().end_headers()

    def handle(self) -> None:
        with suppress(ConnectionError):  # the reader has left the page
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        """A line for each request would bury the address."""


class _Server(ThreadingHTTPServer):
    # On Windows, reusing an address means sharing a port that is in use.
    allow_reuse_address = sys.platform != "win32"


def main(argv: Sequence[str]) -> int:
    parser = Parser("mostra", _HELP)
    parser.add_argument("root", type=Path, nargs="?", default=Path())
    parser.add_argument("--porta", default="8000")
    given = parser.parse_args(argv)
    if not re.fullmatch(r"[0-9]{1,5}", given.porta) or int(given.porta) > 65535:
        raise BookError(f"--porta vuole un numero fino a 65535, non «{given.porta}».")
    with open_server(given.root, int(given.porta)) as server:
        address = f"http://localhost:{server.server_port}/"
        print(f"Il sito è su {address} (Ctrl+C per chiudere)", flush=True)
        with suppress(KeyboardInterrupt):
            server.serve_forever()
    return 0


def open_server(root: Path, port: int) -> ThreadingHTTPServer:
    site = root.resolve() / "_build" / "html"
    if not (site / "index.html").is_file():
        raise BookError(
            f"{site}: il sito non c'è. Per farlo: generalizzare costruisci."
        )
    try:
        return _Server(("127.0.0.1", port), partial(_Handler, directory=site))
    except OSError:
        raise BookError(
            f"la porta {port} non è libera: indicane un'altra con --porta."
        ) from None

import mimetypes
import threading
from http.client import HTTPConnection

import pytest

from generalizzare.errors import BookError
from generalizzare.site import server


@pytest.fixture
def port(tmp_path):
    (site := tmp_path / "_build" / "html").mkdir(parents=True)
    for name in ("index.html", "a.js", "a.mjs", "a.wasm"):
        (site / name).touch()
    with server.open_server(tmp_path, 0) as running:
        threading.Thread(target=running.serve_forever, args=[0.01]).start()
        yield running.server_port
        running.shutdown()


def test_the_types_do_not_depend_on_the_system(port, monkeypatch):
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_: ("text/plain", None))

    def kind(path):
        connection = HTTPConnection("127.0.0.1", port)
        connection.request("HEAD", path)
        with connection.getresponse() as response:
            return response.getheader("Content-Type")

    assert kind("/") == "text/html"
    assert kind("/a.js?v=1") == kind("/a.mjs") == "text/javascript"
    assert kind("/a.wasm") == "application/wasm"


def test_a_mistake_gets_its_remedy(port, tmp_path):
    for arguments, message in [
        ([str(tmp_path), "--porta", str(port)], "indicane un'altra"),
        ([str(tmp_path), "--porta", "70000"], "fino a 65535"),
        ([str(tmp_path / "altrove")], "generalizzare costruisci"),
        (["--port"], "non capisco «--port». Vedi generalizzare mostra --help"),
    ]:
        with pytest.raises(BookError, match=message):
            server.main(arguments)

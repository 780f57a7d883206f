"""Moving the pictures out of each page, so that its text arrives first."""

import re
from base64 import b64decode
from hashlib import sha256
from pathlib import Path

from sphinx.application import Sphinx

from generalizzare.site import hooks

_PICTURE = re.compile(
    r'(?P<hidden><div class="gz-frame" style="display:none"><figure [^>]*>)?'
    r"(?P<opening><img [^>]*?)"
    r'src="data:image/(?P<kind>webp|png|jpeg|gif|svg)(?:\+xml)?;base64,(?P<data>[^"]+)"'
)


def connect(app: Sphinx) -> None:
    def save(found: re.Match[str], root: str) -> str:
        data = b64decode(found["data"])
        name = f"_images/{sha256(data).hexdigest()[:16]}.{found['kind']}"
        Path(app.outdir, "_images").mkdir(exist_ok=True)
        Path(app.outdir, name).write_bytes(data)
        # sliders.js fetches a slider's other frames when the reader comes near it.
        lazy = 'loading="lazy" ' if found["hidden"] else ""
        return f'{found["hidden"] or ""}{found["opening"]}{lazy}src="{root}{name}"'

    hooks.rewrite_pages(
        app, lambda html, root: _PICTURE.sub(lambda found: save(found, root), html)
    )

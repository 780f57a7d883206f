"""Figures for a page that does not move: a slider becomes a few of its frames."""

import json
import re
from base64 import b64decode
from hashlib import sha256
from html import escape
from io import BytesIO
from itertools import product, takewhile
from pathlib import Path

from bs4 import BeautifulSoup, Tag
from PIL import Image, UnidentifiedImageError

from generalizzare.editions import markup, wording

_MOST_FRAMES, _MOST_TALL_FRAMES = 6, 3  # a tall frame has two panels, as a rule
_SENTENCE_END = re.compile(r"(?<=[.?!]) (?=[A-ZÀ-Ý«])")

Position = tuple[int, ...]


def chosen(names: list[str], start: int, text: str, most: int) -> list[int]:
    """Which of a slider's positions to print, of those that have these `names`.

    All, if they fit two rows. Else the starting one, the two ends, and those that the
    `text` speaks of; or the middle one, if that makes only two.
    """
    if len(names) <= min(4, most):
        return list(range(len(names)))
    spoken = (
        place
        for place, name in enumerate(names)
        if re.search(rf"(?<![\w,.]){re.escape(name)}(?!\w|[,.]\d)", text)
    )
    places = list(dict.fromkeys([start, 0, len(names) - 1, *spoken]))[:most]
    return sorted(places + [len(names) // 2] * (len(places) == 2))


def print_figures(soup: BeautifulSoup, desk: Path) -> None:
    """Turn sliders and figures into plates, and save every picture in `desk`."""
    for slider in soup.select(".gz-slider"):
        slider.replace_with(_plate(_frames(slider)))
    for gesture in soup.select(wording.GESTURE):
        gesture.decompose()
    for live in soup.select(".gz-live"):
        for caption in live.select("figcaption"):
            caption.append(" Sul sito questa figura si può muovere.")
        live.unwrap()
    for figure in soup.select("figure.gz-figure"):
        figure.replace_with(_plate([("", figure)]))
    for image in soup.select("img"):
        if name := _save(str(image.get("src", "")), desk):
            image.attrs = {"src": name, "alt": str(image.get("alt", ""))}
        else:
            image.replace_with(str(image.get("alt", "")))


def _around(figure: Tag) -> list[Tag]:
    """The paragraphs next to a figure, up to the first thing that is not one."""
    result = figure.find_parent(class_="result") or figure
    sides = result.find_previous_siblings(), result.find_next_siblings()
    return [p for side in sides for p in takewhile(lambda b: b.name == "p", side)]


def _frames(slider: Tag) -> list[tuple[str, Tag]]:
    """Each frame under a picture of its sliders.

    The slider that moves is the one which the text asks to move, or else the first.
    """
    controls = slider.select("input")
    labels = [str(control["aria-label"]) for control in controls]
    names = [json.loads(str(control["data-names"])) for control in controls]
    everywhere = product(*(range(len(values)) for values in names))
    figures = dict(zip(everywhere, slider.select(".gz-frame figure"), strict=True))
    start = tuple(int(str(control["value"])) for control in controls)
    asked = " ".join(g.text for p in _around(slider) for g in p.select(wording.GESTURE))
    axis = next((axis for axis, label in enumerate(labels) if label in asked), 0)
    text = " ".join(block.text for block in _around(slider))
    most = _MOST_TALL_FRAMES if markup.is_tall(str(slider.img)) else _MOST_FRAMES
    places = chosen(names[axis], start[axis], text, most)

    def setting(at: Position) -> str:
        return "; ".join(
            f"{escape(label)} "
            f'<span class="slider" data-share="{place / max(1, len(values) - 1):.2f}">'
            f"=</span> {escape(values[place])}"
            for label, values, place in zip(labels, names, at, strict=True)
        )

    positions = [(*start[:axis], place, *start[axis + 1 :]) for place in places]
    return [(setting(at), figures[at]) for at in positions]


def _plate(frames: list[tuple[str, Tag]]) -> BeautifulSoup:
    """A child for each frame, then one for the caption."""
    name, captions, children = "", [], []
    for letter, (setting, figure) in zip("abcdefghijklmno", frames, strict=False):
        for strong in figure.select("figcaption > strong")[:1]:
            name = strong.extract().text
        captions.append("".join(c.text for c in figure.select("figcaption")).strip())
        # In full, since the caption may fall on the next page.
        own = escape(f"{name.rstrip('.')} ({letter})")
        label = f"<p><strong>{own}</strong> {setting}</p>" * bool(setting)
        children.append(f'<div class="frame">{label}<p>{figure.img}</p></div>')
    caption = f"<p><strong>{escape(name)}</strong> {_joined(captions)}</p>" * bool(name)
    anchor = f' id="{escape(name)}"' * bool(re.search(r"\d", name))
    return markup.parse(
        f'<div class="plate"{anchor}>{"".join(children)}'
        f'<div class="caption">{caption}</div></div>'
    )


def _joined(captions: list[str]) -> str:
    """What every frame says, once; around it, what each one adds, under its letter."""
    split = [_SENTENCE_END.split(caption) for caption in captions]
    shared = [s for s in split[0] if all(s in sentences for sentences in split)]
    letters: dict[str, list[str]] = {}
    for letter, sentences in zip("abcdefghijklmno", split, strict=False):
        if own := " ".join(s for s in sentences if s not in shared):
            letters.setdefault(own, []).append(letter)
    added = [
        f"<strong>({', '.join(found)})</strong>\N{NO-BREAK SPACE}{escape(own)}"
        for own, found in letters.items()
    ]
    opening = next((i for i, s in enumerate(split[0]) if s not in shared), len(shared))
    said = [escape(sentence) for sentence in shared]
    closing = " ".join(said[opening:])
    # In a paragraph of its own, or it would seem to be about the last frame.
    closing = f"</p><p>{closing}" if closing else ""
    return " ".join([*said[:opening], *added]) + closing


def _save(address: str, desk: Path) -> str | None:
    """The name of the file: a PNG, since most e-readers know no WebP."""
    header, _, content = address.partition(";base64,")
    data = b64decode(content)
    stem = sha256(data).hexdigest()[:16]
    if header == "data:image/svg+xml":
        (desk / f"{stem}.svg").write_bytes(data)
        return f"{stem}.svg"
    try:
        picture = Image.open(BytesIO(data))
    except UnidentifiedImageError:
        return None
    mode = "RGBA" if picture.has_transparency_data else "RGB"
    picture.convert(mode).save(desk / f"{stem}.png", compress_level=2)
    return f"{stem}.png"

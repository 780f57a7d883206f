"""Using the page's Python: running an editor, and moving a live figure."""

from playwright.sync_api import expect

EXERCISE = '.gz-runner[data-kind="esercizio"]'
EXPERIMENT = '.gz-runner[data-kind="esperimento"]'
_START = 180_000  # milliseconds, for a Python that may have to start first


def button(box, name):
    return box.get_by_role("button", name=name, exact=True)


def answer(box):
    expect(button(box, "Ferma")).to_be_hidden(timeout=_START)
    return box.get_by_role("status").text_content()


def run(box, source=None):
    if source is not None:
        box.get_by_role("textbox").fill(source)
    button(box, "Esegui").click()
    return answer(box)


def settled(view):
    expect(view).not_to_have_attribute("aria-busy", "true", timeout=_START)
    return view


def figure(page, number):
    view = page.locator(".gz-view").nth(number - 1)
    view.evaluate("view => view.scrollIntoView({block: 'center'})")
    return view


def caption(view):
    return settled(view).locator(".gz-caption").text_content().split(". ", 1)[1]


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, handle, right, down):
    x, y = centre(handle)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + right, y + down, steps=5)
    page.mouse.up()

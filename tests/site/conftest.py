"""The built site, a local server for it, and Chromium."""

import os
import shutil

import pytest
from filelock import FileLock
from playwright.sync_api import sync_playwright

from generalizzare.site.builder import build_site
from tests.shelf import ROOT
from tests.site import live_book, sample
from tests.site.visits import REPOSITORY, Visit, serve


def pytest_itemcollected(item):
    item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def chromium():
    names = [
        # The same engine without a browser's windows, so a tab costs a third less.
        os.environ.get("CHROMIUM", "chromium-headless-shell"),
        "chromium",
        "google-chrome",
        "chromium-browser",
    ]
    found = next(filter(None, map(shutil.which, names)), None)
    if found is None:
        pytest.skip("no Chromium on PATH: install it, or set CHROMIUM to its path")
    return found


@pytest.fixture(scope="session")
def shared_folder(tmp_path_factory, worker_id):
    """The same for all workers, so that each site is built once."""
    base = tmp_path_factory.getbasetemp()
    return base if worker_id == "master" else base.parent


@pytest.fixture(scope="session")
def site(shared_folder):
    """The book itself."""
    html = shared_folder / "_build" / "html"
    with FileLock(shared_folder / "site.lock"), pytest.MonkeyPatch.context() as patch:
        if not html.exists():
            patch.setenv("BOOK_REPO_URL", REPOSITORY.replace("//", "//io:segreto@"))
            for name in ("BOOK_REPO_BRANCH", "BOOK_SITE_URL"):
                patch.delenv(name, raising=False)
            build_site(ROOT, shared_folder)
    return html


def built_once(root, write):
    with FileLock(root.with_suffix(".lock")):
        if not root.exists():
            write(root)
            build_site(root)
    return root / "_build" / "html"


@pytest.fixture(scope="session")
def sample_site(shared_folder):
    return built_once(shared_folder / "sample", sample.write)


@pytest.fixture(scope="session")
def live_site(shared_folder):
    return built_once(shared_folder / "live", live_book.write)


@pytest.fixture(scope="session")
def live_served(live_site):
    with serve(live_site) as address:
        yield address


@pytest.fixture(scope="session")
def sample_served(sample_site):
    with serve(sample_site.parent) as address:
        yield f"{address}html/"


@pytest.fixture(scope="session")
def python(site):
    if not (site / "_static" / "python").exists():
        pytest.skip("the site has no Python runtime: it needs npm and the network")


@pytest.fixture(scope="session")
def served(chromium, site):
    """The site's address, under a sub-path as on GitHub Pages."""
    with serve(site.parent) as address:
        yield f"{address}html/"


@pytest.fixture(scope="module")
def browser(chromium):
    # Per module: Playwright's event loop must be gone before a test starts a kernel.
    quiet = [
        "--disable-background-networking",
        "--disable-component-update",
        # No page reaches the network. Intercepting requests would turn off the cache.
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--no-proxy-server",
        # Each new window would also render an address bar, for a second or two.
        "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,"
        "PreloadTopChromeWebUI,WebUIReloadButton,SpareRendererForSitePerProcess",
        # A page lives for a second, too little to repay the optimising compilers.
        "--js-flags=--max-opt=1 --min-semi-space-size=64 --single-threaded-gc",
    ]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=quiet)


@pytest.fixture
def visit(browser):
    visits = []

    def open_page(base, page, **options):
        visits.append(Visit(browser, base, page, **options))
        return visits[-1]

    yield open_page
    for opened in visits:
        opened.page.context.close()


@pytest.fixture
def read(visit, sample_served):
    """Open a page of the sample book. Nothing may go wrong on it, or after it."""
    visits = []

    def open_page(address=sample.LESSON, **options):
        visits.append(visit(sample_served, address, **options))
        return visits[-1].page

    yield open_page
    assert [problem for opened in visits for problem in opened.problems] == []

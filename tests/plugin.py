"""Settings for every pytest run, also on a notebook that lies outside the checkout."""

import os
import tempfile
from pathlib import Path

import nbval.kernel
import pytest
from jupyter_client import KernelManager

from generalizzare import notebooks
from generalizzare.notebooks.execution import REPRODUCIBLE, private_sockets


def pytest_configure(config):
    for name, value in REPRODUCIBLE.items():
        os.environ.setdefault(name, value)
    config.option.nbval_sanitize_with = str(Path(__file__).with_name("nbval.cfg"))

    def manager(**options):
        folder = tempfile.TemporaryDirectory()
        config.add_cleanup(folder.cleanup)
        return KernelManager(**options, **private_sockets(Path(folder.name)))

    nbval.kernel.KernelManager = manager


def pytest_ignore_collect(collection_path):
    """nbval leaves alone a notebook that is not in the book's contents."""
    if collection_path.suffix == ".ipynb":
        return collection_path in notebooks.left_out(collection_path.parent) or None


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    """The order in which workers take the files, so that neither is left waiting.

    One builds the site, which the other would wait for, while that runs notebooks.
    The files with no slow test come last, and even out the end.
    """
    if not hasattr(config, "workerinput"):
        return
    slow = {item.path for item in items if item.get_closest_marker("slow")}
    items.sort(
        key=lambda item: (
            item.path.name != "test_every_page.py",
            item.path.suffix != ".ipynb",
            item.path not in slow,
        )
    )


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("GENERALIZZARE_NO_SKIP"):
        report.outcome = "failed"
    return report

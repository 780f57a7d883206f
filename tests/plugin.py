"""Settings for every pytest run, also on a notebook that lies outside the checkout."""

import os
from pathlib import Path

import pytest

from generalizzare.notebooks.execution import REPRODUCIBLE


def pytest_configure(config):
    for name, value in REPRODUCIBLE.items():
        os.environ.setdefault(name, value)
    config.option.nbval_sanitize_with = str(Path(__file__).with_name("nbval.cfg"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("GENERALIZZARE_NO_SKIP"):
        report.outcome = "failed"
    return report

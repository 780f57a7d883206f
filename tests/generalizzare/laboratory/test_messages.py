"""Findings, the verdict and the upload button: the reader's text stays text."""

import warnings

import pytest

from generalizzare.laboratory import messages, upload
from generalizzare.laboratory.findings import Finding
from generalizzare.laboratory.gain import Gain
from generalizzare.laboratory.messages import axis_text, show_findings
from generalizzare.laboratory.verdict import show_verdict
from generalizzare.laboratory.wording import amount
from lib.display import new_figure


@pytest.fixture
def shown(monkeypatch):
    bundles = []
    for module in (messages, upload):
        monkeypatch.setattr(module, "display", lambda b, raw: bundles.append(b))
    upload._button.cache_clear()
    yield bundles
    upload._button.cache_clear()


def test_warnings_come_first_and_markup_is_escaped(shown):
    findings = [Finding("<u>", "uno"), Finding("Due", "<b>$x$", warning=True)]
    show_findings(findings, otherwise="niente")
    assert [b["text/plain"] for b in shown] == ["Avviso. Due\n<b>$x$", "<u>\nuno"]
    assert "&lt;b&gt;$x$" in shown[0]["text/html"]
    assert "&lt;u&gt;" in shown[1]["text/html"]
    assert "mathjax_ignore" in shown[0]["text/html"]


def test_no_finding_is_said_too(shown):
    show_findings([], otherwise="niente")
    assert [bundle["text/plain"] for bundle in shown] == ["niente"]


@pytest.mark.parametrize("text", [r"$\x{$", r"\$^$ $", "価\t😀\0", "$^" * 40])
def test_any_text_can_be_drawn(text):
    figure, ax = new_figure()
    ax.set_title(axis_text(text))
    with warnings.catch_warnings(action="error"):
        figure.canvas.draw()
    assert axis_text(text).count("$") == axis_text(text).count(r"\$")


def test_a_long_name_keeps_both_ends():
    assert axis_text("Popolazione  legale\n2011", 12) == "Popolaz…2011"
    assert axis_text("Età in mesi", 11) == "Età in mesi"


@pytest.mark.parametrize(
    ("value", "text"),
    [(12345.6, "12.300"), (-0.012345, "−0,0123"), (0, "0"), (1.234e-9, "1,23e−09")],
)
def test_amounts_have_three_digits(value, text):
    assert amount(value) == text


def test_the_verdict_gives_the_error_its_interval_and_the_open_warnings(shown):
    findings = [Finding("Doppioni", "…", warning=True), Finding("Date", "…")]
    show_verdict("imparato", Gain(0.75, 0.5, 0.955), "Uno.", "", findings=findings)
    title, _, measured, *rest = shown[0]["text/plain"].splitlines()
    assert title == "Verdetto: il modello ha imparato qualcosa."
    assert measured.endswith("fa 25 (intervallo al 95%: da 4,5 a 50).")
    assert rest == ["Uno.", "Avvisi da rileggere: doppioni."]


def test_the_verdict_invents_no_margin(shown):
    show_verdict("incerto", Gain(0.5, float("-inf"), 1))
    show_verdict("niente", None)
    assert shown[0]["text/plain"].endswith("non permette di stimarne l'incertezza.")
    assert "100" not in shown[1]["text/plain"]
    with pytest.raises(ValueError, match="outcome"):
        show_verdict("boh", None)


def test_an_upload_survives_rerunning_the_cell_and_is_not_stored(shown):
    upload.show_upload()
    with pytest.raises(ValueError, match="Non hai caricato"):
        upload.uploaded_file()
    receive = upload._button()._handle_custom_msg
    receive({"kind": "start", "name": "dati.csv", "size": 3}, [])
    receive({"kind": "piece"}, [memoryview(b"a;")])
    with pytest.raises(ValueError, match="non è ancora arrivato tutto"):
        upload.uploaded_file()
    receive({"kind": "piece"}, [memoryview(b"b")])
    upload.show_upload()
    assert upload.uploaded_file() == b"a;b"
    assert upload.open_upload().name == "dati.csv"
    assert shown[0] == shown[1]
    assert shown[0]["text/plain"].startswith("Quando esegui il notebook")

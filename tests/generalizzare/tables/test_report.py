import json
import pickle

import pandas as pd
import pytest

from generalizzare.tables import Refusal, table_report


def test_the_report_follows_the_table_without_being_copied(read):
    table = read("a;b\nx;1,5\ny;2\n")
    report = table_report(table)
    assert type(table) is pd.DataFrame
    assert "Separatore: punto e virgola." in report.decisions
    for derived in (
        table.copy(),
        table[table["b"] > 1].sort_values("b").dropna(),
        pd.concat([table, table]),
    ):
        assert table_report(derived) is report
    assert repr(table_report(pickle.loads(pickle.dumps(table)))) == repr(report)
    assert json.loads(json.dumps(table.attrs)) == table.attrs


def test_a_table_from_elsewhere_has_no_report():
    with pytest.raises(ValueError, match="read_table"):
        table_report(pd.DataFrame())


def test_text_from_the_file_is_escaped(read):
    text = "Titolo <i>\na;<b>\n" + "x;1\n" * 30 + "x;<img src=x>\x1b[2J\n"
    report = table_report(read(text, warns="riga 33"))
    html = report._repr_html_()
    assert "&lt;img src=x&gt;" in html
    assert not any(tag in html for tag in ("<img", "<b>", "<i>"))
    assert "\x1b" not in repr(report)


def test_every_unread_cell_is_kept_and_few_are_shown(read):
    report = table_report(read("x\n" + "1\n" * 900 + "boh\n" * 100, warns="100"))
    assert report.unread["riga"].tolist() == list(range(902, 1002))
    assert repr(report).count("Riga ") == 20


def test_a_warning_keeps_cause_and_advice_apart(read):
    table = read("a. o b=\n31\n35\n-999\n40\n", warns="-999")
    report = table_report(pickle.loads(pickle.dumps(table)))
    (doubt,) = report.warnings
    assert doubt.cause == (
        "Colonna «a. o b=»: -999 è lontano dagli altri valori (celle: 1). L'ho tenuto"
    )
    assert doubt.advice == "Se indica un dato mancante, usa missing=[-999]."
    assert doubt == f"{doubt.cause}. {doubt.advice}"
    assert report.sentinels == {doubt: ("a. o b=", -999)}


def test_a_column_that_stays_text_has_lost_no_unit(read):
    table = read("id;x\na;1 €\nb;2 €\nc;3 €\nd;poco\ne;tanto\n", warns="resta testo")
    report = table_report(table)
    assert (report.decisions[-1], report.units) == ("Colonna «x»: testo.", {})


def test_a_message_without_arguments_keeps_the_remedy_in_the_file(read):
    (doubt,) = table_report(read("a;b;c\nx;1;2\ny;3\nz;4;5\n", warns="campi")).warnings
    assert doubt.without_arguments == (
        "I campi non sono 3 (riga 3): li ho messi a sinistra. Se sono fuori posto, "
        "correggi il file."
    )
    with pytest.raises(Refusal, match="skip_lines=") as caught:
        read("a;b\nx;1\ny;3;4\n", header=1)
    assert caught.value.without_arguments.endswith("che contengono il separatore.")

import pytest

from generalizzare.cli import main
from generalizzare.errors import BookError
from generalizzare.notebooks.execution import execute
from tests.drafts import code, notebook, save, text

pytestmark = pytest.mark.slow

CLAIMS = """assert x < 0.3, "L'errore è basso."
assert x > 0, "L'errore è positivo."
for limite in (0.1, 0.2):
    assert (
        x < limite
    ), "Però è «minimo»."  # vale per tutti
# Senza messaggio.
assert x == 1"""


def test_all_failing_conclusions_are_named_with_the_numbers(tmp_path, capsys):
    cells = code("x = 3 / 8\nprint(x)"), text("Vale 0,125.")
    path = save(tmp_path / "a.ipynb", *cells, code(CLAIMS, tags=["conclusioni"]))
    before = path.read_bytes()
    assert main(["aggiorna", str(path)]) == 1
    out, err = capsys.readouterr()
    assert [line.strip() for line in err.splitlines()[1:4]] == [
        "«L'errore è basso.»",
        "«Però è «minimo».»",
        "«Senza messaggio. (x == 1)»",
    ]
    assert "cella 2: 0,125" in out
    assert path.read_bytes() == before


def test_a_conclusion_that_crashes_is_an_error_at_its_own_line(tmp_path):
    claims = code("assert (\n1\n), 'Uno.'\nassert {}[3], 'Tre.'", tags=["conclusioni"])
    with pytest.raises(BookError, match=r"KeyError: 3\n.*riga 4: assert \{\}\[3\]"):
        execute(notebook(claims), tmp_path / "a.ipynb")

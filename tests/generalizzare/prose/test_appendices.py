import re

import pytest

from generalizzare.errors import BookError
from generalizzare.prose import appendices

PAGES = {
    "glossario.md": "# Glossario\n\n## Vicini più prossimi\n\nUn modello.\n",
    "bibliografia.md": "# Bibliografia\n\n<!-- bibliografia -->\n",
    "riferimento.md": "# La libreria\n\n<!-- riferimento -->\n",
}


@pytest.mark.parametrize(
    ("name", "addition"),
    [
        ("glossario.md", '<div id="vicini-più-prossimi"></div>\n\n## Vicini'),
        ("bibliografia.md", '<div id="stone1974"></div>\n\n**'),
        ("riferimento.md", "### `fit_polynomial`\n\n```python\nfit_polynomial("),
    ],
)
def test_a_page_is_filled_once_and_the_site_gets_it_back_bare(tmp_path, name, addition):
    page = tmp_path / name
    page.write_text(PAGES[name], encoding="utf-8")
    filled = appendices.outdated(tmp_path)[page]
    assert addition in filled
    assert appendices.bare(filled) == PAGES[name]
    page.write_text(filled, encoding="utf-8")
    assert appendices.outdated(tmp_path) == {}


def test_a_work_without_a_year_is_listed_beside_its_authors_others(tmp_path):
    works = "@book{b, author={A Bo}, year=1999}\n@book{a, author={A Bo}}"
    (tmp_path / "references.bib").write_text(works)
    (page := tmp_path / "bibliografia.md").write_text(PAGES[page.name])
    assert re.findall(r"\((.*)\)", appendices.filled(page)) == ["s.d.", "1999"]


def test_a_page_saved_in_another_encoding_is_named(tmp_path):
    (tmp_path / "glossario.md").write_text(PAGES["glossario.md"], encoding="cp1252")
    with pytest.raises(BookError, match=r"glossario\.md.*UTF-8"):
        appendices.outdated(tmp_path)

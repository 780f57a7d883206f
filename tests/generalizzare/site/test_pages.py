from importlib import import_module

import pytest

from generalizzare.site import pages
from generalizzare.site.finishing import formulas
from generalizzare.site.lookup import passages
from generalizzare.site.source import reference


@pytest.mark.parametrize(
    "heading",
    ["Perché-l'errore-(medio),-è-qui?", "Perch%C3%A9-l’errore-%28medio%29-è-qui"],
)
def test_a_link_names_a_heading_as_jupyterlab_does(heading):
    link = pages._relink(f"([qui](05-cv.ipynb#{heading})), [x](https://a.it/b.md#Su)")
    assert link == (
        "([qui](05-cv.ipynb#perché-lerrore-medio-è-qui)), [x](https://a.it/b.md#Su)"
    )


def test_the_reference_has_each_public_name_once_and_at_its_home():
    found = {name: [m.name for m in members] for name, members in reference.modules()}
    assert "ridge_path" in found["lib.linear"]
    assert "slider" in found["lib.display"]
    assert "read_table" in found["generalizzare.tables"]
    assert "analyze" in found["generalizzare.laboratory"]
    assert not [name for name in found if "._" in name or "laboratory." in name]
    assert sum(names.count("slider") for names in found.values()) == 1
    for module, names in found.items():
        assert all(callable(getattr(import_module(module), name)) for name in names)


def test_a_formula_is_typeset_and_reads_as_prose_in_a_passage():
    tex = r"\(\frac{\sigma^2}{m} &lt; \hat f_i\)"
    html = formulas.typeset_page(
        '<head></head><article><section id="a"><h1>Titolo</h1><p>Vale '
        f'<span class="math notranslate nohighlight">{tex}</span>, sempre.</p>'
        '<details class="hide"><pre>ax.plot()</pre></details>'
        '<section id="b"><h2>Dentro</h2><pre>ridge(X)</pre></section></section>',
        "../",
    )
    assert "\\frac" not in html
    assert "../_static/mathjax/MathJax_Main-Regular.woff" in html
    assert [(p.anchor, p.title, p.prose, p.code) for p in passages.split(html)] == [
        ("a", "Titolo", ["Vale σ²/m < f\u0302_i, sempre."], ""),
        ("b", "Dentro", [], "ridge"),
    ]

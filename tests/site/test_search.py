"""Searching, from disk, which is the harder case."""

import re

import pytest
from playwright.sync_api import expect

from tests.site import checks
from tests.site.visits import Visit

# A query, how far down its passage may come, and the start of that passage's page and
# part of its heading. The glossary's term usually comes just before a lesson's section.
QUERIES = [
    ("validazione incrociata", 1, "glossario", "Cross-validation"),
    ("Validazione  Incrociata", 2, "05", "ruotare"),
    ("perché l'errore di training è ottimista", 1, "01", "ottimista"),
    ("perche la radice", 1, "08", "radice"),
    ("sovradattamento", 1, "glossario", "Overfitting"),
    ("curva a U", 2, "01", "curva a U"),
    ("bias varianza", 1, "02", "Bias e varianza"),
    ("curve di apprendimento", 2, "03", "Curve di apprendimento"),
    ("maledizione del vincitore", 2, "04", "maledizione"),
    ("Hoeffding", 2, "04", "maledizione"),
    ("quanti fold", 1, "05", "Quanti fold"),
    ("nested cross-validation", 3, "05", "vincitore"),
    ("GridSearchCV", 3, "05", "iperparametri"),
    ("data leakage", 2, "06", "Data leakage"),
    ("sovracampionare prima di dividere", 1, "06", "copie"),
    ("lasso", 1, "glossario", "^Lasso"),
    ("come scegliere lambda", 1, "07", "Scegliere λ"),
    ("soft thresholding", 1, "glossario", "Soglia morbida"),
    ("colonne gemelle", 1, "08", "gemelle"),
    ("gradi di liberta", 1, "glossario", "Gradi di libertà"),
    ("AIC", 2, "09", "AIC"),
    ("selezione in avanti", 2, "09", "Una alla volta"),
    ("weight decay", 2, "10", "weight decay"),
    ("ipotesi della lotteria", 2, "11", "lotteria"),
    ("learning rate", 1, "glossario", "Tasso di apprendimento"),
    ("dov'è il gradiente?", 2, "12", "gradiente"),
    ("xgboost", 2, "13", "XGBoost"),
    ("soglia e costi", 2, "15", "costi"),
    ("predizione conforme", 4, "16", "in fila"),
    ("covariate shift", 3, "17", "Tre modi"),
    ("che cos'è il test set", 1, "glossario", "Test set"),
    ("regolariz", 1, "glossario", "Regolarizzazione"),
    ("classi sbilanciate", 1, "glossario", "Classi sbilanciate"),
    ("serie temporali", 1, "glossario", "Serie temporale"),
    ("feature selection", 1, "glossario", "Selezione delle colonne"),
    ("importanza delle variabili", 1, "glossario", "permutazione"),
    ("valori mancanti", 1, "glossario", "Valori mancanti"),
    ("monitoraggio", 1, "glossario", "Monitoraggio"),
    ("norma L1", 1, "glossario", "^Lasso"),
    ("R²", 1, "glossario", "determinazione"),
    ("LOOCV", 1, "glossario", "Leave-one-out"),
    ("Colab", 1, "come-usare", "Portare via"),
    ("ridge_path", 1, "riferimento", "ridge_path"),
    ("installare su Windows", 2, "come-usare", "Windows"),
]


@pytest.fixture(scope="module")
def search(browser, site):
    opened = Visit(browser, f"{site.as_uri()}/", "search.html?q=lasso")

    def results(query):
        """Each result's page, heading and preview."""
        opened.page.evaluate("query => Search.performSearch(query)", query)
        return opened.page.locator("ul.search > li").evaluate_all(
            """all => all.map(li => [li.firstChild.pathname.split('/').pop(),
                li.firstChild.textContent, li.lastChild.textContent])"""
        )

    results.page = opened.page
    yield results
    assert opened.problems == []
    opened.page.context.close()


@pytest.mark.parametrize(("query", "rank", "page", "heading"), QUERIES)
def test_a_query_finds_its_passage(search, query, rank, page, heading):
    found = search(query)
    first = [(name, title) for name, title, _ in found[:rank]]
    assert any(n.startswith(page) and re.search(heading, t) for n, t in first), first
    code = re.compile(r"\\[a-zA-Z(\[]|\$|\bax\.|new_figure|import ")
    lessons = [text for name, _, text in found if name[0].isdigit()]
    assert [text for text in lessons if code.search(text)] == []


def test_accents_do_not_matter_and_a_common_word_is_found(search):
    assert search("perché") == search("PERCHE") == search("perchè") != []


def test_quotes_ask_for_the_phrase(search):
    exact = search("«validazione incrociata»")
    assert 0 < len(exact) < len(search("validazione incrociata"))
    assert all("validazione incrociata" in text.lower() for _, _, text in exact)


@pytest.mark.parametrize("query", ["<xyzzy>", "constructor", "?!"])
def test_nothing_found_is_said_as_text(search, query):
    assert search(query) == []
    expect(search.page.locator(".search-summary")).to_contain_text(f"«{query}»")


def test_every_word_of_the_prose_is_in_the_index(search):
    """Python stems the index and JavaScript the query: the two must agree."""
    lost = search.page.evaluate(
        """() => Search._index.docnames.flatMap(passage => passage.prose)
            .flatMap(text => new Query(text).terms)
            .filter(term => !Search._index.terms[term])"""
    )
    assert lost == []


def test_the_field_searches_as_one_types_and_speaks_italian(search):
    search.page.locator(".bd-search-container input").fill("potatura")
    expect(search.page.locator("ul.search a").first).to_have_text("Potatura")
    assert search.page.url.endswith("search.html?q=potatura")
    assert checks.english(search.page) == []
    assert checks.serious_violations(search.page) == []


@pytest.mark.parametrize(
    "holder", [".sd-tab-content:last-child", ".gz-soluzione"], ids=["tab", "fold"]
)
def test_a_click_opens_what_holds_the_words_and_marks_them(visit, served, holder):
    lesson = "book/07-ridge-e-lasso.html"
    opened = visit(served, lesson)
    page = opened.page
    text = page.locator(f"{holder} > p").evaluate_all(
        """all => all.flatMap(p => [...p.childNodes]).filter(n => n.nodeType === 3)
            .map(n => n.data).sort((a, b) => b.length - a.length)[0]"""
    )
    words = " ".join(text.split()[1:10])
    page.goto(f"{served}search.html?q={words}")
    page.locator(f"ul.search a[href^='{lesson}']").first.click()
    marked = page.locator(f"{holder} > p", has_text=words).locator("mark").first
    expect(marked).to_be_in_viewport(timeout=30_000)
    assert opened.problems == []

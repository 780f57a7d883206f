"""A small book with all that an author types, built, edited and built again."""

import re
import shutil
import subprocess
import sys
from base64 import b64encode
from io import BytesIO
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup
from PIL import Image
from pypdf import PdfReader

from generalizzare import notebooks, provenance
from generalizzare.editions import contents, paper, slides, students
from generalizzare.errors import BookError
from generalizzare.site.builder import build_site
from generalizzare.site.source.links import Links
from generalizzare.site.takeaway import offered
from tests import drafts
from tests.drafts import small_book, text

FORMULAS = r"""$\newcommand{\norma}[1]{\lVert #1 \rVert}$ Vale \eqref{eq:somma}:
\begin{align}
a &= \norma{b} & c &= 56 \label{eq:somma} \\
e &= {\color{red} f} + \textcolor{blue}{g} & d &= 78
\end{align}
e poi $$\begin{aligned} c &= 56 & d &= 78 \end{aligned}$$ fine."""
BETS = [
    "**Scommetti.** Sale?\n\n- **A.** Sì\n- **B.** No\n\n<details>\n"
    "<summary>Mostra la risposta</summary>\n\n- **A.** Sbagliata. Scende.\n"
    "- **B.** Giusta. Cala di 3<!--fonte_c-->.\n\n</details>",
    "**Scommetti.** Quanti?\n\n- **Stima:** da 0 a 100 %\n\n<details>\n"
    "<summary>Mostra la risposta</summary>\n\n"
    "**Risposta:** 84%<!--fonte_d-->. Per poco.\n\n</details>",
]
NEEDS_PANDAS = """import pandas as pd
from lib.display import Control, Drawing, Plot, live

serie = pd.Series([1])

def disegna(n):
    return Drawing(Plot((0, 1), (0, 1)), alt="Vuoto.", caption=f"{len(serie)}.")

live(disegna, n=Control("n", [1, 2]))"""
TOC = """format: jb-book
root: book/inizio
chapters:
- file: book/01-uno
  sections:
  - file: book/approfondimenti/01-uno
- file: book/glossario
- file: book/bibliografia
"""
MAP = """# Inizio

[Vai](01-uno.ipynb#Perché-l'errore?)

<div class="gz-map">

- **Parte I.**
  - [Lezione 1](01-uno.ipynb)
- **Parte II.**
  - [Lezione 2](02-due.ipynb)

</div>
"""


def seal(path):
    """As a run would, which these pages of text can do without."""
    notebook = notebooks.read(path)
    provenance.stamp(notebook, notebook, path.parent, "")
    notebooks.write(path, notebook)


def save(path, *cells):
    seal(drafts.save(path, *cells))


def edit(path, old, new):
    drafts.edit(path, old, new)
    seal(path)


def picture(colour):
    Image.new("RGB", (40, 20), colour).save(buffer := BytesIO(), "PNG")
    return buffer.getvalue()


def write_book(root):
    book = small_book(root, "inizio")
    (root / "_toc.yml").write_text(TOC)
    (book / "approfondimenti").mkdir()
    (book / "inizio.md").write_text(MAP)
    (book / "foto.png").write_bytes(picture("blue"))
    (book / "glossario.md").write_text(
        "# Glossario\n\n## Rischio\n\nUn errore.\n\nDove se ne parla: "
        "in fondo alla [lezione 2](02-due.ipynb#Due), [lezione 1](01-uno.ipynb)."
    )
    (book / "bibliografia.md").write_text("# Bibliografia\n\n<!-- bibliografia -->\n")
    (book / "references.bib").write_text("@book{a1, author={A B}, title={T}, year=1}")
    pasted = text("![incollata](attachment:image.png) ![su disco](foto.png)")
    pasted.attachments = {
        "image.png": {"image/png": b64encode(picture("red")).decode()}
    }
    save(
        book / "01-uno.ipynb",
        text("# 1. Uno\n\n**Prerequisiti:** la [seconda lezione](02-due.ipynb#Due)."),
        text(
            "## Venti<!--fonte_a--> punti\n\nSbaglia di 0,5<!--fonte_b-->, `1<!--x-->`."
        ),
        text("## Perché l'errore?"),
        text(FORMULAS),
        pasted,
        *(text(bet, tags=["scommessa"]) for bet in BETS),
        text("Vedi [oltre](approfondimenti/01-uno.ipynb#Più-a-fondo)."),
    )
    save(
        book / "approfondimenti" / "01-uno.ipynb",
        text(
            "# Ancora uno\n\n## Più a fondo\n\nIl [rischio](../glossario.md#rischio)."
        ),
        text("Con [B](../bibliografia.md#a1), i [punti](../01-uno.ipynb#Venti-punti)."),
    )
    save(book / "02-due.ipynb", text("# 2. Due\n\n## Due\n\nRitirata."))
    return book


def everything(folder):
    found = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in found}


def article(site, name):
    return BeautifulSoup((site / "book" / name).read_text("utf-8"), "html.parser")


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = tmp_path_factory.mktemp("libro è qui")
    write_book(root)
    return root


@pytest.fixture(scope="module")
def site(root):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BOOK_REPO_URL", "https://github.com/a/b")
        return build_site(root).parent


@pytest.fixture(scope="module")
def edition(root, tmp_path_factory):
    folder = tmp_path_factory.mktemp("edizioni")
    paper.write(contents.load(root), folder)
    with ZipFile(folder / "generalizzare.epub") as epub:
        chapters = [epub.read(n) for n in epub.namelist() if n.endswith("xhtml")]
    return PdfReader(folder / "generalizzare.pdf"), b"".join(chapters).decode()


def test_a_page_in_a_subfolder_has_its_links_and_its_own_download(site):
    page = article(site, "approfondimenti/01-uno.html")
    assert {
        "../glossario.html#rischio",
        "../bibliografia.html#a1",
        "../01-uno.html#venti-punti",
        "../../_sources/book/approfondimenti/01-uno.ipynb",
        "../../generalizzare.zip",
        "https://mybinder.org/v2/gh/a/b/main?urlpath=lab/tree/book/approfondimenti/"
        "01-uno.ipynb",
    } <= {link.get("href") for link in page.select("a")}
    project = ZipFile(site / "generalizzare.zip")
    assert b"Ancora" in project.read("generalizzare/book/approfondimenti/01-uno.ipynb")


def test_a_link_to_a_section_is_written_as_in_jupyterlab(site):
    link = article(site, "inizio.html").find("a", string="Vai")
    assert link["href"] == "01-uno.html#perche-l-errore"


def test_the_sources_of_numbers_are_only_in_the_notebooks(site, edition):
    holders = [name for name, data in everything(site).items() if b"fonte_" in data]
    assert {re.sub(r"\.js$", "", name) for name in holders} == {
        "_sources/book/01-uno.ipynb"
    }
    assert "1<!--x-->" in article(site, "01-uno.html").text
    assert "fonte_" not in edition[1]


def test_an_absent_lesson_leaves_its_words_but_no_link_map_entry_or_pointer(site):
    assert "la seconda lezione." in article(site, "01-uno.html").article.text
    assert "Parte II" not in article(site, "inizio.html").text
    assert "Dove se ne parla: lezione 1." in article(site, "glossario.html").text
    assert not [name for name, data in everything(site).items() if b"02-due" in data]


def test_formulas_and_pictures_reach_the_site(site):
    page = article(site, "01-uno.html").article
    assert "\\" not in page.text and len(page.select("math")) == 3
    assert {tag["mathcolor"] for tag in page.select("[mathcolor]")} == {"red", "blue"}
    shown = [
        (site / "book" / image["src"]).read_bytes() for image in page.select("img")
    ]
    assert shown == [picture("red"), picture("blue")]


def test_formulas_pictures_and_bets_reach_the_pdf_and_the_epub(edition):
    pdf, epub = edition
    front, back = "".join(p.extract_text() for p in pdf.pages).rsplit("Scommessa 1", 1)
    assert not set("\\⟦⟧") & set(front) and "(1)" in front and "Più a fondo" in front
    assert "La tua stima, da 0 a 100" in front
    for answer in ("Cala di 3", "84%. Per poco"):
        assert answer not in front and answer in back and answer in epub
    assert sum(len(page.images) for page in pdf.pages) == 2
    assert any(b"1 0 0 scn" in page.get_contents().get_data() for page in pdf.pages)
    assert re.findall('mathcolor="(.*?)"', epub) == ["#ff0000", "#0000ff"]


def test_the_kit_keeps_the_folders_and_the_bets_without_their_answers(root, tmp_path):
    book = contents.load(root)
    students.write(book, tmp_path)
    lesson = (tmp_path / "01-uno.ipynb").read_text("utf-8")
    assert "Stima" in lesson and "fonte_b" in lesson
    assert "84%" not in lesson and "Giusta" not in lesson
    assert notebooks.read(tmp_path / "approfondimenti" / "01-uno.ipynb").cells
    (decks := tmp_path / "diapositive").mkdir()
    slides.write(book, decks)
    deck = BeautifulSoup((decks / "01-uno.html").read_text("utf-8"), "html.parser")
    answers = [fragment.text for fragment in deck.select(".fragment")]
    assert answers == ["Cala di 3.", "84%. Per poco."]


def test_a_rebuild_is_a_clean_build_and_hides_no_fault(tmp_path, capsys):
    book = write_book(tmp_path)
    lesson, further = book / "01-uno.ipynb", book / "approfondimenti" / "01-uno.ipynb"
    site = build_site(tmp_path).parent
    assert "prerequisiti: 01-uno richiede 02-due." in capsys.readouterr().out
    good = everything(site)

    edit(lesson, "--> punti", "--> casi")  # to which a page that is not edited links
    for _ in range(2):
        with pytest.raises(BookError, match=r"approfondimenti.*cella 2: .*venti-punti"):
            build_site(tmp_path)
    assert everything(site) == good
    edit(further, "#Venti-punti", "#Venti-casi")
    build_site(tmp_path)

    untouched = tmp_path / "_build/.cache/_build/html/book/glossario.html"
    written = untouched.stat().st_mtime_ns
    edit(lesson, "![incollata](attachment:image.png)", "Una frase nuova.")
    (book / "foto.png").write_bytes(picture("green"))
    rebuilt = everything(build_site(tmp_path).parent)
    assert untouched.stat().st_mtime_ns == written
    assert b"Una frase nuova" in rebuilt["book/01-uno.html"]
    shutil.rmtree(tmp_path / "_build")
    clean = everything(build_site(tmp_path).parent)
    assert [n for n in {*clean, *rebuilt} if clean.get(n) != rebuilt.get(n)] == []


def test_a_withdrawn_page_leaves_nothing_and_its_editions_are_not_offered(tmp_path):
    write_book(tmp_path)
    (tmp_path / "_toc.yml").write_text(f"{TOC}- file: book/02-due\n")
    (folder := tmp_path / "_build" / "edizioni").mkdir(parents=True)
    (folder / "generalizzare.pdf").write_text("Ritirata")
    offered.stamp(folder, Links(tmp_path))
    assert (build_site(tmp_path).parent / offered.PDF).is_file()
    (tmp_path / "_toc.yml").write_text(TOC)
    plain = "from jupyter_book.cli.main import main; main()"
    subprocess.run([sys.executable, "-c", plain, "build", tmp_path, "-W"], check=True)
    left = [n for n, d in everything(tmp_path / "_build").items() if b"Ritirata" in d]
    assert left == [offered.PDF]
    assert (tmp_path / "_build" / "html" / "book" / "01-uno.html").is_file()


def test_each_fault_names_its_cell_and_no_private_file_is_taken(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path.parent)  # as in `generalizzare costruisci FOLDER`
    private = "«clienti.csv» non è un file del libro"
    faults = {
        "[dati](clienti.csv)": private,
        "{download}`clienti.csv`": private,
        "```{include} clienti.csv\n```": private,
        "```{literalinclude} clienti.csv\n```": private,
        "```{csv-table}\n:file: clienti.csv\n```": private,
        "[dati][d]\n\n[d]: clienti.csv": private,
        "[altro](99-nulla.ipynb)": "cella 2: «altro» rimanda a 99-nulla.ipynb",
        "$\\frazione{1}$": "cella 2: non so comporre .*\\\\frazione non esiste",
        "$\\eqref{x}$": "cella 2: nessuna formula",
        "![a](manca.png)": "cella 2: l'immagine «manca.png» non esiste",
        "#### Troppo": "cella 2: un titolo di livello 4",
    }
    pages = (f"p{i}" for i in range(len(faults)))
    book = small_book(tmp_path, *pages, "traccia", "da", "altra", "vivo")
    save(book / "altra.ipynb", text("# Altra"))
    (book / "da.md").write_text("# Da\n\n[Vai](altra.ipynb#Perché-no)", "utf-8")
    (book / "clienti.csv").write_text("nome\nRiservatissimo\n")
    for i, fault in enumerate(faults):
        save(book / f"p{i}.ipynb", text(f"# Pagina {i}"), text(fault))
    save(
        book / "traccia.ipynb",
        text("# Traccia"),
        text("Facile.", tags=["intuizione"]),
        text("Vedi [qui](#nulla).", tags=["formale"]),
    )
    drafts.save(book / "vivo.ipynb", text("# Vivo"), drafts.code(NEEDS_PANDAS))
    with pytest.raises(BookError) as error:
        build_site(tmp_path)
    said = str(error.value)
    for i, message in enumerate(faults.values()):
        assert re.search(rf"p{i}\.ipynb.*{message}", said), said
    assert "traccia.ipynb, cella 3: il collegamento a «nulla»" in said
    assert re.search(r"da\.md.*perché-no", said), said
    assert re.search(r"vivo\.ipynb.*cella 2.*«serie» \(pandas\)", said), said
    assert len(said.splitlines()) == len(faults) + 4, said
    assert b"Riservatissimo" not in b"".join(everything(tmp_path / "_build").values())

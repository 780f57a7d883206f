"""A lesson with one live figure of each kind, and two editors."""

import pytest

from generalizzare.cli import main
from tests.drafts import code, save, small_book, text

PAGE = "book/01-vivo.html"

SETUP = """import numpy as np

from lib.data import sample_wave, wave
from lib.display import (
    Button, Case, Check, Color, Control, Drawing, Plot, Points, Threshold, it, live
)
from lib.polynomials import fit_polynomial

SEME = 0"""
DATA = """x, y = np.array([-0.8, -0.3, 0.2, 0.7]), np.array([-1.0, -1.0, 1.0, 1.0])
griglia = np.linspace(-1, 1, 201)  # prova anche 11"""
MODEL = """from sklearn.linear_model import LogisticRegression

modello = LogisticRegression(C=100).fit(x[:, None], y)
probabilita = modello.predict_proba(griglia[:, None])[:, 1]"""
POLYNOMIAL = """def disegna(punti, grado):
    x, y = punti
    curva = fit_polynomial(x, y, grado).predict(griglia)
    grafico = Plot((-1, 1), (-2, 2), xlabel="x", ylabel="y")
    grafico.line(griglia, wave(griglia), Color.TRUTH, width=1.3, dashed=True)
    grafico.line(griglia, curva)
    grafico.label(-0.95, 1.7, f"<b>grado {grado}</b>", Color.MODEL)
    return Drawing(
        grafico,
        alt=f"Un polinomio di grado {grado}.",
        caption=f"{len(x)} punti, grado {grado}, media {it(y.mean(), '.2f')}.",
    )

live(disegna, punti=Points(x, y, add=2), grado=Control("Grado", range(10), 1), number=1)
"""
THRESHOLD = """def disegna(soglia):
    sopra = Plot((0, 1), (0, 80), title="Le probabilità", height=2.2)
    conteggi, bordi = np.histogram(probabilita, 10, (0, 1))
    sopra.bars(bordi[1:] - 0.05, conteggi, Color.THIRD, width=0.09)
    sotto = Plot((0, 1), (1, 1000), xlabel="soglia", ylog=True, height=1.8)
    sotto.band([soglia, 1], 1, 1000)
    sotto.points(soglia, (probabilita > soglia).sum() + 1, hollow=True)
    didascalia = f"Soglia {it(soglia)}, quota {it(float(1) / (1 - soglia), '.1f')}."
    return Drawing(sopra, sotto, alt="Un istogramma.", caption=didascalia)

live(disegna, soglia=Threshold("Soglia", 0.5, step=0.1), number=2)"""
CLOUD = """def disegna(quanti, centro):
    rng = np.random.default_rng(SEME)
    grafico = Plot((-1, 1), (-1.5, 1.5), equal=True)
    for _ in range(quanti):
        curva = fit_polynomial(*sample_wave(20, 0.3, rng), 3).predict(griglia)
        grafico.line(griglia, curva, width=1, opacity=0.4)
    giro = np.linspace(0, 2 * np.pi, 60)
    grafico.shape(centro[0] + np.cos(giro) / 2, centro[1] + np.sin(giro) / 2)
    didascalia = f"{quanti} curve, {it(curva[0], '.3f')}, x {it(centro[0])}."
    return Drawing(grafico, alt="Una nuvola.", caption=didascalia)

live(
    disegna,
    quanti=Button("Nuovo campione", start=1, most=12, also={"Altri dieci": 10}),
    centro=Points(0, 0, move="y", name="Centro"),
    number=3,
)"""
EXERCISE = (
    "def doppio(x):\n    # Scrivi qui il tuo codice.\n    ...\n\n\nverifica(doppio)"
)
SOLUTION = "def doppio(x):\n    return 2 * x\n\n\nverifica(doppio)"


def _cells():
    return [
        text("# 1. Dal vivo"),
        *map(code, (SETUP, DATA, MODEL)),
        code(POLYNOMIAL, tags=["hide-input"]),
        text("Trascina."),
        *(code(cell, tags=["hide-input"]) for cell in (THRESHOLD, CLOUD)),
        code("griglia = probabilita = None"),
        code("N = 4  # prova anche 5\nprint('somma', N + 2)", tags=["nel-browser"]),
        code(
            "verifica = Check(Case('due', (2,), 4))", tags=["esercizio", "hide-input"]
        ),
        code(EXERCISE, tags=["esercizio"]),
    ]


def write(root):
    """The lesson, run, and its slides."""
    path = save(small_book(root, "01-vivo") / "01-vivo.ipynb", *_cells())
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("GENERALIZZARE_SILENZIO")  # as at an author's desk
        assert main(["aggiorna", str(path)]) == 0
    assert main(["docenti", str(root), "--solo", "diapositive"]) == 0

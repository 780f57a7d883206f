"""Questions of judgement: a choice, the reason for it, and what to do next."""

import tomllib
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
from numpy.random import Generator

from generalizzare.teaching.questions.exercise import Exercise, Kind, listed, n, row
from lib.display import Color, new_figure
from lib.display.style import use_decimal_comma

_WRITTEN = tomllib.loads(Path(__file__).with_name("studies.toml").read_text("utf-8"))


def _choice(
    text: str, cases: Sequence[tuple[str, str, str]], case: int, rng: Generator
) -> Exercise:
    """Each case is an option, the reason for it and its sequel. They are shuffled."""
    order = rng.permutation(len(cases)).tolist()
    _, reason, sequel = cases[case]
    options = [cases[i][0] for i in order]
    return Exercise(text, order.index(case), reason, options=options, sequel=sequel)


def diagnosis(rng: Generator) -> Exercise:
    floor, case = int(rng.integers(20, 60)), int(rng.integers(3))
    ratios = np.array([(0.2, 3.0), (2.9, 3.05), (0.95, 1.08)][case])
    train, test = (floor * ratios).round()
    cases = [
        (
            "È troppo flessibile per questi dati.",
            "Sul training scende molto sotto il rumore, quindi lo ha imparato a "
            "memoria; sul test lo paga.",
            "Un modello più rigido, oppure più osservazioni.",
        ),
        (
            "È troppo rigido per questi dati.",
            "Sbaglia molto più del rumore già sulle osservazioni che ha visto, e i "
            "due errori sono vicini.",
            "Un modello più flessibile.",
        ),
        (
            "È vicino al meglio che si possa fare.",
            "Entrambi gli errori sono vicini all'errore irriducibile, sotto il quale "
            "il rischio non può scendere.",
            "Tenerlo: con queste variabili nessun modello fa molto meglio.",
        ),
    ]
    text = (
        f"Il rumore ha varianza {floor}. Un modello ha errore quadratico medio "
        f"{n(train)} sul training set e {n(test)} su un test set molto grande. Qual è "
        "la diagnosi?"
    )
    return _choice(text, cases, case, rng)


def bias_or_variance(rng: Generator) -> Exercise:
    truth, case = int(rng.integers(40, 90)), int(rng.integers(3))
    bias, spread = [(12, 0.5), (0, 6), (12, 6)][case]
    scatter = spread * rng.permutation([-3, -1, 0, 1, 3])
    predictions = (truth + bias * rng.choice([-1, 1]) + scatter).round()
    cases = [
        (
            "Quasi solo dal bias.",
            "Le previsioni sono vicine tra loro, ma tutte dalla stessa parte del vero.",
            "Un modello più flessibile: altri dati, o una media, non spostano il bias.",
        ),
        (
            "Quasi solo dalla varianza.",
            "La previsione media è giusta, ma ogni campione ne dà una molto diversa.",
            "Più osservazioni, la media di più modelli o un modello più rigido.",
        ),
        (
            "Da entrambi, in parti simili.",
            "La previsione media dista dal vero quanto le previsioni distano da essa.",
            "Più dati o una media per la varianza, e un'altra forma di modello per il "
            "bias.",
        ),
    ]
    text = (
        f"In un punto la curva vera vale {truth}. Lo stesso tipo di modello, "
        "addestrato su cinque campioni, vi fa queste previsioni. Da dove viene il suo "
        "errore?"
    )
    exercise = _choice(text, cases, case, rng)
    return replace(exercise, table=[row("previsione", predictions)])


def learning_curve(rng: Generator) -> Exercise:
    case, floor = int(rng.integers(3)), int(rng.integers(4, 13))
    doublings = np.arange(6)
    limit = floor * (2.2 if case == 1 else 1.03)
    gap = floor * rng.uniform(1.5, 2) * (0.82 if case == 0 else 0.35) ** doublings
    sizes = int(rng.choice([50, 100, 200])) * 2**doublings
    figure, ax = new_figure(height=3)
    ax.plot(doublings, limit + gap, "o-", color=Color.VALIDATION, label="validazione")
    ax.plot(doublings, limit - 0.4 * gap, "s--", color=Color.TRAIN, label="training")
    ax.axhline(floor, color=Color.TRUTH, linestyle=":", label="rumore")
    ax.set(ylim=(0, 4.6 * floor), xlabel="osservazioni di training", ylabel="errore")
    ax.set_xticks(doublings, sizes)
    ax.legend(ncols=3, loc="upper right")
    use_decimal_comma(figure)
    figure.savefig(picture := BytesIO(), format="png", dpi=140)
    cases = [
        (
            "Mancano osservazioni.",
            "Negli ultimi raddoppi l'errore di validazione scende ancora, e il "
            "divario resta largo.",
            "Raccogliere altre osservazioni.",
        ),
        (
            "Il modello è troppo rigido.",
            "Le due curve sono unite e piatte, molto sopra il rumore: altri dati non "
            "le spostano.",
            "Provare un modello più flessibile.",
        ),
        (
            "Resta solo l'errore irriducibile.",
            "L'errore di validazione è arrivato al rumore: con queste variabili "
            "nessun modello fa meglio.",
            "Cercare variabili nuove, o fermarsi.",
        ),
    ]
    text = "Ecco due curve di apprendimento. Che cosa impedisce all'errore di scendere?"
    return replace(
        _choice(text, cases, case, rng),
        png=picture.getvalue(),
        alt=f"Il rumore vale {floor}. A ogni raddoppio delle osservazioni l'errore di "
        f"validazione vale {listed((limit + gap).round(1))}.",
    )


def fair_split(rng: Generator) -> Exercise:
    setting, case = rng.choice(_WRITTEN["setting"]), int(rng.integers(3))
    subject = setting["subject"]
    data = [
        f"una sola osservazione per ogni {subject}, tutte dello stesso periodo. Il "
        "modello servirà per altri soggetti, nelle stesse condizioni",
        f"decine di osservazioni per ogni {subject}, tutte dello stesso periodo. Il "
        "modello servirà per altri soggetti, nelle stesse condizioni",
        f"tre anni di osservazioni per ogni {subject}. Il modello servirà per gli "
        "stessi soggetti, nei mesi che verranno",
    ][case]
    cases = [
        (
            "Mescolando le osservazioni: non serve altro.",
            "Le osservazioni sono indipendenti, e quelle future somigliano a queste: "
            "una estratta a sorte è un caso nuovo.",
            "Una cross-validation con KFold(shuffle=True), e un test set estratto a "
            "sorte.",
        ),
        (
            "Tenendo insieme le osservazioni ripetute di un soggetto.",
            "Mescolando, il modello ritroverebbe in validazione i soggetti del "
            "training, e la stima sarebbe ottimista.",
            f"GroupKFold, con un gruppo per ogni {subject}; anche il test set ha "
            "soggetti suoi.",
        ),
        (
            "Seguendo l'ordine delle date.",
            "Mescolando, il modello conoscerebbe i giorni successivi a quello da "
            "prevedere, e la stima sarebbe ottimista.",
            "TimeSeriesSplit: addestrare sul passato e validare sul periodo dopo, con "
            "gli ultimi mesi come test set.",
        ),
    ]
    text = (
        f"{setting['who']} vuole prevedere {setting['amount']}. Ha {data}. Qual è il "
        "modo più semplice di dividerle che dà una stima onesta dell'errore?"
    )
    return _choice(text, cases, case, rng)


def flaw(study: dict[str, Any], rng: Generator) -> Exercise:
    """One of studies.toml, with one step done wrong."""
    setting = rng.choice(_WRITTEN["setting"])
    steps = [{k: v.format(**setting) for k, v in s.items()} for s in study["step"]]
    wrong = int(rng.choice([i for i, step in enumerate(steps) if "wrong" in step]))
    done = [step["wrong" if i == wrong else "right"] for i, step in enumerate(steps)]
    is_code = study.get("listing", False)
    question = "Quale riga è sbagliata?" if is_code else "Quale passo è sbagliato?"
    return Exercise(
        f"{study['story'].format(**setting)} {question}",
        wrong,
        steps[wrong]["why"],
        options=[f"Riga {i + 1}." for i in range(len(done))] if is_code else done,
        listing=done if is_code else (),
        sequel=steps[wrong]["right"].strip(),
    )


KINDS = [
    Kind(1, "La diagnosi da due errori", diagnosis),
    Kind(2, "Bias o varianza?", bias_or_variance),
    Kind(3, "Leggere le curve di apprendimento", learning_curve, staple=True),
    Kind(6, "Scegliere la divisione", fair_split, staple=True),
    *(Kind(s["lesson"], s["title"], partial(flaw, s)) for s in _WRITTEN["study"]),
]

"""Exercises on Parts I and II: measuring an error, and validating."""

from io import BytesIO

import numpy as np
from numpy.random import Generator

from generalizzare.editions.assessment.exercise import (
    Exercise,
    Kind,
    listed,
    n,
    row,
    shuffled,
)
from lib.bias_variance import decompose
from lib.display import Color, new_figure
from lib.display.style import use_decimal_comma
from lib.linear import least_squares
from lib.repetitions import mean_and_error
from lib.validation import (
    leave_one_out_residuals,
    one_standard_error_rule,
    paired_comparison,
)


def baseline_error(rng: Generator) -> Exercise:
    train, test = rng.integers(15, 45, 4), rng.integers(15, 45, 3)
    guess = least_squares(np.zeros((4, 1)), train).intercept
    squares = (test - guess) ** 2
    return Exercise(
        f"Le consegne del training set sono durate {listed(train)} minuti; quelle del "
        f"test set {listed(test)}. Quanto vale l'errore quadratico medio di test della "
        "baseline, che risponde sempre con una media?",
        squares.mean(),
        f"La baseline impara solo dal training set, e risponde {n(guess)}. Sul test i "
        f"quadrati degli scarti sono {listed(squares)}: se ne fa la media.",
    )


def diagnosis(rng: Generator) -> Exercise:
    floor, case = int(rng.integers(20, 60)), int(rng.integers(3))
    ratios = np.array([(0.2, 3.0), (2.9, 3.05), (0.95, 1.08)][case])
    train, test = (floor * ratios).round()
    names = [
        "È troppo flessibile per questi dati.",
        "È troppo rigido per questi dati.",
        "È vicino al meglio che si possa fare.",
    ]
    reasons = [
        "Sul training scende molto sotto il rumore, quindi lo ha imparato a memoria; "
        "sul test lo paga.",
        "Sbaglia molto più del rumore già sulle righe che ha visto, e il divario è "
        "piccolo.",
        "Entrambi gli errori sono vicini al rumore, sotto il quale il rischio non può "
        "scendere.",
    ]
    options, right = shuffled(names, case, rng)
    return Exercise(
        f"Il rumore ha varianza {floor}. Un modello ha errore quadratico medio "
        f"{n(train)} "
        f"sul training set e {n(test)} su un test set molto grande. Qual è la "
        "diagnosi?",
        right,
        reasons[case],
        options=options,
    )


def bias_and_variance(rng: Generator) -> Exercise:
    truth = int(rng.integers(20, 40))
    predictions = truth + rng.integers(1, 5) + rng.integers(-4, 5, 4)
    parts = decompose(predictions[:, None], [truth])
    name, value = [
        ("il bias al quadrato", parts.bias2),
        ("la varianza", parts.variance),
    ][rng.integers(2)]
    return Exercise(
        f"In un punto la curva vera vale {truth}. Secondo il campione che gli capita, "
        f"un modello vi prevede, con uguale probabilità, {listed(predictions)}. "
        f"Quanto vale {name}?",
        float(value),
        f"La previsione media è {n(predictions.mean())}. Il quadrato della sua "
        "distanza "
        f"dal vero è il bias al quadrato, {n(float(parts.bias2))}; la media dei "
        "quadrati degli "
        f"scarti delle previsioni da essa è la varianza, {n(float(parts.variance))}.",
    )


def averaged_models(rng: Generator) -> Exercise:
    variance, rho, models = (
        rng.integers(4, 30),
        rng.integers(1, 8) / 10,
        rng.choice([4, 5, 10, 20]),
    )
    shared, own = rho * variance, (1 - rho) * variance / models
    return Exercise(
        f"Fai la media di {models} modelli. Ciascuno ha varianza {variance}, e due "
        f"qualsiasi hanno correlazione {n(rho)}. Quanto vale la varianza della media?",
        shared + own,
        f"La parte comune, {n(rho)} × {variance} = {n(shared)}, resta. Il resto si "
        "divide "
        f"per il numero dei modelli, e diventa {n(own)}. Si sommano le due parti.",
    )


def reducible_share(rng: Generator) -> Exercise:
    floor, risk, spread = np.cumsum(rng.integers(5, 40, 3))
    return Exercise(
        f"La baseline ha errore quadratico medio {spread}, il tuo modello {risk}, e il "
        f"rumore ha varianza {floor}. Quale frazione dell'errore riducibile hai "
        "eliminato?",
        (spread - risk) / (spread - floor),
        f"Si potevano togliere {spread} − {floor} = {spread - floor}; ne hai tolti "
        f"{spread} − {risk} = {spread - risk}. La risposta è il loro rapporto.",
    )


def learning_curve(rng: Generator) -> Exercise:
    case, floor = int(rng.integers(3)), int(rng.integers(4, 13))
    doublings = np.arange(6)
    limit = floor * (2.2 if case == 1 else 1.03)
    gap = floor * rng.uniform(1.5, 2) * (0.82 if case == 0 else 0.35) ** doublings
    rows = int(rng.choice([50, 100, 200])) * 2**doublings
    figure, ax = new_figure(height=3)
    ax.plot(doublings, limit + gap, "o-", color=Color.VALIDATION, label="validazione")
    ax.plot(doublings, limit - 0.4 * gap, "s--", color=Color.TRAIN, label="training")
    ax.axhline(floor, color=Color.TRUTH, linestyle=":", label="rumore")
    ax.set(ylim=(0, 4.6 * floor), xlabel="righe di training", ylabel="errore")
    ax.set_xticks(doublings, rows)
    ax.legend(ncols=3, loc="upper right")
    use_decimal_comma(figure)
    figure.savefig(picture := BytesIO(), format="png", dpi=140)
    advice = [
        "Raccogliere altre righe.",
        "Provare un modello più flessibile.",
        "Cercare colonne nuove, o fermarsi.",
    ]
    reasons = [
        "Negli ultimi raddoppi la validazione scende ancora: altre righe serviranno.",
        "La validazione è ferma molto sopra il rumore: il limite è il modello, non le "
        "righe.",
        "La validazione è arrivata al rumore: con queste colonne nessun modello fa "
        "meglio.",
    ]
    options, right = shuffled(advice, case, rng)
    return Exercise(
        "Ecco una curva di apprendimento. Per abbassare l'errore, che cosa conviene "
        "fare per prima cosa?",
        right,
        reasons[case],
        options=options,
        png=picture.getvalue(),
        alt=f"Il rumore vale {floor}. A ogni raddoppio delle righe l'errore di "
        f"validazione vale {listed((limit + gap).round(1))}.",
    )


def error_rate_uncertainty(rng: Generator) -> Exercise:
    rows = 50 * int(rng.integers(2, 17))
    wrong = int(rng.integers(rows // 20, rows // 3))
    rate = wrong / rows
    return Exercise(
        f"Un classificatore sbaglia {wrong} delle {rows} righe indipendenti di un test "
        "set. Quanto vale, in punti percentuali, l'errore standard del suo tasso di "
        "errore?",
        100 * np.sqrt(rate * (1 - rate) / rows),
        f"Il tasso è e = {n(rate)}, e il suo errore standard √(e·(1 − e)/{rows}). "
        "Per averlo in punti si moltiplica per cento.",
    )


def precision_and_recall(rng: Generator) -> Exercise:
    hit, missed, false = rng.integers(8, 60, 3)
    name, base = [("la precisione", hit + false), ("il richiamo", hit + missed)][
        rng.integers(2)
    ]
    return Exercise(
        f"Un modello segnala le caldaie a rischio di guasto. Quanto vale {name}?",
        hit / base,
        f"Gli allarmi fondati sono {hit}. La precisione li divide per tutti gli "
        "allarmi, "
        f"{hit + false}; il richiamo per tutti i guasti, {hit + missed}.",
        table=[
            ["", "allarme", "nessun allarme"],
            row("guaste", [hit, missed]),
            row("sane", [false, rng.integers(500, 900)]),
        ],
    )


def error_across_folds(rng: Generator) -> Exercise:
    errors = rng.integers(20, 50) + rng.permutation(13)[:5]
    mean, error = map(float, mean_and_error(errors))
    return Exercise(
        f"Gli errori dei fold di una cross-validation sono {listed(errors)}. "
        "Trattandoli "
        "come indipendenti, quanto vale l'errore standard della loro media? Usa la "
        "deviazione standard campionaria.",
        error,
        f"La media è {n(mean)}. I quadrati degli scarti hanno somma "
        f"{n(np.sum((errors - mean) ** 2))}: la si divide per 4, si prende la radice "
        f"({n(errors.std(ddof=1))}) e si divide per √5.",
    )


def one_standard_error(rng: Generator) -> Exercise:
    best, error = rng.integers(30, 60), int(rng.integers(2, 6))
    steps = [*np.cumsum(rng.choice([0.5, 1.5, 2.5], 4))[::-1], 0, 1]
    # Quarters keep every model clear of the limit itself.
    means = best + np.array(steps) + 0.25 * (np.array(steps) > 0)
    chosen = one_standard_error_rule(means[:, None] + [-error, error])
    return Exercise(
        f"L'errore standard del modello migliore è {error}. Quale grado sceglie la "
        "regola di un errore standard?",
        chosen + 1,
        f"Il minimo è {best}, quindi sono alla pari i modelli con errore fino a "
        f"{best + error}. Fra questi si prende il più semplice.",
        decimals=0,
        table=[row("grado", range(1, 7)), row("errore di cross-validation", means)],
    )


def paired_difference(rng: Generator) -> Exercise:
    second = rng.integers(20, 60, 5)
    first = second + rng.permutation(7)[:5] - 1
    result = paired_comparison(first, second)
    return Exercise(
        "Due modelli sono valutati sugli stessi fold. Trattando i fold come "
        "indipendenti, quanto vale l'errore standard della differenza media? Usa la "
        "deviazione standard campionaria.",
        result.naive_error,
        f"Si lavora sulle differenze, {listed(first - second)}, che hanno media "
        f"{n(result.difference)} e deviazione standard "
        f"{n(np.std(first - second, ddof=1))}: "
        "questa va divisa per √5.",
        table=[row("errori di A", first), row("errori di B", second)],
    )


def left_out_residual(rng: Generator) -> Exercise:
    x, y = np.arange(1, 5), np.cumsum(rng.integers(0, 7, 4)) + 5
    line = least_squares(x[:3, None], y[:3])
    return Exercise(
        "Il modello è la retta dei minimi quadrati. Nel leave-one-out, quanto vale il "
        "residuo (osservato meno previsto) dell'ultimo punto?",
        leave_one_out_residuals(x[:, None], y)[-1],
        f"La retta degli altri tre punti ha pendenza {n(line.coef[0])} e intercetta "
        f"{n(line.intercept)}. In x = 4 prevede {n(line.predict([[4]])[0])}, da "
        f"togliere a {y[-1]}.",
        table=[row("x", x), row("y", y)],
    )


def nested_fits(rng: Generator) -> Exercise:
    outer, inner, candidates = (
        rng.integers(3, 11),
        rng.integers(3, 6),
        rng.integers(5, 31),
    )
    return Exercise(
        f"Una cross-validation annidata ha {outer} fold esterni e {inner} interni, e "
        f"prova {candidates} configurazioni. In ogni fold esterno la vincente è "
        "riaddestrata. Quanti addestramenti servono per stimare l'errore?",
        int(outer * (inner * candidates + 1)),
        f"In ogni fold esterno sono {inner} × {candidates}, più uno; il tutto per "
        f"{outer}.",
        decimals=0,
    )


_STUDIES = [
    ("quali clienti disdiranno l'abbonamento", "cliente", "il motivo della disdetta"),
    (
        "quali pazienti saranno ricoverati di nuovo",
        "paziente",
        "il reparto del secondo ricovero",
    ),
    ("quali pompe si guasteranno", "impianto", "il costo della riparazione"),
    (
        "quali fatture saranno pagate in ritardo",
        "fornitore",
        "il numero dei solleciti spediti",
    ),
]


def spot_the_leak(rng: Generator) -> Exercise:
    (goal, subject, giveaway), leak = _STUDIES[rng.integers(4)], int(rng.integers(4))
    # For each step: done right, done wrong, and why the wrong one leaks.
    steps = [
        (
            "Tiene solo le colonne note al momento della previsione.",
            f"Tiene tutte le colonne, compreso {giveaway}.",
            "Quella colonna esiste solo dopo l'esito: contiene la risposta.",
        ),
        (
            "Sceglie le colonne più correlate al target dentro ogni fold.",
            "Sceglie le colonne più correlate al target sull'intera tabella.",
            "La scelta ha già visto le risposte delle righe di validazione.",
        ),
        (
            "Duplica le righe della classe rara dopo aver formato i fold, solo nel "
            "training.",
            "Duplica le righe della classe rara, e sulla tabella così ottenuta forma "
            "i fold.",
            "Le copie di una stessa riga finiscono sia in training sia in validazione.",
        ),
        (
            f"Mette in uno stesso fold tutte le righe di ogni {subject}.",
            f"Distribuisce a caso tra i fold le righe di ogni {subject}.",
            f"Il modello riconosce ogni {subject}, e con quelli nuovi non potrà farlo.",
        ),
    ]
    options, right = shuffled(
        [step[i == leak] for i, step in enumerate(steps)], leak, rng
    )
    return Exercise(
        f"Una collega vuole prevedere {goal}. Ha molte righe per ogni {subject}, e "
        "userà "
        "il modello su soggetti mai visti. Quale delle sue scelte è un data leakage?",
        right,
        steps[leak][2],
        options=options,
    )


KINDS = [
    Kind(1, "L'errore della baseline", baseline_error),
    Kind(1, "La diagnosi da due errori", diagnosis),
    Kind(2, "Bias e varianza in un punto", bias_and_variance),
    Kind(2, "La varianza di una media di modelli", averaged_models),
    Kind(3, "L'errore riducibile eliminato", reducible_share),
    Kind(3, "Leggere una curva di apprendimento", learning_curve),
    Kind(4, "L'errore standard di un tasso", error_rate_uncertainty),
    Kind(4, "Precisione e richiamo", precision_and_recall),
    Kind(5, "L'errore standard dei fold", error_across_folds),
    Kind(5, "La regola di un errore standard", one_standard_error),
    Kind(5, "Un confronto fold per fold", paired_difference),
    Kind(5, "Un residuo del leave-one-out", left_out_residual),
    Kind(5, "Il costo della cross-validation annidata", nested_fits),
    Kind(6, "Trovare il leakage", spot_the_leak),
]

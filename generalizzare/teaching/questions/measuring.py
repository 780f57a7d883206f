"""Sums on Parts I and II: measuring an error, and validating."""

import numpy as np
from numpy.random import Generator

from generalizzare.teaching.questions.exercise import Exercise, kind, listed, n, row
from lib.bias_variance import decompose
from lib.linear import least_squares
from lib.repetitions import mean_and_error
from lib.validation import (
    leave_one_out_residuals,
    one_standard_error_rule,
    paired_comparison,
)


@kind(1, "L'errore della baseline", "Errore quadratico medio")
def baseline_error(rng: Generator) -> Exercise:
    train, test = rng.integers(15, 45, 4), rng.integers(15, 45, 3)
    guess = least_squares(np.zeros((4, 1)), train).intercept
    squares = (test - guess) ** 2
    return Exercise(
        f"Le consegne del training set sono durate {listed(train)} minuti; quelle del "
        f"test set {listed(test)}. Quanto vale l'errore quadratico medio di test "
        "della baseline, che risponde sempre con una media?",
        squares.mean(),
        f"La baseline impara solo dal training set, e risponde {n(guess)}. Sul test i "
        f"quadrati degli scarti sono {listed(squares)}: se ne fa la media.",
    )


@kind(2, "Bias e varianza in un punto", "Bias al quadrato, varianza e rumore")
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
        f"distanza dal vero è il bias al quadrato, {n(float(parts.bias2))}; la media "
        "dei quadrati degli scarti delle previsioni da essa è la varianza, "
        f"{n(float(parts.variance))}.",
    )


@kind(2, "La varianza di una media di modelli", "Varianza della media", further=True)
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
        f"divide per il numero dei modelli, e diventa {n(own)}. Si sommano le due "
        "parti.",
    )


@kind(3, "L'errore riducibile eliminato", "Frazione eliminata dell'errore riducibile")
def reducible_share(rng: Generator) -> Exercise:
    floor, risk, spread = np.cumsum(rng.integers(5, 40, 3))
    return Exercise(
        f"La baseline ha errore quadratico medio {spread}, il tuo modello {risk}, e "
        f"il rumore ha varianza {floor}. Quale frazione dell'errore riducibile hai "
        "eliminato?",
        (spread - risk) / (spread - floor),
        f"Si potevano togliere {spread} − {floor} = {spread - floor}; ne hai tolti "
        f"{spread} − {risk} = {spread - risk}. La risposta è il loro rapporto.",
    )


@kind(4, "L'errore standard di un tasso", "Errore standard di un tasso di errore")
def error_rate_uncertainty(rng: Generator) -> Exercise:
    rows = 50 * int(rng.integers(2, 17))
    wrong = int(rng.integers(rows // 20, rows // 3))
    rate = wrong / rows
    return Exercise(
        f"Un classificatore sbaglia {wrong} delle {rows} osservazioni indipendenti di "
        "un test set. Quanto vale, in punti percentuali, l'errore standard del suo "
        "tasso di errore?",
        100 * np.sqrt(rate * (1 - rate) / rows),
        f"Il tasso è e = {n(rate)}, e il suo errore standard √(e·(1 − e)/{rows}). Per "
        "averlo in punti si moltiplica per cento.",
    )


@kind(4, "Precisione e richiamo", "Precisione e richiamo")
def precision_and_recall(rng: Generator) -> Exercise:
    hit, missed, false = rng.integers(8, 60, 3)
    name, base = [("la precisione", hit + false), ("il richiamo", hit + missed)][
        rng.integers(2)
    ]
    return Exercise(
        f"Un modello segnala le caldaie a rischio di guasto. Quanto vale {name}?",
        hit / base,
        f"Gli allarmi fondati sono {hit}. La precisione li divide per tutti gli "
        f"allarmi, {hit + false}; il richiamo per tutti i guasti, {hit + missed}.",
        table=[
            ["", "allarme", "nessun allarme"],
            row("guaste", [hit, missed]),
            row("sane", [false, rng.integers(500, 900)]),
        ],
    )


@kind(5, "L'errore standard dei fold", "Errore standard della media dei fold")
def error_across_folds(rng: Generator) -> Exercise:
    errors = rng.integers(20, 50) + rng.permutation(13)[:5]
    mean, error = map(float, mean_and_error(errors))
    return Exercise(
        f"Gli errori dei fold di una cross-validation sono {listed(errors)}. "
        "Trattandoli come indipendenti, quanto vale l'errore standard della loro "
        "media? Usa la deviazione standard campionaria.",
        error,
        f"La media è {n(mean)}. I quadrati degli scarti hanno somma "
        f"{n(np.sum((errors - mean) ** 2))}: la si divide per 4, si prende la radice "
        f"({n(errors.std(ddof=1))}) e si divide per √5.",
    )


@kind(5, "La regola di un errore standard", "Regola di un errore standard")
def one_standard_error(rng: Generator) -> Exercise:
    best, error = rng.integers(30, 60), int(rng.integers(2, 6))
    simpler = rng.integers(2, 7)  # the degrees below the best one, out of eight
    falling = np.cumsum(rng.choice([0.5, 1.5, 2.5], simpler))[::-1]
    steps = [*falling, *range(8 - simpler)]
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
        table=[row("grado", range(1, 9)), row("errore di cross-validation", means)],
    )


@kind(
    5,
    "Un confronto fold per fold",
    "Errore standard della media dei fold",
    further=True,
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
        f"{n(np.std(first - second, ddof=1))}: questa va divisa per √5.",
        table=[row("errori di A", first), row("errori di B", second)],
    )


@kind(5, "Un residuo del leave-one-out", "Retta dei minimi quadrati", further=True)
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


@kind(
    5,
    "Il costo della cross-validation annidata",
    "Addestramenti in una cross-validation annidata",
    further=True,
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


@kind(6, "Le monete fortunate", "Coincidenze attese")
def lucky_coins(rng: Generator) -> Exercise:
    size, coins = int(rng.integers(4, 9)), 500 * int(rng.integers(1, 11))
    return Exercise(
        f"Una tabella ha {size} osservazioni, con target sì o no, e {coins} variabili "
        "che sono lanci di monete. Quante variabili, in media, coincidono con il "
        "target su tutte le osservazioni?",
        coins / 2**size,
        f"Una moneta le indovina tutte una volta su {2**size}: si divide {coins} per "
        f"{2**size}.",
        decimals=1,
    )

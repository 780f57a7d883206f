"""Simulated tables whose right verdict is known."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator


@dataclass(frozen=True)
class Simulated:
    """A table with target `y`, and the settings that a reader would give.

    `fresh` holds many more rows of the same kind, when rows are independent and tails
    are light: the true risk is measured on them.
    """

    table: pd.DataFrame
    settings: dict[str, Any] = field(default_factory=dict)
    fresh: pd.DataFrame | None = None


def columns(rng: Generator, m: int) -> pd.DataFrame:
    table = pd.DataFrame(rng.normal(size=(m, 4)), columns=list("abcd"))
    return table.assign(tipo=rng.choice(list("pqrs"), m))


def rows(rng: Generator, fewest: int = 80) -> int:
    return int(np.exp(rng.uniform(np.log(fewest), np.log(600))))


def independent(
    rng: Generator, target: Callable[[pd.DataFrame], Any], fewest: int = 80
) -> Simulated:
    m = rows(rng, fewest)
    table = columns(rng, m + 10_000)
    table["y"] = target(table)
    return Simulated(table.iloc[:m], fresh=table.iloc[m:])


def coin(rng: Generator, logit: Any) -> Any:
    return np.where(rng.logistic(size=len(logit)) < logit, "sì", "no")


def patients(rng: Generator) -> pd.DataFrame:
    """Repeated visits, whose target depends only on who the patient is."""
    k = rng.integers(20, 60)
    who = rng.permutation(np.repeat(np.arange(k), rng.integers(4, 10)))
    table = columns(rng, len(who)).assign(paziente=who)
    table["peso"] = rng.normal(75, 12, k).round(1)[who]
    return table.assign(y=rng.normal(size=k)[who] + 0.4 * rng.normal(size=len(who)))


def dated(rng: Generator) -> pd.DataFrame:
    m = rows(rng, 120)
    step = rng.choice(["D", "W", "MS"])
    return columns(rng, m).assign(data=pd.date_range("1970", periods=m, freq=step))


def noise(rng: Generator) -> Simulated:
    return independent(rng, lambda t: rng.normal(size=len(t)))


def rare_class(rng: Generator) -> Simulated:
    table = columns(rng, rows(rng, 150))
    positives = max(8, int(rng.uniform(0.02, 0.1) * len(table)))
    return Simulated(table.assign(y=rng.permutation(len(table)) < positives))


def duplicates(rng: Generator) -> Simulated:
    table = columns(rng, rows(rng) // 2 + 30)
    table["y"] = rng.normal(size=len(table))
    if rng.random() < 0.5:
        table["y"] = table["y"] > 0
    copies = table.index.repeat(rng.integers(1, 5, len(table)))
    return Simulated(table.loc[rng.permutation(copies)])


def near_duplicates(rng: Generator) -> Simulated:
    table = duplicates(rng).table
    table[list("abcd")] += 0.02 * rng.normal(size=(len(table), 4))
    return Simulated(table)


def declared_groups(rng: Generator) -> Simulated:
    return Simulated(patients(rng), {"group": "paziente"})


def hidden_groups(rng: Generator) -> Simulated:
    table, how = patients(rng), rng.integers(3)
    if how == 0:
        return Simulated(table, {"exclude": ["paziente"]})
    if how == 1:
        return Simulated(table.rename(columns={"paziente": "n"}))
    return Simulated(table.drop(columns="paziente"))


def random_walk(rng: Generator) -> Simulated:
    table = dated(rng)
    table["y"] = 100 + rng.normal(size=len(table)).cumsum()
    if rng.random() < 0.5:
        table["a"] = table["a"].cumsum()
    if rng.random() < 0.25:
        table["ieri"] = table["y"].shift()
    return Simulated(table, {"time": "data"})


def undeclared_walk(rng: Generator) -> Simulated:
    return Simulated(random_walk(rng).table.drop(columns="ieri", errors="ignore"))


def heavy_tails(rng: Generator) -> Simulated:
    table = columns(rng, rows(rng))
    return Simulated(table.assign(y=rng.standard_t(1.5, len(table))))


def skewed(rng: Generator) -> Simulated:
    table = columns(rng, rows(rng))
    return Simulated(table.assign(y=rng.lognormal(0, 2, len(table))))


def linear(rng: Generator) -> Simulated:
    return independent(rng, lambda t: t.a - 0.5 * t.b + rng.normal(size=len(t)))


def curved(rng: Generator) -> Simulated:
    return independent(
        rng, lambda t: 2 * t.a.abs() + np.sin(2 * t.b) + rng.normal(size=len(t)), 120
    )


def categories(rng: Generator) -> Simulated:
    effect = {"p": -1.5, "q": -0.5, "r": 0.5, "s": 1.5}
    return independent(rng, lambda t: t.tipo.map(effect) + rng.normal(size=len(t)))


def two_classes(rng: Generator) -> Simulated:
    return independent(rng, lambda t: coin(rng, 2 * t.a + t.b))


def three_classes(rng: Generator) -> Simulated:
    def target(t: pd.DataFrame) -> Any:
        score = t.a + t.b + 0.8 * rng.normal(size=len(t))
        return np.select([score < -0.7, score > 0.7], ["basso", "alto"], "medio")

    return independent(rng, target, 120)


def rare_signal(rng: Generator) -> Simulated:
    return independent(rng, lambda t: coin(rng, 2 * t.a - 3.5), 300)


def signal_in_groups(rng: Generator) -> Simulated:
    table = patients(rng)
    return Simulated(table.assign(y=table.y + 1.2 * table.a), {"group": "paziente"})


def signal_in_time(rng: Generator) -> Simulated:
    table = dated(rng)
    m, drift = len(table), rng.integers(3)
    levels = np.zeros(m), np.linspace(0, 6, m), 0.1 * rng.normal(size=m).cumsum()
    table["y"] = 20 + levels[drift] + 1.5 * table.a + rng.normal(size=m)
    return Simulated(table, {"time": "data"})


def signal_in_heavy_tails(rng: Generator) -> Simulated:
    table = columns(rng, rows(rng))
    return Simulated(table.assign(y=2 * table.a + rng.standard_t(2, len(table))))


def multiplicative(rng: Generator) -> Simulated:
    table = columns(rng, rows(rng))
    table["a"] = np.exp(1.5 * table.a)
    return Simulated(table.assign(y=table.a * rng.lognormal(0, 1, len(table))))


NOTHING = (
    noise,
    rare_class,
    duplicates,
    near_duplicates,
    declared_groups,
    hidden_groups,
    random_walk,
    undeclared_walk,
    heavy_tails,
    skewed,
)
SIGNAL = (
    linear,
    curved,
    categories,
    two_classes,
    three_classes,
    rare_signal,
    signal_in_groups,
    signal_in_time,
    signal_in_heavy_tails,
    multiplicative,
)


def large(rng: Generator, classes: bool) -> pd.DataFrame:
    """20,000 rows of 20 columns: numbers with gaps, categories, a code and a date."""
    m = 20_000
    table = pd.DataFrame(rng.normal(size=(m, 14)).round(3)).add_prefix("x")
    for k in (3, 8, 20, 300):
        table[f"voce{k}"] = [f"v{i}" for i in rng.integers(k, size=m)]
    days = pd.to_timedelta(rng.integers(1500, size=m), unit="D")
    table["data"] = pd.Timestamp("2020") + days
    score = table.x0 + table.x1 * table.x2 + (table.voce3 == "v0")
    table["y"] = np.exp(0.4 * (score + rng.normal(size=m))).round(3)
    if classes:
        table["y"] = pd.qcut(table["y"], 3, labels=["basso", "medio", "alto"])
    table.loc[::17, "x3"] = np.nan
    return table

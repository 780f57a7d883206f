"""Time each race, after checking that both sides give the same answer."""

import warnings
from collections.abc import Callable
from functools import partial

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from tools.bench import races
from tools.bench.measure import header, peak_megabytes, row, seconds

Entry = tuple[str, str, float, int, Callable[[int], races.Race]]

# Name, peer, the ratio aimed at, rows, race.
ENTRIES: list[Entry] = [
    ("forward stepwise", "SequentialFeatureSelector", 200, 100, races.forward_stepwise),
    ("ridge, 5 fold", "GridSearchCV", 50, 2000, races.ridge_folds),
    ("ridge, leave-one-out", "RidgeCV", 5, 2000, races.ridge_leave_one_out),
    ("percorso del lasso", "lasso_path", 1.5, 1000, races.lasso_path),
    (
        "lasso, correlazione 0,9",
        "lasso_path",
        2,
        1000,
        partial(races.lasso_path, rho=0.9),
    ),
    ("lasso, 1000 colonne", "lasso_path", 2, 200, partial(races.lasso_path, p=1000)),
    ("group lasso", "skglm", 1, 1000, races.group_lasso),
    ("group lasso, 1000 colonne", "skglm", 1, 200, partial(races.group_lasso, p=1000)),
    ("best subset", "lstsq (estrapolato)", 500, 100, races.best_subset),
    *[
        (
            f"boosting, profondità {depth}",
            name,
            target,
            3000,
            partial(races.boosted_trees, depth=depth, peer=peer),
        )
        for peer, name, targets in [
            ("exact", "GradientBoostingRegressor", (8, 4)),
            ("histogram", "HistGradientBoostingRegressor", (1, 1)),
            ("xgboost", "XGBoost", (0.8, 0.8)),
        ]
        for depth, target in zip((1, 3), targets, strict=True)
    ],
    ("bias e varianza", "mlxtend", 100, 100, races.bias_and_variance),
    ("un'epoca della rete", "MLPClassifier", 1.5, 4000, races.network_epoch),
]


def difference(race: races.Race) -> float:
    ours, theirs = np.asarray(race.ours(), float), np.asarray(race.peer(), float)
    return float(abs(ours - theirs).max() / abs(theirs).max())


def main() -> None:
    warnings.simplefilter("ignore", ConvergenceWarning)  # MLPClassifier's single epoch
    header(
        *("algoritmo", "confronto", "scarto", "noi (ms)", "rapporto", "obiettivo"),
        *("picco (MB)", "tempo a 10× righe", "picco a 10× righe"),
    )
    for name, peer_name, target, rows, build in ENTRIES:
        race = build(rows)
        gap = difference(race)  # which also warms both up, and compiles skglm
        if not gap <= race.tolerance:
            raise SystemExit(f"{name}: il risultato di {peer_name} dista {gap:.1e}.")
        peer, factor = race.peer_part or (race.peer, 1)
        ours, theirs = seconds(race.ours, peer)
        ratio, larger = theirs * factor / ours, build(10 * rows).ours
        goal = f"{target}×" + " MANCATO" * (ratio < target)
        peak = peak_megabytes(race.ours)
        row(
            *(
                name,
                peer_name,
                f"{gap:.0e}",
                f"{1000 * ours:.1f}",
                f"{ratio:.1f}×",
                goal,
            ),
            f"{peak:.1f}",
            f"{seconds(larger, patience=1)[0] / ours:.1f}×",
            f"{peak_megabytes(larger) / peak:.1f}×",
        )
    header("percorso", "100 colonne (ms)", "1000 colonne (ms)", "rapporto", "obiettivo")
    for name, grouped in [("lasso", False), ("group lasso", True)]:
        few, many = seconds(
            *(races.whole_path(p, grouped=grouped) for p in (100, 1000))
        )
        goal = "sotto 25×" + " MANCATO" * (many > 25 * few)
        row(name, f"{1000 * few:.1f}", f"{1000 * many:.0f}", f"{many / few:.1f}×", goal)


if __name__ == "__main__":
    main()

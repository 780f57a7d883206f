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
    ("percorso del lasso", "lasso_path", 1.5, 1000, races.lasso_path),
    (
        "lasso, correlazione 0,9",
        "lasso_path",
        2,
        1000,
        partial(races.lasso_path, rho=0.9),
    ),
    ("lasso, 1000 colonne", "lasso_path", 2, 200, partial(races.lasso_path, p=1000)),
    ("un solo λ", "Lasso", 1, 1000, races.single_lasso),
    ("un λ, correlazione 0,9", "Lasso", 1, 1000, partial(races.single_lasso, rho=0.9)),
    ("un λ, 1000 colonne", "Lasso", 1, 200, partial(races.single_lasso, p=1000)),
    ("group lasso", "skglm", 1, 1000, races.group_lasso),
    ("group lasso, 1000 colonne", "skglm", 1, 200, partial(races.group_lasso, p=1000)),
    ("best subset", "lstsq (estrapolato)", 500, 100, races.best_subset),
    *[
        (
            f"albero, profondità {depth}",
            "DecisionTreeRegressor",
            1,
            3000,
            partial(races.single_tree, depth=depth),
        )
        for depth in (1, 3, 8, 12)
    ],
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


# Module of lib._fast, the plainer code that it replaces, race.
SHORTCUTS: list[tuple[str, str, Callable[[], races.Race]]] = [
    ("gram", "np.linalg.svd", races.gram_shortcut),
    ("homotopy", "coordinate_descent", races.homotopy_shortcut),
    ("active_set", "homotopy", races.active_set_shortcut),
    ("newton", "proximal_gradient", races.newton_shortcut),
    (
        "all_subsets, 6 variabili",
        "exhaustive_search",
        partial(races.subsets_shortcut, 6),
    ),
    (
        "all_subsets, 12 variabili",
        "exhaustive_search",
        partial(races.subsets_shortcut, 12),
    ),
    ("deep_trees, profondità 8", "grow_tree", partial(races.deep_trees_shortcut, 8)),
    ("deep_trees, profondità 12", "grow_tree", partial(races.deep_trees_shortcut, 12)),
    ("sorted_trees, profondità 1", "grow_tree", partial(races.trees_shortcut, 1, None)),
    ("sorted_trees, profondità 3", "grow_tree", partial(races.trees_shortcut, 3, None)),
    (
        "binned_trees, profondità 3",
        "sorted_trees",
        partial(races.trees_shortcut, 3, 256),
    ),
]


def checked_difference(race: races.Race, name: str, peer_name: str) -> float:
    """How far apart the answers are. This also warms both up, and compiles skglm."""
    ours, theirs = np.asarray(race.ours(), float), np.asarray(race.peer(), float)
    gap = float(abs(ours - theirs).max() / abs(theirs).max())
    if not gap <= race.tolerance:
        raise SystemExit(f"{name}: il risultato di {peer_name} dista {gap:.1e}.")
    return gap


def shortcuts() -> None:
    """Code that is there only for speed has to double it."""
    header("scorciatoia", "al posto di", "scarto", "ms", "rapporto", "obiettivo")
    for name, plain, build in SHORTCUTS:
        race = build()
        gap = checked_difference(race, name, plain)
        fast, slow = seconds(race.ours, race.peer, patience=1)
        goal = "2×" + " MANCATO" * (slow < 2 * fast)
        row(
            name, plain, f"{gap:.0e}", f"{1000 * fast:.1f}", f"{slow / fast:.1f}×", goal
        )


def main() -> None:
    warnings.simplefilter("ignore", ConvergenceWarning)  # MLPClassifier's single epoch
    header(
        *("algoritmo", "confronto", "scarto", "noi (ms)", "rapporto", "obiettivo"),
        *("picco (MB)", "tempo a 10× righe", "picco a 10× righe"),
    )
    for name, peer_name, target, rows, build in ENTRIES:
        race = build(rows)
        gap = checked_difference(race, name, peer_name)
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
    shortcuts()


if __name__ == "__main__":
    main()

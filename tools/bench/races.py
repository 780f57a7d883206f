"""Each kernel beside what a reader would call instead, on the same problem.

Every race takes the number of rows and returns the two calls.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from itertools import combinations, islice
from typing import Any

import numpy as np
from mlxtend.evaluate import bias_variance_decomp
from skglm import GroupLasso
from sklearn import linear_model
from sklearn.ensemble import GradientBoostingRegressor, HistGradientBoostingRegressor
from sklearn.feature_selection import SequentialFeatureSelector
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures
from sklearn.tree import DecisionTreeRegressor
from xgboost import XGBRegressor

from lib import (
    bias_variance,
    boosting,
    linear,
    network,
    sparse,
    subsets,
    trees,
    validation,
)
from lib._arrays.decompositions import thin_svd
from lib._fast import active_set, homotopy
from lib._fast.all_subsets import search_all_sizes
from lib._fast.deep_trees import grow_by_levels
from lib.data import load_mnist1d, sample_wave
from lib.losses import Squared
from lib.optimizers import Adam

MSE = "neg_mean_squared_error"
LAMS = np.logspace(-4, 2, 100)


@dataclass(frozen=True)
class Race:
    ours: Callable[[], Any]
    peer: Callable[[], Any]
    # The largest difference between the answers, relative to their largest entry.
    tolerance: float = 1e-8
    # A peer too slow to run whole is timed on a part of its work, times this factor.
    peer_part: tuple[Callable[[], Any], float] | None = None


def linear_problem(m: int, p: int, rho: float = 0.5) -> tuple[np.ndarray, np.ndarray]:
    """Columns correlated rho^|i−j|, a quarter of them useful, signal-to-noise 6."""
    rng = np.random.default_rng(0)
    correlation = rho ** abs(np.subtract.outer(range(p), range(p)))
    X = rng.normal(size=(m, p)) @ np.linalg.cholesky(correlation).T
    signal = X[:, : p // 4] @ rng.uniform(0.5, 1.5, p // 4)
    return X, signal + rng.normal(0, signal.std() / np.sqrt(6), m)


def curved_problem(m: int) -> tuple[np.ndarray, np.ndarray]:
    """Six columns, three of them useful and two of those not linearly."""
    rng = np.random.default_rng(0)
    # scikit-learn's trees work in float32: both sides get values it can represent.
    X = rng.normal(size=(m, 6)).astype(np.float32).astype(np.float64)
    return X, np.sin(2 * X[:, 0]) + X[:, 1] ** 2 - X[:, 2] + rng.normal(0, 0.3, m)


def forward_stepwise(m: int) -> Race:
    """The peer picks each column by CV and we by training error, with CV for the size.

    So the answers are compared on the five useful columns, which both must find.
    """
    X, y = linear_problem(m, 20)
    selector = SequentialFeatureSelector(
        linear_model.LinearRegression(),
        n_features_to_select=10,
        cv=KFold(5),
        scoring=MSE,
    )

    def ours() -> Any:
        subsets.forward_cv_errors(X, y, 5, max_size=10)
        return np.isin(range(5), subsets.forward_stepwise(X, y, max_size=10))

    return Race(ours, lambda: selector.fit(X, y).support_[:5])


def ridge_folds(m: int) -> Race:
    X, y = linear_problem(m, 100)
    grid = {"alpha": LAMS * m * 4 / 5}
    search = GridSearchCV(
        linear_model.Ridge(), grid, cv=KFold(5), scoring=MSE, refit=False
    )
    fit = partial(linear.ridge_path, lams=LAMS)
    return Race(
        lambda: validation.k_fold_errors(fit, X, y, 5).mean(axis=0),
        lambda: -search.fit(X, y).cv_results_["mean_test_score"],
    )


def lasso_path(m: int, p: int = 100, rho: float = 0.5) -> Race:
    """A hundred penalties; a wide table stops at a hundredth of the largest."""
    X, y = linear_problem(m, p, rho)
    X, y = np.asfortranarray(X - X.mean(axis=0)), y - y.mean()
    lams = sparse.lambda_max(X, y) * np.logspace(0, -3 if m > p else -2, 100)
    return Race(
        lambda: sparse.lasso_path(X, y, lams, fit_intercept=False).coef,
        lambda: linear_model.lasso_path(X, y, alphas=lams / 2, tol=1e-8)[1].T,
        # On a wide table the peer reaches its limit of iterations first.
        tolerance=1e-5 if m > p else 1e-3,
    )


def single_lasso(m: int, p: int = 100, rho: float = 0.5) -> Race:
    """At a tenth of the largest penalty. The peer keeps its default tolerance."""
    X, y = linear_problem(m, p, rho)
    lam = sparse.lambda_max(X, y) / 10
    return Race(
        lambda: sparse.lasso(X, y, lam).coef,
        lambda: linear_model.Lasso(lam / 2).fit(X, y).coef_,
        tolerance=0.01,
    )


def group_lasso(m: int, p: int = 200) -> Race:
    X, y = linear_problem(m, p)
    groups = np.arange(p).reshape(-1, 5).tolist()
    lam = sparse.lambda_max(X, y, groups) / 10
    peer = GroupLasso(5, alpha=lam / 2, weights=np.full(p // 5, np.sqrt(5)), tol=1e-8)
    return Race(
        lambda: sparse.group_lasso(X, y, groups, lam).coef,
        lambda: peer.fit(X, y).coef_,
        tolerance=1e-6,
    )


def whole_path(p: int, *, grouped: bool) -> Callable[[], Any]:
    """Ours alone, on 200 rows: a hundred penalties, to a hundredth of the largest."""
    X, y = linear_problem(200, p)
    groups = np.arange(p).reshape(-1, 5).tolist() if grouped else None
    lams = sparse.lambda_max(X, y, groups) * np.logspace(0, -2, 100)
    if groups is None:
        return lambda: sparse.lasso_path(X, y, lams)
    return lambda: sparse.group_lasso_path(X, y, groups, lams)


def best_subset(m: int) -> Race:
    """The answers are compared at the sizes where brute force is affordable."""
    X, y = linear_problem(m, 20)
    X, y = X - X.mean(axis=0), y - y.mean()
    sizes = (1, 2, 3, 4, 17, 18, 19)
    sample = np.random.default_rng(0).random((2000, 20)) < 0.5

    def error(columns: Any) -> float:
        return float(np.linalg.lstsq(X[:, columns], y)[1][0])

    def ours() -> Any:
        best = subsets.best_subset(X, y)
        return np.concatenate([best[k - 1] for k in sizes])

    return Race(
        ours,
        lambda: np.concatenate(
            [min(combinations(range(20), k), key=error) for k in sizes]
        ),
        peer_part=(lambda: [error(c) for c in sample], (2**20 - 1) / len(sample)),
    )


def single_tree(m: int, depth: int) -> Race:
    X, y = curved_problem(m)
    peer = DecisionTreeRegressor(max_depth=depth, random_state=0)
    return Race(
        lambda: trees.fit_tree(X, y, max_depth=depth).predict(X),
        lambda: peer.fit(X, y).predict(X),
    )


def boosted_trees(m: int, depth: int, peer: str) -> Race:
    """Fit 100 rounds and predict the training rows.

    Beside a histogram booster ours has 256 bins too. The bins are not the same, so only
    the training errors can agree.
    """
    X, y = curved_problem(m)
    settings: dict[str, Any] = {"learning_rate": 0.1, "max_depth": depth}
    model = {
        "exact": GradientBoostingRegressor(**settings),
        "histogram": HistGradientBoostingRegressor(
            min_samples_leaf=1, early_stopping=False, **settings
        ),
        "xgboost": XGBRegressor(n_estimators=100, reg_lambda=0, n_jobs=1, **settings),
    }[peer]

    settings["max_bins"] = None if peer == "exact" else 256

    def answer(fitted: Any) -> Any:
        predictions = fitted.predict(X)
        return predictions if peer == "exact" else np.std(y - predictions)

    return Race(
        lambda: answer(boosting.gradient_boosting(X, y, n_rounds=100, **settings)),
        lambda: answer(model.fit(X, y)),
        tolerance=1e-6 if peer == "exact" else 0.1,
    )


def bias_and_variance(m: int) -> Race:
    rng = np.random.default_rng(0)
    (x, y), (x_new, y_new) = sample_wave(m, 0.3, rng), sample_wave(200, 0.3, rng)

    def ours() -> Any:
        rows = np.random.RandomState(0).choice(m, (200, m))  # the peer's own draws
        predictions = bias_variance.refit_polynomials(x[rows], y[rows], x_new, 9)
        parts = bias_variance.decompose(predictions, y_new)
        return np.column_stack([parts.bias2, parts.variance])

    def peer(degree: int) -> Any:
        model = make_pipeline(
            PolynomialFeatures(degree), linear_model.LinearRegression()
        )
        data = x[:, None], y, x_new[:, None], y_new
        return bias_variance_decomp(model, *data, "mse", 200, random_seed=0)[1:]

    return Race(ours, lambda: [peer(degree) for degree in range(10)])


def network_epoch(m: int) -> Race:
    """From the same weights, on the same batches. The two Adams place ε differently."""
    X, y, *_ = load_mnist1d()
    X, y = np.resize(X, (m, 40)), np.resize(y, m)
    start = network.initialize([40, 64, 64, 64, 64, 10], np.random.default_rng(0))
    order = np.random.default_rng(1).permutation(m)
    shuffled = X[order], y[order]
    model = MLPClassifier(
        (64,) * 4, alpha=0, batch_size=100, max_iter=1, shuffle=False, warm_start=True
    ).fit(X[:200], y[:200])

    def ours() -> Any:
        rng = np.random.default_rng(1)
        return network.train(
            start, X, y, optimizer=Adam(1e-3), steps=m // 100, batch_size=100, rng=rng
        ).weights[-1]

    def peer() -> Any:
        model.coefs_ = [W.copy() for W in start.weights]
        model.intercepts_ = [b.copy() for b in start.intercepts]
        return model.fit(*shuffled).coefs_[-1]

    return Race(ours, peer, tolerance=0.02)


# Each module of lib._fast, with the plain code as its peer.


def _centered_problem(m: int, p: int) -> tuple[np.ndarray, np.ndarray]:
    X, y = linear_problem(m, p, rho=0.9)
    return X - X.mean(axis=0), y - y.mean()


def gram_shortcut() -> Race:
    X, _ = _centered_problem(2000, 100)
    return Race(
        lambda: np.sort(thin_svd(X)[1]),
        lambda: np.sort(np.linalg.svd(X, full_matrices=False)[1]),
    )


def homotopy_shortcut() -> Race:
    X, y = _centered_problem(200, 40)
    lam = sparse.lambda_max(X, y) / 100
    return Race(
        lambda: homotopy.solve(X, y, np.array([lam]))[0],
        lambda: sparse.coordinate_descent(X, y, lam, np.zeros(40)),
        tolerance=1e-5,
    )


def active_set_shortcut() -> Race:
    X, y = _centered_problem(200, 40)
    lam = sparse.lambda_max(X, y) / 100
    return Race(
        lambda: active_set.solve(X, y, lam),
        lambda: homotopy.solve(X, y, np.array([lam]))[0],
    )


def newton_shortcut() -> Race:
    X, y = _centered_problem(200, 40)
    groups = np.arange(40).reshape(-1, 5).tolist()
    lam = sparse.lambda_max(X, y, groups) / 100
    return Race(
        lambda: sparse.group_lasso(X, y, groups, lam).coef,
        lambda: sparse.proximal_gradient(X, y, groups, lam, np.zeros(40)),
        tolerance=1e-5,
    )


def subsets_shortcut(p: int) -> Race:
    X, y = _centered_problem(100, p)
    X, y = X / np.linalg.norm(X, axis=0), y / np.linalg.norm(y)
    return Race(
        lambda: np.concatenate(search_all_sizes(X, y)),
        lambda: np.concatenate(
            [subsets.exhaustive_search(X, y, k) for k in range(1, p + 1)]
        ),
    )


def deep_trees_shortcut(depth: int) -> Race:
    X, y = curved_problem(3000)
    return Race(
        lambda: grow_by_levels(X, y, depth).predict(X),
        lambda: trees.grow_tree(X, y, depth).predict(X),
    )


def trees_shortcut(depth: int, max_bins: int | None) -> Race:
    """Sorted columns against `grow_tree`, and bins against sorted columns."""
    X, y = curved_problem(3000 if max_bins is None else 30_000)

    def error(grown: Iterable[trees.Tree]) -> Any:
        return np.std(y - 0.1 * sum(tree.predict(X) for tree in grown))

    def shortcut(bins: int | None) -> Any:
        model = boosting.gradient_boosting(
            X, y, n_rounds=100, learning_rate=0.1, max_depth=depth, max_bins=bins
        )
        return error(model.trees)

    def plain() -> Any:
        def grow(residuals: np.ndarray, _: object) -> Any:
            tree = trees.grow_tree(X, residuals, depth)
            return tree, tree.predict(X)

        return error(islice(boosting.boost(y, Squared(), 0.1, grow), 100))

    if max_bins is None:
        return Race(lambda: shortcut(None), plain)
    # Bins are another model: the outermost cannot follow the tails of the parabola.
    return Race(lambda: shortcut(max_bins), lambda: shortcut(None), tolerance=0.25)

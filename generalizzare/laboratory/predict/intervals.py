"""Intervalli conformi che si allargano dove il modello sbaglia di più."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.stats import binom
from sklearn.ensemble import HistGradientBoostingRegressor
from sklearn.metrics import mean_pinball_loss
from sklearn.model_selection import GroupKFold, cross_val_predict

from generalizzare.laboratory import thresholds as limit
from generalizzare.laboratory.evaluate.comparison import Comparison
from generalizzare.laboratory.evaluate.encoding import Encoder
from generalizzare.laboratory.evaluate.fitting import steadily
from generalizzare.laboratory.evaluate.paired import answered
from generalizzare.laboratory.evaluate.timeline import clock_columns
from generalizzare.laboratory.evaluate.trial import Trial
from generalizzare.laboratory.findings import Finding
from generalizzare.laboratory.prepare.extremes import Values
from generalizzare.laboratory.prepare.problem import Matrix, Rows
from generalizzare.laboratory.wording import percent
from lib.conformal import conformal_quantile

# Le potenze da dare ai due indizi di difficoltà; la prima coppia li ignora entrambi.
_POWERS = [
    (a, b) for a in (0, 0.5, 1) for b in (0, 0.25, 0.5, 0.75, 1) if a + b <= 1.25
]


class Intervals:
    """Impara dagli errori di `forecast` nelle righe `rows`, che non aveva visto.

    La difficoltà di una riga ha due indizi: la grandezza della previsione, e l'errore
    che le attribuisce un piccolo boosting. Si tiene la combinazione che segue meglio
    gli errori, e la si moltiplica per il quantile conforme di errore / difficoltà.
    """

    @steadily()
    def __init__(self, comparison: Comparison, forecast: Matrix, rows: Rows) -> None:
        problem, made = comparison.problem, forecast[rows, 0]
        y = (problem.whole or problem).y
        self.signs = -np.inf if y.min() < 0 else 0, np.inf if y.max() > 0 else 0
        missed = np.abs(problem.Y[rows, 0] - made)
        smallest = 0.01 * (np.median(missed) or missed.mean()) + 1e-300
        self.floor = np.quantile(np.abs(made), limit.TAIL) + smallest
        logs = np.log(missed + smallest)

        clocks = clock_columns(problem, comparison.split.work)
        use = tuple(name for name in problem.variables if name not in clocks)
        self.encoder, units = Encoder(use), comparison.split.units[rows]
        X = _clues(self.encoder.fit_transform(problem.X.iloc[rows], logs, units), made)
        self.trees = HistGradientBoostingRegressor(
            max_depth=2,
            max_iter=30,
            learning_rate=0.15,
            min_samples_leaf=max(15, len(rows) // 100),
            early_stopping=False,
        )
        if len(np.unique(units)) < 3:
            units = rows
        # Anche la difficoltà si misura su righe non viste, o parrebbe più precisa.
        guessed = cross_val_predict(self.trees, X, logs, groups=units, cv=GroupKFold(3))
        self.trees.fit(X, logs)

        def misfit(powers: tuple[float, float]) -> float:
            difficulty = self._log_difficulty(guessed, made, powers)
            edge = difficulty + np.quantile(logs - difficulty, limit.COVERAGE)
            return float(mean_pinball_loss(logs, edge, alpha=limit.COVERAGE))

        # Se il vantaggio è di quelli che dà il caso, resta una larghezza sola.
        best = min(_POWERS, key=misfit)
        clear = misfit(best) < (1 - limit.ADAPTIVE / len(rows)) * misfit(_POWERS[0])
        self.powers = best if clear else _POWERS[0]
        scale = np.exp(self._log_difficulty(guessed, made, self.powers))
        scores = missed / scale
        self.factor = min(conformal_quantile(scores, 1 - limit.COVERAGE), scores.max())

    def around(self, X: pd.DataFrame, made: Values) -> tuple[Values, Values]:
        """Gli estremi attorno alle previsioni `made` delle righe `X`.

        Non entrano in un segno mai visto, se non per arrivare alla previsione.
        """
        guessed = self.trees.predict(_clues(self.encoder.transform(X), made))
        radius = self.factor * np.exp(self._log_difficulty(guessed, made, self.powers))
        centre = np.clip(made, *self.signs)
        low, high = np.clip([centre - radius, centre + radius], *self.signs)
        return np.minimum(low, made), np.maximum(high, made)

    def _log_difficulty(
        self, guessed: Values, made: Values, powers: tuple[float, float]
    ) -> Values:
        return powers[0] * guessed + powers[1] * np.log(np.abs(made) + self.floor)


def _clues(X: Matrix, made: Values) -> Matrix:
    # Una lacuna diventa un valore a parte: il boosting rifiuta le colonne tutte vuote.
    return np.column_stack([np.nan_to_num(X, nan=-1e30), np.abs(made)])


@dataclass(frozen=True)
class Coverage:
    """Quante delle `rows` righe di test cadono in intervalli tarati sui soli fold."""

    inside: int
    rows: int

    @property
    def findings(self) -> list[Finding]:
        """Un avviso, se sono troppo poche perché sia un caso."""
        unlikely = (
            binom.cdf(self.inside, self.rows, limit.COVERAGE) < limit.FALSE_ALARMS
        )
        if not (unlikely and self.inside < limit.LEAST_COVERAGE * self.rows):
            return []
        text = (
            f"Dovevano contenere nove valori su dieci, e nel test ne contengono "
            f"{self.inside} su {self.rows} ({percent(self.inside / self.rows)}). "
            "Quelli delle previsioni tengono conto anche di questi errori, ma non "
            "prenderli alla lettera."
        )
        return [Finding("Gli intervalli non hanno retto", text, warning=True)]


def coverage_in_test(comparison: Comparison, trial: Trial) -> Coverage:
    """Mette alla prova gli intervalli, come si è fatto con il modello."""
    problem, test = comparison.problem, comparison.split.test
    forecast, y = trial.forecasts[trial.kept], problem.Y[test, 0]
    intervals = Intervals(
        comparison, forecast, answered(comparison.forecasts[trial.kept])
    )
    with steadily():
        low, high = intervals.around(problem.X.iloc[test], forecast[test, 0])
    slack = 1e-9 * np.abs(y)  # chi non sbaglia mai ha intervalli larghi zero
    return Coverage(int(np.sum((low - slack <= y) & (y <= high + slack))), len(test))

"""La relazione: una pagina HTML per chi non ha letto il libro."""

from importlib.resources import files
from typing import Any

import numpy as np
import pandas as pd
from jinja2 import Environment, StrictUndefined
from sklearn.metrics import confusion_matrix

from generalizzare.laboratory.evaluate.trial import Trial
from generalizzare.laboratory.prepare.problem import Matrix, Problem, Rows
from generalizzare.laboratory.present.charts import outcome_chart, reliability_chart
from generalizzare.laboratory.present.summary import with_code
from generalizzare.laboratory.traps.search import Scrutiny
from generalizzare.laboratory.wording import amount, percent
from lib.display.figures import as_html

_MOST_COLUMNS = 10
_COSTS = (1 / 3, 1, 3, 10, 30)


def render(
    trial: Trial, scrutiny: Scrutiny, predicted: pd.DataFrame | None, **parts: Any
) -> bytes:
    """Compila il modello di pagina, in cui ogni testo del lettore resta testo."""
    comparison = scrutiny.comparison
    problem, split = comparison.problem, comparison.split
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {"amount": amount, "percent": percent, "code": with_code}
    environment.filters["figure"] = lambda frame: as_html(frame, None)
    template = files(__package__).joinpath("report.html").read_text("utf-8")
    used = scrutiny.reliance[scrutiny.reliance > 0].head(_MOST_COLUMNS)
    page = environment.from_string(template).render(
        problem=problem,
        settings=problem.settings,
        split=split,
        comparison=comparison,
        trial=trial,
        importance={} if trial.kept in comparison.rules else used.to_dict(),
        outcome=_outcome(problem, split.test, trial.predicted),
        new_rows=0 if predicted is None else len(predicted),
        novelties=() if predicted is None else predicted.attrs.get("findings", ()),
        **parts,
    )
    return page.encode("utf-8", "replace")


def _outcome(problem: Problem, test: Rows, predicted: Matrix) -> dict[str, Any]:
    """Il grafico del test; per le classi, confusione e soglie della meno frequente."""
    if not problem.classification:
        return {"chart": outcome_chart(problem.y.iloc[test], predicted[:, 0])}
    names, truth = problem.classes, problem.Y[test].argmax(axis=1)
    counts = confusion_matrix(truth, predicted.argmax(axis=1), labels=range(len(names)))
    rare = names.index(problem.y.value_counts().index[-1])
    happened, chance = truth == rare, np.clip(predicted[:, rare], 0, 1)
    return {
        "confusion": pd.DataFrame(counts, names, names),
        "sought": names[rare],
        "thresholds": [_at_cost(cost, happened, chance) for cost in _COSTS],
        "chart": reliability_chart(happened, chance, names[rare]),
    }


def _at_cost(cost: float, happened: np.ndarray, chance: np.ndarray) -> list[float]:
    """La soglia e il suo effetto, se un caso mancato vale `cost` falsi allarmi."""
    threshold = 1 / (1 + cost)
    alarm = chance >= threshold
    found, missed, false = alarm & happened, ~alarm & happened, alarm & ~happened
    return [cost, threshold, found.sum(), missed.sum(), false.sum()]

"""La relazione: una pagina HTML per chi non ha letto il libro."""

from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from jinja2 import Environment, StrictUndefined
from threadpoolctl import threadpool_limits

from generalizzare.laboratory import charts, mistakes
from generalizzare.laboratory.candidates import BASELINE
from generalizzare.laboratory.comparison import Comparison
from generalizzare.laboratory.export import write_whole
from generalizzare.laboratory.findings import Finding, Trap
from generalizzare.laboratory.importance import importance
from generalizzare.laboratory.loading import Loaded
from generalizzare.laboratory.scores import as_error
from generalizzare.laboratory.summary import Summary, question
from generalizzare.laboratory.trial import Trial
from generalizzare.laboratory.verdict import OUTCOMES
from generalizzare.laboratory.wording import amount
from lib.display.figures import as_html
from lib.display.numbers import it

_MOST_COLUMNS = 10


def write_report(
    path: Path,
    summary: Summary,
    findings: Sequence[Finding],
    loaded: Loaded,
    comparison: Comparison,
    trial: Trial,
    predicted: pd.DataFrame | None,
) -> None:
    """Compila il modello di pagina, in cui ogni testo del lettore resta testo."""
    problem, split = comparison.problem, comparison.split
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {"amount": amount, "it": it}
    environment.filters["figure"] = lambda frame: as_html(frame, None)
    template = files(__package__).joinpath("report.html").read_text("utf-8")
    mean_losses = comparison.errors.mean()
    page = environment.from_string(template).render(
        summary=summary,
        color=OUTCOMES[summary.outcome].color,
        traps=[found for found in findings if isinstance(found, Trap)],
        warnings=[f for f in findings if f.warning and not isinstance(f, Trap)],
        notes=[found for found in findings if not found.warning],
        loaded=loaded,
        problem=problem,
        split=split,
        question=question(problem),
        split_chart=charts.split_chart(problem, split),
        chosen=comparison.chosen,
        in_folds={n: as_error(problem, mean_losses[n]) for n in comparison.candidates},
        trial=trial,
        bounded=np.isfinite(trial.interval[1]),
        model=None if comparison.chosen == BASELINE else _model(comparison, trial),
        classes=_classes(comparison, trial) if problem.classification else None,
        new_rows=0 if predicted is None else len(predicted),
        novelties=() if predicted is None else predicted.attrs.get("findings", ()),
    )
    write_whole(path, page.encode("utf-8", "replace"))


def _model(comparison: Comparison, trial: Trial) -> dict[str, Any]:
    problem, split = comparison.problem, comparison.split
    with threadpool_limits(1):
        weights = importance(trial.model, problem, split.test, split.seed)
    weights = weights[weights > max(0.005 * trial.error, 0)].head(_MOST_COLUMNS)
    regression = not problem.classification
    return {
        "importance": weights.to_dict(),
        "chart": charts.outcome_chart(comparison, trial),
        "segments": mistakes.hard_segments(comparison, trial, list(weights.index[:5])),
        "coverage": mistakes.coverage(comparison, trial) if regression else None,
    }


def _classes(comparison: Comparison, trial: Trial) -> dict[str, Any]:
    problem, rare = comparison.problem, mistakes.rare_class(comparison.problem)
    happened = problem.Y[comparison.split.test, rare] == 1
    chance, name = trial.predicted[:, rare], problem.classes[rare]
    return {
        "confusion": mistakes.confusion(comparison, trial),
        "sought": name,
        "thresholds": mistakes.thresholds(happened, chance),
        "chart": charts.reliability_chart(happened, np.clip(chance, 0, 1), name),
    }

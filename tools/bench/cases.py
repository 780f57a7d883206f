"""The marks that each way of solving a case earns, and the cost of a class."""

import io
import sys
import tempfile
import time
import warnings
from collections import defaultdict
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.ensemble import HistGradientBoostingRegressor
from sklearn.feature_selection import r_regression
from sklearn.linear_model import (
    LassoCV,
    LinearRegression,
    OrthogonalMatchingPursuit,
    Ridge,
)
from sklearn.model_selection import GroupKFold, KFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, scale

from generalizzare import cli
from generalizzare.laboratory import analyze
from generalizzare.teaching.cases.generation import Assignment, draw
from generalizzare.teaching.cases.marking import mark, rmse
from generalizzare.teaching.cases.stories import STORIES
from tools.bench.measure import header, row

STUDENTS, WITH_THE_LABORATORY = 200, 10
SECRET = "the seed of the benchmark"
Answer = tuple[Any, float]
_SHUFFLED = KFold(5, shuffle=True, random_state=0)
# A line cannot recognise a subject, so its claim is true: measured, but not poor.
_HARMLESS = "subjects: a plain line, shuffled folds"


def careful(task: Assignment, *, drops_amount: bool = False) -> Answer:
    """The book's tools, after reading the description, or all of it but the amount."""
    story, trap = STORIES[task.key.case], task.key.trap
    drops_amount |= trap == "afterwards"
    X, y, new = _numbers(task, [story.amount.name] * drops_amount)
    model, weights = LinearRegression(), None
    if trap == "wide":
        model = make_pipeline(StandardScaler(), LassoCV(eps=0.1, cv=3))
    if story.is_curved:
        model = HistGradientBoostingRegressor(
            max_depth=1, learning_rate=0.3, max_bins=32
        )
    if story.segment:  # a line for each kind, weighed as in the new rows
        old_rare, new_rare = (
            (rows[[story.segment.name]] == story.segments[1]).to_numpy()
            for rows in (task.table, task.new_rows)
        )
        X, new = np.c_[X, old_rare, X * old_rare], np.c_[new, new_rare, new * new_rare]
        now, before = new_rare.mean(), old_rare.mean()
        weights = np.where(old_rare[:, 0], now / before, (1 - now) / (1 - before))
    folds = GroupKFold(5).split(X, y, task.table[story.subject.name])
    squares = (y - cross_val_predict(model, X, y, cv=folds)) ** 2
    return model.fit(X, y).predict(new), np.average(squares, weights=weights) ** 0.5


def trapped(task: Assignment, *, is_screening: bool = False) -> Answer:
    """Every column and shuffled folds. Of many, those chosen first on all the rows.

    They are 15 added one at a time, or the 40 most correlated with the target.
    """
    story, trap = STORIES[task.key.case], task.key.trap
    X, y, new = _numbers(task, [])
    model = Ridge()
    if trap == "wide":
        if is_screening:
            best = np.argsort(-np.abs(r_regression(X, y)))[:40]
        else:
            forward = OrthogonalMatchingPursuit(n_nonzero_coefs=15).fit(scale(X), y)
            best = np.flatnonzero(forward.coef_)
        X, new = X[:, best], new[:, best]
    elif story.is_curved and trap == "subjects":
        model = HistGradientBoostingRegressor()
    else:
        codes = [story.subject.name] * (trap == "subjects")
        for name in codes + ([story.segment.name] if story.segment else []):
            seen = task.table[name].unique().to_numpy(str)
            X = np.c_[X, task.table[[name]].to_numpy(str) == seen]
            new = np.c_[new, task.new_rows[[name]].to_numpy(str) == seen]
    claimed = rmse(y, cross_val_predict(model, X, y, cv=_SHUFFLED))
    return model.fit(X, y).predict(new), claimed


def plain_line(task: Assignment) -> Answer:
    """Least squares and shuffled folds, without the subject's code."""
    name = STORIES[task.key.case].subject.name
    X = pd.get_dummies(task.table.drop(columns=name), drop_first=True)
    y = X.pop(STORIES[task.key.case].target)
    new = pd.get_dummies(task.new_rows.drop(columns=["id", name]), drop_first=True)
    claimed = rmse(y, cross_val_predict(LinearRegression(), X, y, cv=_SHUFFLED))
    return LinearRegression().fit(X, y).predict(new), claimed


def naive(task: Assignment) -> Answer:
    """The mean, with the very error that it will make."""
    mean = task.table[STORIES[task.key.case].target].mean()
    return np.full(len(task.new_rows), mean), task.key.naive_error


def laboratory(task: Assignment) -> Answer:
    """`analyze` with no settings, whatever its verdict and warnings."""
    with warnings.catch_warnings(action="ignore"):
        analysis = analyze(task.table, STORIES[task.key.case].target)
        return analysis.predict(task.new_rows)["previsione"], analysis.error


def _numbers(task: Assignment, dropped: list[str]) -> tuple[Any, Any, Any]:
    new = task.new_rows.select_dtypes("number").drop(columns=dropped)
    target = task.table[STORIES[task.key.case].target]
    return task.table[new.columns].to_numpy(), target.to_numpy(), new.to_numpy()


def simulate(case: int, students: int) -> dict[str, list[int]]:
    """The marks of a class, for each way of answering."""
    marks, neighbour = defaultdict(list), None
    for student in range(students):
        task = draw(case, f"{SECRET}/{student}")
        answers = {"careful": careful(task), "naive, true error": naive(task)}
        if task.key.trap != "none":
            answers[f"trapped: {task.key.trap}"] = trapped(task)
        if task.key.trap != "afterwards":
            answers["drops a sound amount"] = careful(task, drops_amount=True)
        if task.key.trap == "subjects":
            answers[_HARMLESS] = plain_line(task)
        if task.key.trap == "wide":
            answers["trapped: wide, screening"] = trapped(task, is_screening=True)
        if neighbour:  # pasted beside one's own ids, or the file would be refused
            pasted = np.resize(neighbour[0], len(task.new_rows))
            answers["neighbour"] = pasted, neighbour[1]
        neighbour = answers["careful"]
        for name, answer in answers.items():
            marks[name].append(mark(task.key, *answer).total)
    return marks


def _marks() -> None:
    header("Case", "Answer", "Students", "Mean", "27 or more", "18 or more")
    for case in STORIES:
        marks = simulate(case, STUDENTS)
        for name in sorted(marks):
            got = np.array(marks[name])
            shares = (f"{np.mean(got >= least):.1%}" for least in (27, 18))
            row(str(case), name, str(len(got)), f"{got.mean():.1f}", *shares)
        if np.mean(np.array(marks.pop("careful")) >= 27) < 0.95:
            sys.exit(f"Case {case}: a careful solution is marked too low.")
        del marks[_HARMLESS]
        if max(map(np.mean, marks.values())) > 25:
            sys.exit(f"Case {case}: a poor answer is marked too high.")


def _laboratory() -> None:
    header("Case", "Mean of the laboratory alone", "Marks, by trap")
    for case in STORIES:
        marks = defaultdict(list)
        for student in range(WITH_THE_LABORATORY):
            task = draw(case, f"{SECRET}/{student}")
            marks[task.key.trap].append(mark(task.key, *laboratory(task)).total)
        mean = np.concatenate(list(marks.values())).mean()
        row(str(case), f"{mean:.1f}", "; ".join(f"{t} {m}" for t, m in marks.items()))


def _cost() -> None:
    def seconds(*arguments: object) -> str:
        start = time.process_time()
        with redirect_stdout(io.StringIO()):
            if cli.main(list(map(str, arguments))):
                sys.exit(f"{arguments[0]} failed.")
        return f"{time.process_time() - start:.0f} s"

    header("Case", f"assegna, CPU for {STUDENTS}", "valuta")
    rng = np.random.default_rng(0)
    for case in STORIES:
        with tempfile.TemporaryDirectory() as scratch:
            roster, folder = Path(scratch, "elenco.csv"), Path(scratch, "caso")
            roster.write_text("\n".join(f"{n:06}" for n in range(1, STUDENTS + 1)))
            options = "--studenti", roster, "--in", folder, "--seme", SECRET
            assigning = seconds("assegna", case, *options)
            for own in (folder / "studenti").iterdir():
                form = pd.read_csv(own / f"{own.name}.csv")
                form["previsione"] = rng.normal(200, 30, len(form))
                form["errore_atteso"], form["note"] = 30.5, "A caso."
                form.to_csv(folder / "consegne" / f"{own.name}.csv", index=False)
            row(str(case), assigning, seconds("valuta", folder, folder / "consegne"))


if __name__ == "__main__":
    parts: dict[str, Callable[[], None]]
    parts = {"marks": _marks, "laboratory": _laboratory, "cost": _cost}
    for part in sys.argv[1:] or parts:
        parts[part]()

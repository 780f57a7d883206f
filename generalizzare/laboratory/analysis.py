"""`analyze`: i passi del laboratorio, uno dopo l'altro."""

import os
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline
from threadpoolctl import threadpool_limits

from generalizzare.laboratory.audit import inspect
from generalizzare.laboratory.comparison import Comparison, Progress, compare
from generalizzare.laboratory.export import check_destination, write_table
from generalizzare.laboratory.findings import Finding
from generalizzare.laboratory.judgement import decide
from generalizzare.laboratory.loading import Loaded, Source, load, load_like
from generalizzare.laboratory.novelty import novelties
from generalizzare.laboratory.prediction import beside, final_model, predictions
from generalizzare.laboratory.problem import pose_problem
from generalizzare.laboratory.settings import random_seed
from generalizzare.laboratory.split import split_rows
from generalizzare.laboratory.summary import Summary, summarize
from generalizzare.laboratory.traps import find_traps
from generalizzare.laboratory.trial import Trial, open_test
from generalizzare.laboratory.wording import one_line_errors
from generalizzare.tables import TableWarning

Reading = Mapping[str, Any] | None


@one_line_errors()
def analyze(
    source: Source,
    target: str,
    *,
    group: str | None = None,
    time: str | None = None,
    exclude: Iterable[str] | None = (),
    task: str | None = None,
    seed: int = 0,
    max_rows: int = 20_000,
    trust: Iterable[str] | None = (),
    drop_duplicates: bool = False,
    reading: Reading = None,
    progress: Progress = iter,
) -> "Analysis":
    """Dice se la colonna `target` si può prevedere dalle altre, e con quale errore.

    `source` è un percorso o un DataFrame. Con `group` si prevedono gruppi mai visti,
    con `time` il futuro. `exclude` sono le colonne da non usare; `trust` quelle di
    cui garantisci tu, che non saranno prese per fughe o per gruppi. `task` è
    "regressione" o "classificazione", se non va dedotto. Oltre `max_rows` righe si
    sceglie e si misura su un campione, ma `model` impara da tutte. `reading` sono
    argomenti per `read_table`; `progress`, per esempio `tqdm`, avvolge l'elenco degli
    addestramenti.
    """
    loaded = load(source, reading)
    problem = pose_problem(
        loaded.table,
        target,
        group=group,
        time=time,
        exclude=exclude,
        trust=trust,
        task=task,
        drop_duplicates=drop_duplicates,
        max_rows=max_rows,
        rng=np.random.default_rng([random_seed(seed), 1]),
    )
    split = split_rows(problem, seed)
    comparison = compare(problem, split, progress=progress)
    traps = find_traps(comparison)
    trial = open_test(comparison)
    return Analysis(loaded, comparison, traps, trial)


@dataclass(frozen=True, eq=False, repr=False)
class Analysis:
    """Il risultato di `analyze`. Stampato, dà il verdetto in poche righe."""

    _loaded: Loaded
    _comparison: Comparison
    _traps: list[Finding]
    _trial: Trial

    @cached_property
    def verdict(self) -> str:
        """Uno tra "imparato", "sospetto", "incerto" e "niente"."""
        return decide(self._comparison, self._trial, self._traps)

    @cached_property
    def findings(self) -> tuple[Finding, ...]:
        """Le osservazioni sulla tabella: prima le trappole, poi gli altri avvisi."""
        problem, split = self._comparison.problem, self._comparison.split
        found = *self._traps, *self._loaded.findings, *inspect(problem), *split.findings
        return tuple(sorted(found, key=lambda finding: not finding.warning))

    @property
    def error(self) -> float:
        """L'errore nel test: l'RMSE nell'unità del target, o il punteggio di Brier."""
        return self._trial.error

    @property
    def error_interval(self) -> tuple[float, float]:
        """L'intervallo al 95% di `error`."""
        return self._trial.interval

    @property
    def baseline_error(self) -> float:
        """L'errore della regola ingenua che nel test sbaglia meno."""
        return self._trial.rule_errors[self._trial.rival]

    @cached_property
    def model(self) -> Pipeline:
        """La pipeline scelta, riaddestrata su tutte le righe: vuole una tabella."""
        with threadpool_limits(1):
            return final_model(self._comparison)

    @one_line_errors()
    def predict(
        self,
        source: Source,
        *,
        to: str | os.PathLike[str] | None = None,
        reading: Reading = None,
    ) -> pd.DataFrame:
        """Per ogni riga nuova, `previsione` e l'intervallo al 90% o le probabilità.

        Ciò che nelle righe nuove non somiglia alle vecchie dà un `TableWarning`, e
        resta in `.attrs["findings"]`. Con `to` scrive anche un CSV o un xlsx, con le
        previsioni accanto alle colonne originali.
        """
        new = load_like(source, self._loaded, reading)
        if to is not None:
            check_destination(to, (".csv", ".xlsx"), self._loaded.path, new.path)
        if new.table.empty:
            raise ValueError("Non c'è nessuna riga nuova da prevedere.")
        result = predictions(self.model, self._comparison, self._trial, new.table)
        found = *new.findings, *novelties(self._comparison.problem, new.table)
        result.attrs["findings"] = found
        if to is not None:
            write_table(beside(new.table, result), Path(to))
        if doubts := [finding.text for finding in found if finding.warning]:
            warnings.warn("\n".join(doubts), TableWarning, stacklevel=3)
        return result

    @one_line_errors()
    def report(
        self, path: str | os.PathLike[str], *, predicted: pd.DataFrame | None = None
    ) -> Path:
        """Scrive la relazione, una pagina HTML che si apre anche senza rete.

        `predicted`, un risultato di `predict`, aggiunge gli avvisi sulle righe nuove.
        """
        # matplotlib e jinja2 servono solo qui.
        from generalizzare.laboratory.report import write_report

        check_destination(path, (".html", ".htm"), self._loaded.path)
        parts = self._loaded, self._comparison, self._trial
        write_report(Path(path), self._summary, self.findings, *parts, predicted)
        return Path(path)

    @cached_property
    def _summary(self) -> Summary:
        name = self._loaded.name
        return summarize(self.verdict, name, self._comparison, self._trial)

    def __repr__(self) -> str:
        return self._summary.as_text(self.findings)

    def _repr_html_(self) -> str:
        return self._summary.as_html(self.findings)

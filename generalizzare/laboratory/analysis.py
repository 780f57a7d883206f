"""`analyze`: i passi del laboratorio, uno dopo l'altro."""

import os
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd
from sklearn.pipeline import Pipeline

from generalizzare.files import write
from generalizzare.laboratory.decide.advice import advise
from generalizzare.laboratory.decide.verdict import decide, shows_advantage
from generalizzare.laboratory.evaluate.comparison import Comparison, Progress, compare
from generalizzare.laboratory.evaluate.paired import answered
from generalizzare.laboratory.evaluate.split import split_rows
from generalizzare.laboratory.evaluate.trial import Trial, open_test
from generalizzare.laboratory.findings import Finding, Trap
from generalizzare.laboratory.predict.export import as_file, check_destination, writing
from generalizzare.laboratory.predict.intervals import (
    Coverage,
    Intervals,
    coverage_in_test,
)
from generalizzare.laboratory.predict.novelty import novelties, odd_predictions
from generalizzare.laboratory.predict.predictions import (
    beside,
    final_model,
    predictions,
)
from generalizzare.laboratory.prepare.checks import inspect, still_open
from generalizzare.laboratory.prepare.loading import Loaded, Source, load, load_like
from generalizzare.laboratory.prepare.problem import pose_problem
from generalizzare.laboratory.present.summary import Summary, explain
from generalizzare.laboratory.traps.search import Scrutiny, scrutinize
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
    argomenti per `read_table`; `progress`, per esempio `tqdm`, avvolge l'elenco dei
    candidati.
    """
    loaded = load(source, reading, needed=[target, group, time])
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
        seed=seed,
    )
    comparison = compare(problem, split_rows(problem), progress=progress)
    trial = open_test(comparison)
    scrutiny = scrutinize(comparison, shows_advantage(comparison, trial))
    return Analysis(loaded, comparison, trial, scrutiny)


@dataclass(frozen=True, eq=False, repr=False)
class Analysis:
    """Il risultato di `analyze`. Stampato, dà il verdetto e il prossimo passo."""

    _loaded: Loaded
    _comparison: Comparison
    _trial: Trial
    _scrutiny: Scrutiny

    @cached_property
    def verdict(self) -> str:
        """Uno tra "imparato", "sospetto", "incerto" e "niente"."""
        return decide(self._comparison, self._trial, self.findings)

    @cached_property
    def findings(self) -> tuple[Finding, ...]:
        """Le osservazioni sulla tabella: prima le trappole, poi gli altri avvisi."""
        found = list(self._scrutiny.alarms)
        if self.error < self.baseline_error:  # o non c'è un guadagno da spiegare
            found += self._scrutiny.questions()
        found += inspect(self._comparison.problem, self._loaded.doubts)
        found += self._comparison.split.findings
        found += [] if self._coverage is None else self._coverage.findings
        return tuple(
            sorted(found, key=lambda f: (not isinstance(f, Trap), not f.warning))
        )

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
        return self._trial.errors[self._trial.rival]

    @cached_property
    def model(self) -> Pipeline:
        """La pipeline scelta, riaddestrata su tutte le righe: vuole una tabella."""
        kept = self._comparison.candidates[self._trial.kept]
        return final_model(self._comparison.problem, kept)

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
        previsioni accanto alle colonne originali, così come erano scritte.
        """
        new, result = self._predict(source, reading)
        if to is not None:
            check_destination(to, (".csv", ".xlsx"), self._loaded.path, new.path)
            with writing(Path(to)):
                write(Path(to), self._sheet(new, result, Path(to).suffix))
        if doubts := [
            found.text for found in result.attrs["findings"] if found.warning
        ]:
            warnings.warn("\n".join(doubts), TableWarning, stacklevel=3)
        return result

    @one_line_errors()
    def report(
        self, path: str | os.PathLike[str], *, predicted: pd.DataFrame | None = None
    ) -> Path:
        """Scrive la relazione, una pagina HTML che si apre anche senza rete.

        `predicted`, un risultato di `predict`, aggiunge gli avvisi sulle righe nuove.
        """
        check_destination(path, (".html", ".htm"), self._loaded.path)
        with writing(Path(path)):
            write(Path(path), self._page(predicted))
        return Path(path)

    def _predict(self, source: Source, reading: Reading) -> tuple[Loaded, pd.DataFrame]:
        recipes = self.model[0].recipes
        new = load_like(
            source, self._loaded, [recipe.name for recipe in recipes], reading
        )
        if new.table.empty:
            raise ValueError("Non c'è nessuna riga nuova da prevedere.")
        result = predictions(self.model, self._intervals, new.table)
        unusual = novelties(self._comparison.problem, recipes, new)
        unusual += odd_predictions(self._comparison.problem, result["previsione"])
        used = dict(self.model[0].transform(new.table).items())
        result.attrs["findings"] = *still_open(new.doubts, used), *unusual
        return new, result

    def _sheet(self, new: Loaded, result: pd.DataFrame, suffix: str) -> bytes:
        unit = self._loaded.units.get(str(self._comparison.problem.y.name), "")
        return as_file(beside(new.written, result, unit), suffix)

    def _page(self, predicted: pd.DataFrame | None) -> bytes:
        # matplotlib e jinja2 servono solo qui.
        from generalizzare.laboratory.present.report import render

        return render(
            self._trial,
            self._scrutiny,
            predicted,
            summary=self._summary,
            notes=[found for found in self.findings if not found.warning],
            loaded=self._loaded,
            coverage=self._coverage,
        )

    @cached_property
    def _intervals(self) -> Intervals | None:
        if self._comparison.problem.classification:
            return None
        forecast = self._trial.forecasts[self._trial.kept]
        return Intervals(self._comparison, forecast, answered(forecast))

    @cached_property
    def _coverage(self) -> Coverage | None:
        if self._comparison.problem.classification:
            return None
        return coverage_in_test(self._comparison, self._trial)

    @cached_property
    def _summary(self) -> Summary:
        advice = advise(
            self.verdict, self.findings, self._loaded, self._comparison.problem
        )
        return Summary(
            self.verdict,
            explain(self.verdict, self._loaded.name, self._trial, self._scrutiny),
            tuple(found for found in self.findings if found.warning),
            tuple(advice),
        )

    def __repr__(self) -> str:
        return self._summary.as_text()

    def _repr_html_(self) -> str:
        return self._summary.as_html()

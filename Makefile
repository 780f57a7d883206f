FIRST := $(or $(PYTHON),python3)
BIN := .venv/bin
READY := .venv/.installed
EDITIONS := .venv/.installed-editions
TOOLS := .venv/.installed-dev
ESLINT := node_modules/.package-lock.json
TARGET = "$(or $(NB),book)"
PORT ?= 8000
# Whatever the locale, so that the folder's name may have accents.
export PYTHONUTF8 := 1

.DEFAULT_GOAL := help
.PHONY: help book pdf docenti test suite check serve lab laboratorio refresh outputs prose correct diff lint bench seeds settings portability clean

help: ## elenca i comandi
	@awk -F ':.*## ' '/^[a-z]+:.*## / {printf "make %-12s %s\n", $$1, $$2}' Makefile

book: $(READY) ## riesegue i notebook modificati e costruisce il sito in _build/html
	@$(BIN)/generalizzare costruisci

pdf: $(EDITIONS) ## scrive il libro in PDF e in EPUB, in _build/edizioni
	@$(BIN)/generalizzare pdf

docenti: $(EDITIONS) ## prepara diapositive, notebook per studenti, quiz ed esami in _build/docenti
	@$(BIN)/generalizzare docenti

test: $(TOOLS) $(ESLINT) ## esegue tutti i controlli
	@$(MAKE) --no-print-directory -j 2 lint suite

# The tests start Python a hundred times, and without bytecode each would compile our
# code again. A make that they start must not inherit this one's jobs.
suite: $(TOOLS)
	PYTHONDONTWRITEBYTECODE= MAKEFLAGS= $(BIN)/python -m pytest -n 2 --dist loadscope --no-loadscope-reorder --nbval book docs tests

check: lint prose ## i controlli rapidi: stile, tipi, numeri del testo, test brevi
	$(BIN)/python -m pytest -q -n 2 -m "not slow" tests

serve: book ## apre il sito su localhost (PORT=8000)
	@$(BIN)/generalizzare mostra --porta $(PORT)

lab: $(READY) ## apre le lezioni in JupyterLab
	@$(BIN)/generalizzare laboratorio --crea
	$(BIN)/python -m jupyterlab --ServerApp.root_dir=book book/01-overfitting.ipynb $(LAB)

laboratorio: $(READY) ## apre in JupyterLab il notebook per analizzare una tua tabella
	@$(BIN)/generalizzare laboratorio

refresh: $(READY) ## riesegue i notebook e ne salva i risultati (NB=percorso per uno solo)
	@$(BIN)/generalizzare aggiorna $(TARGET)

outputs: $(READY) ## riesegue i notebook e li confronta con i risultati salvati (NB=…)
	$(BIN)/python -m pytest -c pyproject.toml --nbval $(TARGET)

prose: $(READY) ## confronta i numeri del testo con quelli del codice (NB=…)
	@$(BIN)/generalizzare controlla $(TARGET)

correct: $(READY) ## riscrive i numeri del testo spostati da una modifica al codice (NB=…)
	@$(BIN)/generalizzare correggi $(TARGET)

diff: $(READY) ## mostra le modifiche ai notebook come testo (NB=…)
	@$(BIN)/generalizzare differenze HEAD -- $(TARGET)

lint: $(TOOLS) $(ESLINT) ## controlla stile e tipi
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npx --no-install eslint .

bench: $(TOOLS) ## misura velocità e memoria accanto alle librerie di confronto
	@$(BIN)/python -m tools.bench $(ONLY)

seeds: $(READY) ## verifica le conclusioni con altri semi (SEEDS="1 2 3", NB=…)
	@$(BIN)/python -m tools.other_seeds $(TARGET) $(or $(SEEDS),1 2 3) --jobs 2

settings: $(READY) ## verifica che le lezioni girino con le altre costanti suggerite (NB=…)
	@$(BIN)/python -m tools.other_settings $(TARGET) --jobs 2

portability: $(READY) ## confronta i risultati con un'altra CPU e altri Python (NB=…)
	@$(BIN)/python -m tools.other_machines $(TARGET) $(or $(PYTHONS),python3.12 python3.14)

clean: ## elimina il sito costruito e le cache, ma non .venv
	rm -rf _build dist .hypothesis .mypy_cache .pytest_cache .ruff_cache

$(READY): requirements.txt pyproject.toml
	@command -v "$(FIRST)" >/dev/null || { echo "Errore: non trovo $(FIRST). Installa Python, oppure indicalo con PYTHON=percorso." >&2; exit 1; }
	@python="$$("$(FIRST)" tools/find_python.py $(if $(PYTHON),"$(PYTHON)"))" && \
	echo "Preparo l'ambiente in .venv: la prima volta servono alcuni minuti…" && \
	"$$python" -m venv .venv
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --no-compile --only-binary :all: -r requirements.txt
	@# Bytecode on every core, and none for the packages' own test suites.
	@$(BIN)/python -W ignore -m compileall -qq -j 0 -x '/site-packages/.*/tests/' .venv/lib || true
	@touch $@

$(EDITIONS): $(READY)
	@echo "Aggiungo a .venv gli strumenti per il PDF e le diapositive…"
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check -e ".[edizioni]"
	@touch $@

$(TOOLS): $(READY) requirements-dev.txt
	@echo "Aggiungo a .venv gli strumenti per i controlli…"
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check -r requirements-dev.txt
	@touch $@ $(EDITIONS)

$(ESLINT): package.json package-lock.json
	@command -v npm >/dev/null || { echo "Errore: per controllare il JavaScript serve npm (Node.js)." >&2; exit 1; }
	npm ci --silent --no-audit --no-fund

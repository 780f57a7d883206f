// An editor and «Esegui» for each cell that can run in the browser (see worker.js).
(() => {
  const INDENT = "    ";
  const WORKER = new URL("worker.js", document.currentScript.src);
  const MESSAGES = {
    disk:
      "Da un file aperto dal disco il browser non avvia Python. Nella cartella del " +
      "progetto esegui «make serve» (su Windows: «py -m http.server --bind 127.0.0.1 " +
      "-d _build/html») e apri http://localhost:8000/. Copia prima il tuo codice.",
    absent:
      "Questa copia del sito è stata costruita senza Python. Installa Node.js e, " +
      "con la rete, ricostruiscila con «make book».",
    failure: "Non sono riuscito a caricare Python. Controlla la connessione e riprova.",
    crash: "✗ Python si è fermato, forse per una ricorsione senza fine o per troppa memoria.",
    stopped: "Esecuzione fermata.",
    silent: "Eseguito: il codice non ha stampato nulla.",
  };
  const CONTROLS = `
    <div class="gz-actions">
      <button type="button" class="gz-run">Esegui</button>
      <button type="button" class="gz-stop" hidden>Ferma</button>
      <button type="button" class="gz-reset">Ripristina</button>
      <progress aria-label="Caricamento di Python" hidden></progress>
    </div>
    <div class="gz-answer" role="status"></div>`;

  // The page has one Python, and one cell runs at a time.
  let worker = null;
  let busy = null;

  // With storage off or full the editor still works, and forgets.
  function remember(action) {
    try {
      return action(localStorage);
    } catch {
      return null;
    }
  }

  class Runner {
    constructor(box, key) {
      this.box = box;
      this.key = key;
      this.setup = JSON.parse(box.dataset.setup);
      const listing = box.querySelector(".cell_input pre");
      this.original = listing.textContent.trimEnd();
      this.editor = makeEditor(box, listing);
      box.querySelector(".cell_input").insertAdjacentHTML("afterend", CONTROLS);
      this.part = (selector) => box.querySelector(selector);
      this.answer = this.part(".gz-answer");
      this.write(remember((storage) => storage.getItem(key)) ?? this.original);

      this.editor.addEventListener("input", () => this.changed());
      this.editor.addEventListener("keydown", (event) => {
        if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey || event.shiftKey)) return;
        event.preventDefault();
        this.run();
      });
      this.part(".gz-run").onclick = () => this.run();
      this.part(".gz-stop").onclick = () => this.abort(MESSAGES.stopped);
      this.part(".gz-reset").onclick = () => this.reset();
    }

    write(source) {
      this.editor.value = source;
      this.changed();
    }

    changed() {
      const source = this.editor.value;
      const edited = source !== this.original;
      this.box.classList.toggle("gz-edited", edited);
      this.editor.rows = source.split("\n").length;
      this.part(".gz-printed").textContent = edited ? source : "";
      this.part(".gz-reset").textContent = "Ripristina";
      this.discarded = null;
      remember((storage) => (edited ? storage.setItem(this.key, source) : storage.removeItem(this.key)));
    }

    // A slip of the finger must not cost the attempt: the same button brings it back.
    reset() {
      if (busy === this) this.abort("");
      const attempt = this.editor.value;
      this.write(this.discarded ?? this.original);
      this.say("");
      if (attempt === this.original) return;
      this.discarded = attempt;
      this.part(".gz-reset").textContent = "Annulla il ripristino";
    }

    say(text, { note = true } = {}) {
      this.answer.textContent = text;
      this.answer.classList.toggle("gz-note", note);
      this.box.classList.toggle("gz-answered", !note);
    }

    run() {
      if (location.protocol === "file:") return this.say(MESSAGES.disk);
      busy?.abort(MESSAGES.stopped);
      busy = this;
      this.printed = "";
      this.say(worker ? "Eseguo…" : "Carico Python: solo la prima volta serve un po' di tempo…");
      this.part(".gz-stop").hidden = false;
      this.part("progress").hidden = Boolean(worker);
      this.part("progress").removeAttribute("value");
      worker ??= new Worker(WORKER, { type: "module" });
      worker.onmessage = ({ data }) => this.receive(data);
      worker.onerror = () => this.abort(MESSAGES.failure);
      worker.postMessage({ setup: this.setup, source: this.editor.value });
    }

    receive({ type, text, loaded, total }) {
      if (type === "progress") {
        this.part("progress").value = loaded / total;
      } else if (type === "running") {
        this.part("progress").hidden = true;
        this.say("Eseguo…");
      } else if (type === "output") {
        this.printed += text;
        // A screen reader waits for the end, and the page redraws once a frame.
        this.answer.setAttribute("aria-busy", "true");
        this.frame ??= requestAnimationFrame(() => this.show());
      } else if (type === "done") {
        this.finish(this.printed ? "" : MESSAGES.silent);
      } else {
        if (text) console.warn(text);
        this.abort(MESSAGES[type]);
      }
    }

    show(ending = "") {
      cancelAnimationFrame(this.frame);
      this.frame = null;
      const lines = [this.printed.trimEnd(), ending].filter(Boolean);
      this.say(lines.join("\n"), { note: !this.printed });
    }

    finish(ending) {
      busy = null;
      this.show(ending);
      this.answer.removeAttribute("aria-busy");
      if (document.activeElement === this.part(".gz-stop")) this.part(".gz-run").focus();
      this.part(".gz-stop").hidden = this.part("progress").hidden = true;
    }

    abort(reason) {
      worker.onmessage = worker.onerror = null;
      worker.terminate();
      worker = null;
      this.finish(reason);
    }
  }

  // The text box lies over the highlighted listing, which shows until it is edited.
  function makeEditor(box, listing) {
    const name = box.dataset.kind === "esercizio" ? "Il tuo codice" : "Modifica ed esegui";
    const id = `gz-editor-${document.querySelectorAll(".gz-editor").length + 1}`;
    const frame = listing.parentElement;
    frame.inert = true;
    frame.insertAdjacentHTML(
      "afterend",
      `<textarea id="${id}" class="gz-editor" wrap="off" spellcheck="false" autocapitalize="off"
         autocomplete="off" autocorrect="off"></textarea><div class="gz-printed"></div>`,
    );
    box.insertAdjacentHTML(
      "afterbegin",
      `<label for="${id}">${name} <small>Python, nel tuo browser</small></label>`,
    );
    const editor = document.getElementById(id);
    editor.addEventListener("scroll", () => (listing.style.translate = `${-editor.scrollLeft}px`));
    editor.addEventListener("beforeinput", keepIndentation);
    return editor;
  }

  // Tab is left to move the focus, and a phone has none: Enter and Backspace indent.
  function keepIndentation(event) {
    const { value, selectionStart, selectionEnd } = event.target;
    const line = value.slice(0, selectionStart).split("\n").pop();
    if (event.inputType === "insertLineBreak") {
      event.preventDefault();
      const opensBlock = /^[^#]*:\s*(#.*)?$/.test(line);
      // Unlike setRangeText, this can be undone.
      document.execCommand("insertText", false, `\n${line.match(/^\s*/)[0]}${opensBlock ? INDENT : ""}`);
    } else if (
      event.inputType === "deleteContentBackward" &&
      selectionStart === selectionEnd &&
      /^( {4})+$/.test(line)
    ) {
      event.preventDefault();
      event.target.selectionStart -= INDENT.length;
      document.execCommand("delete");
    }
  }

  for (const kind of ["esercizio", "esperimento"]) {
    document
      .querySelectorAll(`.gz-runner[data-kind="${kind}"]`)
      .forEach((box, n) => new Runner(box, `generalizzare:${location.pathname}:${kind}:${n}`));
  }
})();

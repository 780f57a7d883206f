// The search page. Sphinx's engine finds the passages; this orders and shows them.
(() => {
  const MOST_RESULTS = 40;
  const TYPICAL_LENGTH = 150;
  const results = document.getElementById("search-results");
  results.innerHTML = '<p class="search-summary" role="status"></p><ul class="search"></ul>';
  const [summary, list] = results.children;

  // The engine looks terms up in a plain object, which has a «constructor» of its own.
  const lookUp = (terms) =>
    Search.performTermsSearch(new Set(terms.filter((term) => !(term in {}))), new Set()).map(([found]) => found);

  function rate(passage, query) {
    const title = query.match(passage.title.replace(/^\d+\. /, ""));
    const blocks = passage.prose.map((text) => ({ text, ...query.match(text) }));
    const best = Query.best(blocks);
    const inCode = query.match(passage.code).covered;
    const total = (measure) => blocks.reduce((sum, block) => sum + measure(block), 0);
    const count = total(({ hits }) => hits.length) / query.words.length;
    const length = total((block) => block.length);
    const isPhrase = query.words.length > 1 && (title.isPhrase || best?.isPhrase);
    const own =
      // A heading or a glossary term counts more the fewer other words it has.
      (title.covered ** 1.5 * (20 + (25 * title.hits.length) / (title.length || 1)) * (2 + title.literal)) / 3 +
      (title.isPhrase && title.length === query.words.length ? 12 : 0) +
      (isPhrase ? 30 : 0) +
      (best ? 8 * best.covered ** 2 + 6 * best.literal : 0) +
      // Repeats count less and less, and less in a long passage, as in BM25.
      (20 * count) / (count + 1 + length / TYPICAL_LENGTH) +
      3 * inCode;
    const score = own && passage.weight * (own + 8 * query.match(passage.page).covered ** 2);
    return { passage, best, score, isPhrase };
  }

  function preview({ text, hits, start }) {
    const from = start < 100 ? 0 : text.indexOf(" ", start - 70) + 1;
    const space = text.indexOf(" ", from + 220);
    const to = space < 0 ? text.length : space;
    const line = Object.assign(document.createElement("p"), { className: "context" });
    let done = from;
    for (const hit of hits.filter((hit) => hit.start >= from && hit.end <= to)) {
      const mark = Object.assign(document.createElement("mark"), { textContent: text.slice(hit.start, hit.end) });
      line.append(text.slice(done, hit.start), mark);
      done = hit.end;
    }
    line.prepend(from ? "… " : "");
    line.append(text.slice(done, to), to < text.length ? " …" : "");
    return line;
  }

  function entry({ passage, best }, asked) {
    const item = document.createElement("li");
    const href = `${passage.address}?${new URLSearchParams({ q: asked })}#${passage.anchor}`;
    item.append(Object.assign(document.createElement("a"), { href, textContent: passage.title }));
    if (passage.page !== passage.title) {
      item.append(Object.assign(document.createElement("small"), { textContent: passage.page }));
    }
    item.append(preview(best ?? { text: passage.prose[0] ?? "", hits: [], start: 0 }));
    return item;
  }

  Search.performSearch = (asked) => {
    const query = new Query(asked);
    const rated = (passages) =>
      passages.map((passage) => rate(passage, query)).filter(({ score }) => score > 0);
    let found = rated(lookUp(query.terms));
    let note = "";
    if (/^\s*["«“].*["»”]\s*$/.test(asked) && query.words.length > 1) {
      found = found.filter(({ isPhrase }) => isPhrase);
    } else if (!found.length) {
      found = rated([...new Set(query.terms.flatMap((term) => lookUp([term])))]);
      note = " Nessuno contiene tutte le parole.";
    }
    found.sort((a, b) => b.score - a.score);
    if (found.length > MOST_RESULTS) note += ` Qui sotto i primi ${MOST_RESULTS}.`;
    list.replaceChildren(...found.slice(0, MOST_RESULTS).map((result) => entry(result, asked)));
    summary.textContent = found.length
      ? `Ricerca conclusa: ${found.length} ${found.length === 1 ? "passaggio" : "passaggi"}.${note}`
      : `Ricerca conclusa: il libro non contiene «${asked.trim()}». Prova un sinonimo, anche in inglese.`;
    summary.hidden = !asked.trim();
  };

  let pause;
  document.querySelector(".bd-search-container input").addEventListener("input", ({ target }) => {
    clearTimeout(pause);
    pause = setTimeout(() => {
      history.replaceState(null, "", `?${new URLSearchParams({ q: target.value })}`);
      Search.performSearch(target.value);
    }, 250);
  });
})();

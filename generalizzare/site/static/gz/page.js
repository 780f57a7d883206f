// Mending the theme: what scrolls sideways, the tabs, the page's index and printing.
(() => {
  const article = document.querySelector(".bd-article");
  if (!article) return;

  // Whatever scrolls sideways says so, and is reachable from the keyboard.
  const boxes = article.querySelectorAll(
    "span.math, div.math > mjx-container, .output.text_html, pre, .pst-scrollable-table-container",
  );
  function measure(box) {
    // A formula's scrollWidth counts invisible glyphs too.
    const formula = box.closest(".math")?.querySelector("mjx-math");
    const hidden = (formula?.offsetWidth ?? box.scrollWidth) - box.clientWidth;
    return { box, hidden, left: box.scrollLeft, scrolls: hidden > (formula ? 1 : 0) };
  }
  // All are measured first: a measure taken after a change lays the page out again.
  function markEdges(changed) {
    for (const { box, hidden, left, scrolls } of Array.from(changed, measure)) {
      box.classList.toggle("gz-scrolls", scrolls);
      box.classList.toggle("gz-more-left", left > 1);
      box.classList.toggle("gz-more-right", hidden - left > 1);
      if (scrolls) box.tabIndex = 0;
    }
  }
  // A box changes size when its tab or fold opens, and when the window does.
  const sizes = new ResizeObserver((entries) =>
    requestAnimationFrame(() => markEdges(entries.map(({ target }) => target))),
  );
  for (const box of boxes) {
    sizes.observe(box);
    box.addEventListener("scroll", () => markEdges([box]), { passive: true });
  }
  document.fonts.addEventListener("loadingdone", () => markEdges(boxes));

  // The theme syncs tabs on a click; arrow keys change the radio button without one.
  addEventListener("change", ({ target }) => {
    if (target.matches(".sd-tab-set > input")) target.nextElementSibling.onclick?.();
  });

  // On a small screen the page's index is a dialog, which would cover the chosen section.
  const index = document.getElementById("pst-secondary-sidebar-modal");
  index?.addEventListener("click", ({ target }) => target.closest("a") && index.close());

  // The theme floats this button over the text, and there it covers what is being read.
  const top = document.getElementById("pst-back-to-top");
  document.querySelector(".header-article-items__start").append(top);
  top.title = top.textContent.trim();

  // Paper has no buttons: hints, solutions and answers are printed open.
  let opened = [];
  addEventListener("beforeprint", () => {
    opened.push(...article.querySelectorAll("details:not(.hide, [open])"));
    for (const fold of opened) fold.open = true;
  });
  addEventListener("afterprint", () => {
    for (const fold of opened) fold.open = false;
    opened = [];
  });
})();

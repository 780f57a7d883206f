// Runs at build time, in QuickJS, after MathJax's components.
/* exported typeset */

// The HTML of each [TeX, isDisplayed] of one page, and the styles that they need.
function typeset(formulas, fontURL) {
  const { a11y, adaptors, handlers, input, mathjax, output } = MathJax._;
  const dom = adaptors.liteAdaptor.liteAdaptor();
  // Screen readers, and the search, get each formula as MathML.
  a11y["assistive-mml"].AssistiveMmlHandler(handlers.html_ts.RegisterHTMLHandler(dom));
  const chtml = new output.chtml_ts.CHTML({
    font: new output.chtml.fonts.tex_ts.TeXFont({ fontURL }),
  });
  // These two would draw a mistake, where the build must name it.
  const packages = input.tex.AllPackages.AllPackages.filter((name) => !["noerrors", "noundefined"].includes(name));
  const page = mathjax.mathjax.document("", {
    InputJax: new input.tex_ts.TeX({ packages }),
    OutputJax: chtml,
  });
  const html = formulas.map(([tex, display]) => dom.outerHTML(page.convert(tex, { display })));
  return [html, dom.textContent(chtml.styleSheet(page))];
}

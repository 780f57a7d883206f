// The same twelve points, with the curve that explains them and the one that repeats them.
#let facts = json("facts.json")

#let truth(x) = 0.5 - 0.2 * calc.sin(2 * calc.pi * (x - 0.5))
#let points = {
  (0.03, -0.08, 0.1, -0.09, 0.05, 0.12, -0.11, 0.09, -0.1, 0.08, -0.07, 0.03).enumerate().map(
    ((i, noise)) => {
      let x = 0.5 - 0.53 * calc.cos(calc.pi * (i + 0.7) / 12.4)
      (x, truth(x) + noise)
    },
  )
}
#let interpolant(x) = {
  points.map(((xi, yi)) => {
    yi * points.filter(p => p.at(0) != xi).map(((xj, _)) => (x - xj) / (xi - xj)).product()
  }).sum()
}
#let at(x, y) = (x * 210mm, y * 150mm)
#let plot(f, stroke) = place(curve(
  stroke: stroke,
  curve.move(at(0, f(0))),
  ..range(1, 401).map(i => curve.line(at(i / 400, f(i / 400)))),
))

#page(paper: "a4", margin: 0pt, fill: rgb("#00463d"), header: none, footer: none, {
  set text(font: "Libertinus Serif", fill: white, lang: "it", hyphenate: false)
  set par(justify: false, leading: 0.45em, spacing: 0pt)
  place(dy: 112mm, box(width: 100%, height: 150mm, clip: true, {
    plot(interpolant, 1.4pt + rgb("#ffa07f"))
    plot(truth, 5pt + white)
    for (x, y) in points {
      let (dx, dy) = at(x, y)
      place(dx: dx - 2.6mm, dy: dy - 2.6mm, circle(radius: 2.6mm, fill: rgb("#a9e3ff")))
    }
  }))
  place(dx: 24mm, dy: 42mm, block(width: 162mm, {
    text(size: if facts.title.len() < 20 { 64pt } else { 38pt }, par(facts.title))
    v(12mm)
    text(size: 21pt, style: "italic", fill: rgb("#cfe8e1"), par[
      Questo modello avrà ragione \ sui dati che non ha mai visto?
    ])
  }))
  place(bottom, dx: 24mm, dy: -22mm, text(size: 15pt, tracking: 0.06em, smallcaps(facts.author)))
})

// What the manuscript's classes look like on paper. typst.lua calls these by name.
#let facts = json("facts.json")
#let green = rgb("#00695a")
#let blue = rgb("#005a8e")
#let ochre = rgb("#855700")
#let grey = luma(90)
#let hairline = 0.5pt + luma(175)
#let caps(body, ..style) = text(tracking: 0.05em, ..style, smallcaps(body))
#let page-of(target) = str(locate(target).page())
#let number(it) = if it.numbering != none { numbering(it.numbering, 1) }
#let horizontalrule = line(length: 100%, stroke: hairline)
#let divider() = horizontalrule

// Content that cannot wrap is scaled down to the line rather than cut.
#let fitted(body) = layout(size => {
  let natural = measure(body).width
  if natural <= size.width { return block(width: 100%, body) }
  scale(size.width / natural * 100%, reflow: true, box(width: natural, body))
})

// Short things stay on one page; long ones may break.
#let whole(body, under: 45mm, ..style) = layout(size => {
  let height = measure(block(width: size.width, ..style, body)).height
  block(width: 100%, breakable: height > under, ..style, body)
})

// Parts, chapters and their pages.

#let openings = heading.where(level: 1).or(heading.where(level: 2))

#let running-head = context {
  let now = here().page()
  let begun = query(openings).filter(it => it.location().page() <= now)
  if begun == () or begun.last().location().page() == now { return }
  let chapter = begun.last()
  let sections = query(heading.where(level: 3).after(chapter.location()))
    .filter(it => it.location().page() <= now)
  set text(size: 9.5pt, fill: grey)
  let title = caps[#if chapter.numbering != none [#number(chapter). ]#chapter.body]
  let section = if sections != () { emph(sections.last().body) }
  let is-crowded = measure(text(size: 9.5pt, title + section)).width > 150mm
  [#title#h(1fr)#if not is-crowded { section }]
  v(-5pt)
  line(length: 100%, stroke: hairline)
}

#let folio = context if here().page() > 2 {
  align(center, text(size: 10pt, fill: grey, str(here().page())))
}

#let part(it) = page(header: none, footer: none, {
  v(62mm)
  if it.numbering != none { block(below: 7mm, caps(number(it), size: 17pt, fill: green)) }
  block(text(size: 36pt, weight: "regular", it.body))
  v(4mm)
  line(length: 32mm, stroke: 2pt + green)
  v(6mm)
  set text(size: 13pt, weight: "regular")
  context for later in query(openings.after(here())).filter(h => h.location() != it.location()) {
    if later.level == 1 { break }
    block(below: 1em, link(later.location(), {
      if later.numbering != none { box(width: 11mm, text(fill: green, number(later))) }
      later.body
      text(fill: grey, size: 10.5pt)[#h(0.9em)#page-of(later.location())]
    }))
  }
})

#let chapter(it) = {
  pagebreak(weak: true)
  v(14mm)
  if it.numbering != none {
    let name = if number(it).starts-with("A") [#number(it) · Sulla lezione #number(it).slice(1)] else [Lezione #number(it)]
    block(below: 6mm, caps(size: 14pt, fill: green, weight: "regular", name))
  }
  block(below: 6mm, text(size: 27pt, weight: "regular", it.body))
  block(below: 10mm, line(length: 32mm, stroke: 2pt + green))
}

#let contents-line(it) = {
  let (title, where) = (it.element.body, it.element.location())
  let row(indent, label, body, fill) = link(where, grid(
    columns: (indent, 1fr, 9mm),
    label, [#body #box(width: 1fr, fill)], align(right + bottom, page-of(where)),
  ))
  if it.level == 1 {
    let prefix = if it.element.numbering != none [#number(it.element). ]
    block(above: 1.9em, sticky: true, link(where, caps(size: 13pt, fill: green, prefix + title)))
  } else if it.level == 2 {
    block(above: 1em, sticky: it.element.numbering != none, strong(row(9mm, number(it.element), title, none)))
  } else {
    let dots = text(fill: luma(150), repeat(gap: 0.35em)[.])
    block(above: 0.55em, text(size: 10.5pt, row(9mm, none, title, dots)))
  }
}

#let front-matter(body) = {
  page({
    set text(size: 10pt)
    v(1fr)
    block(width: 115mm)[
      #text(size: 16pt, facts.title)

      #(facts.author, facts.year).filter(fact => fact != "").join(", ")

      #body
    ]
  })
  set par(justify: false)
  show outline.entry: contents-line
  heading(level: 2, outlined: false, bookmarked: true)[Indice]
  outline(title: none, depth: 3)
}

// References. The glossary and the bibliography are also the book's index.

#let paged(target, body) = link(target)[#body#context text(fill: grey)[ (p.~#page-of(target))]]
#let indexed(target, body) = [#metadata(none)#label("to-" + str(target))#link(target, body)]
#let cited-on(target) = context {
  let places = query(label("to-" + str(target))).map(it => it.location()).dedup(key: it => it.page())
  if places != () {
    let pages = places.map(it => link(it, str(it.page()))).join(", ")
    text(fill: grey)[ →~#if places.len() > 1 [pp.] else [p.]~#pages]
  }
}
#let entries(body) = block(above: 1.6em, columns(2, gutter: 7mm, text(size: 10pt, body)))
#let entry(body) = block(breakable: false, below: 0.95em, {
  set par(justify: false, leading: 0.52em)
  set text(hyphenate: false) // English words and DOIs would be cut by Italian rules
  body
})
#let gz-sheet(body) = entries({
  set par(justify: false)
  body
})

// The two tracks differ in shape too, for those who print in black and white.

#let track(name, colour, body, ..style) = block(above: 1.3em, below: 1.3em, whole(under: 30mm, ..style, {
  block(sticky: true, below: 0.8em, caps(name, fill: colour, weight: "bold"))
  set text(size: 11pt)
  body
}))
#let intuizione = track.with("Intuizione", ochre, fill: rgb("#fbf3e1"), inset: 4mm, radius: 2mm)
#let formale = track.with("Formale", blue, stroke: (left: 2.2pt + blue), inset: (left: 4mm, right: 4mm, y: 1mm))

#let in-sintesi(body) = whole(under: 80mm, fill: rgb("#e9f4f0"), inset: 4.5mm, stroke: (top: 1.2pt + green), body)
#let al-lavoro(body) = body
#let quiz(body) = block(breakable: false, above: 1.2em, width: 100%, body)
#let esercizio(body) = block(above: 1.2em, whole(under: 70mm, body))
#let pointers(body) = block(above: 0.7em, width: 100%, align(right, text(size: 9.5pt, style: "italic", fill: green, body)))
#let lead(body) = block(sticky: true, above: 1.4em, below: 0.75em, text(weight: "bold", body))
#let leading-in(body) = block(sticky: true, width: 100%, body)
#let notice(body) = whole(stroke: (left: 1.5pt + luma(190)), inset: (left: 3mm, y: 1mm), body)
#let result(body) = text(size: 10pt, body)

// Code has 88 columns at full size. A longer line shrinks its block, down to 7 points,
// and past that it wraps.
#let listing(it) = block(above: 0.9em / 0.8, below: 1.1em / 0.8, layout(size => {
  let longest = calc.max(1, ..it.text.split("\n").map(line => line.clusters().len()))
  let fitting = (size.width - 5.2mm) / longest / 0.603
  set text(size: calc.max(7pt, calc.min(8pt, fitting)))
  set par(justify: false, leading: 0.58em)
  // A page may end only at a blank line, or inside a long stretch that has none.
  let stretches = it.lines.map(line => if line.text != "" { line }).split(none)
  let lines = for lines in stretches.filter(lines => lines != ()) {
    block(breakable: lines.len() > 14, spacing: 1.9em, lines.join(linebreak()))
  }
  let body = if fitting >= 7pt { lines } else {
    show regex("\\S{40}"): word => word.text.clusters().join(sym.zws)
    lines
  }
  if it.lang == "printed" {
    whole(stroke: (left: 1.5pt + luma(190)), inset: (x: 2.5mm, y: 1mm), body)
  } else {
    whole(fill: luma(246), inset: 2.5mm, radius: 1mm, under: 40mm, body)
  }
}))

#let ruled(count, body) = {
  set text(size: if count > 6 { 8.5pt } else { 10pt }, number-width: "tabular", hyphenate: auto)
  set par(justify: false, leading: 0.5em)
  set table(stroke: none, inset: (x: 2.2mm, y: 1.5mm))
  set table.hline(stroke: hairline)
  show "\\": it => it + sym.zws // a Windows path may wrap, as the others do
  show table.cell.where(y: 0): strong
  show table: it => block(stroke: (y: 0.8pt), it)
  show figure: it => it.body
  block(above: 1.2em, below: 1.3em, whole(under: 60mm, if count > 6 { fitted(body) } else { body }))
}

// A slider of the site, at one position.
#let slider(share) = box(width: 12mm, height: 2mm, {
  place(horizon, line(length: 100%, stroke: 1pt + luma(175)))
  place(horizon, dx: share * 10mm, circle(radius: 1mm, fill: green))
})

// A figure is four inches wide, with its caption beside it; a tall one is narrower, or it
// would leave a hole on the page before. Frames go two to a row, and the caption takes
// the free place, or else the whole last row.
#let plate(anchor, ..children) = context {
  let (..frames, caption) = children.pos()
  set text(size: 9.5pt)
  set par(justify: false, leading: 0.5em, spacing: 0.6em)
  set image(width: 100%)
  caption = {
    set text(hyphenate: true)
    show strong: set text(fill: green)
    caption
  }
  let height = measure(block(width: 4in, { set image(width: 100%); frames.first() })).height
  let width = 4in * calc.max(0.8, calc.min(1, 75mm / calc.max(height, 1mm)))
  let cells = frames + (caption,)
  let rows = cells.chunks(2).map(row => grid(
    columns: if frames.len() == 1 { (width, 1fr) } else { (1fr,) * row.len() },
    column-gutter: 5mm,
    align: (x, _) => if row.at(x) == caption { horizon } else { top },
    ..row,
  ))
  block(above: 1.7em, below: 1.7em, whole(under: 95mm, for (index, row) in rows.enumerate() {
    let holds-caption = calc.even(frames.len()) and index == rows.len() - 2
    block(breakable: false, sticky: holds-caption, spacing: 2.5mm, {
      if index == 0 { anchor }
      row
    })
  }))
}

// The page and the look of plain elements. pandoc writes body.typ.
#import "style.typ": *

#set document(title: facts.title, author: facts.author, date: none)
#set text(font: ("Libertinus Serif", "New Computer Modern Math", "DejaVu Sans"), size: 11.5pt, lang: "it", costs: (hyphenation: 150%))
#set par(justify: true, leading: 0.62em, spacing: 1.05em)
#set smartquote(quotes: (double: ("\"", "\""), single: ("'", "'"))) // the text has «these» already
#set page(paper: "a4", margin: (x: 27mm, top: 29mm, bottom: 26mm), header: running-head, footer: folio)
#set list(indent: 0.4em, spacing: 0.75em, marker: text(fill: green)[•])
#set enum(indent: 0.4em, spacing: 0.75em)
#show link: it => if type(it.dest) == str { text(fill: green, it) } else { it }

#show heading: set text(hyphenate: false, weight: "semibold")
#show heading: set par(justify: false, leading: 0.45em)
#show heading.where(level: 1): part
#show heading.where(level: 2): chapter
#show heading.where(level: 3): set text(size: 15.5pt, fill: green)
#show heading.where(level: 3): set block(above: 1.6em, below: 0.8em)
#show heading.where(level: 4): set text(size: 12.5pt, style: "italic")
#show heading.where(level: 4): set block(above: 1.5em, below: 0.85em)

#set raw(theme: "code.tmTheme")
#show raw: set text(font: ("DejaVu Sans Mono", "DejaVu Sans"), hyphenate: false)
#show raw.where(block: true): listing

#show math.equation: set text(font: "New Computer Modern Math", size: 0.96em)
#show math.equation.where(block: true): it => fitted(it)
#show math.equation.where(block: false): set math.lr(size: 1em)
// Only a long formula may be cut by the end of a line.
#show math.equation.where(block: false): it => context if measure(it).width < 32mm { box(it) } else { it }
#set math.cases(gap: 0.45em)

#include "cover.typ"
#include "body.typ"

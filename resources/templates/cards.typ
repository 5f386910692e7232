// Cut-out cards for the GM's screen, six to a page. A card grows rather than lose a word.
#import "style.typ": *
#show: document-style
#set page(margin: (x: margin.x, y: (margin.top + margin.bottom) / 2))

#let card-width = body-width / 2
#let card-height = body-height / 3 - 0.1pt
#let padding = 11pt

#let head(heading, svg) = {
  let level = if heading.level != "" { "Level " + heading.level }
  let words = {
    bold(size: if heading.name.clusters().len() > 24 { 10.5pt } else { 15pt }, heading.name)
    v(5pt)
    small(dotted(heading.summary, level) + linebreak() + dotted(heading.game, heading.house, heading.player))
  }
  if svg == "" { words } else { grid(columns: (auto, 1fr), column-gutter: 7pt, portrait(svg, 34pt), words) }
}

#let parts(it) = it.parts.map(part => part.name + "\u{a0}" + bold(minus(part.text)))

#let strip(stroke, cells) = if cells != () {
  block(above: 5pt, radius: 4pt, stroke: stroke, inset: (y: 4.5pt), grid(
    columns: (1fr,) * cells.len(),
    align: center,
    ..range(1, cells.len()).map(x => grid.vline(x: x, stroke: hairline)),
    ..cells,
  ))
}

#let save(it) = {
  caps(size: 8pt, it.label) + v(4pt) + bold(size: 19pt, minus(it.total))
  if it.parts != () { v(4pt) + small(parts(it).join("  ")) }
}

#let minor(it) = {
  caps(it.label) + "\u{a0}" + bold(size: 11pt, minus(it.total))
  if it.parts != () { small(" (" + parts(it).join(", ") + ")") }
  if it.tracked { "\u{a0}" + pencil-line(34pt) }
}

#let card(it, svg) = {
  bookmark(it.heading.name)
  head(it.heading, svg)
  v(7pt)
  strip(1pt + black, it.major.map(save))
  v(7pt)
  par(it.minor.map(minor).join("   "))
  strip(hairline, it.abilities.map(it => small(it.short) + v(3pt) + bold(minus(it.modifier))))
  v(6pt)
  set par(hanging-indent: 8pt, spacing: 4.5pt, leading: 3.2pt)
  for line in it.lines { par(small(entry(line.name, line.text))) }
}

#context {
  let cards = job.items.zip(portraits).map(pair => card(..pair))
  let cells(pair) = {
    let tallest = calc.max(..pair.map(card => measure(card, width: card-width - 2 * padding).height)) + 2 * padding
    let height = if tallest > card-height { auto } else { card-height }
    block(breakable: tallest > body-height, grid(
      columns: (card-width,) * pair.len(),
      rows: height,
      inset: padding,
      stroke: (thickness: 0.5pt, dash: "dashed"),
      ..pair,
    ))
  }
  cards.chunks(2).map(cells).join()
}
#gm-notes

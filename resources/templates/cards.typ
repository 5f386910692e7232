// Cut-out cards for the GM's screen, six to a page. A card grows rather than lose a word.
#import "style.typ": *
#show: document-style
#set par(spacing: 0pt, leading: 3.2pt)

#let card-width = body-width / 2
// A little under a third of the page, so that a card or two can grow without moving a row to the next page.
#let card-height = body-height / 3 - 14pt
#let padding = 10pt

#let head(heading, svg) = {
  let words = {
    bold(size: if heading.name.clusters().len() > 24 { 10.5pt } else { 15pt }, heading.name)
    v(6pt)
    small(dotted(heading.summary, caps(size: 8pt, heading.game), heading.house, heading.player))
  }
  let picture = if svg != "" { (portrait(svg, 32pt),) }
  let level = if heading.level != "" { die(32pt, bold(heading.level)) }
  grid(columns: if svg != "" { (auto,) } + (1fr, auto), column-gutter: 6pt, align: horizon, ..picture, words, level)
}

#let parts(it) = it.parts.map(part => part.name + "\u{a0}" + bold(minus(part.text)))

#let strip(stroke, shares, cells) = if cells != () {
  block(above: 5pt, radius: 4pt, stroke: stroke, inset: (y: 4.5pt), grid(
    columns: shares.map(share => share * 1fr),
    align: center,
    ..range(1, cells.len()).map(x => grid.vline(x: x, stroke: hairline)),
    ..cells,
  ))
}

#let boxes(stroke, size, items) = {
  let cell(it) = {
    caps(size: 8pt, it.label) + v(4pt) + bold(size: size, minus(it.total))
    if it.tracked { "\u{a0}" + pencil-line(26pt) }
    if it.parts != () { v(4pt) + small(parts(it).join("  ")) }
  }
  let share(it) = calc.max(it.label.len() + 2, if it.tracked { 13 } else { 8 }, ..if it.parts != () {
    (it.parts.map(part => part.name.len() + 4).sum(),)
  })
  strip(stroke, items.map(share), items.map(cell))
}

#let card(it, svg) = {
  bookmark(it.heading.name)
  head(it.heading, svg)
  boxes(1pt + black, 19pt, it.major)
  boxes(thin, 13pt, it.minor)
  strip(hairline, it.abilities.map(_ => 1), it.abilities.map(it => small(it.short + " " + bold(minus(it.modifier)))))
  v(7pt)
  set par(hanging-indent: 8pt, spacing: 4.2pt)
  for line in it.lines { par(small(entry(line.name, line.text))) }
}

#let side-by-side(cards) = {
  let heights = cards.map(card => measure(card, width: card-width - 2 * padding).height + 2 * padding)
  let tallest = calc.max(..heights)
  let with-lines((card, height)) = card + ruled(calc.max(0, calc.floor((card-height - height) / pencil-pitch)))
  block(breakable: tallest > body-height, grid(
    columns: (card-width,) * cards.len(),
    rows: if tallest > card-height { auto } else { card-height },
    inset: padding,
    stroke: (thickness: 0.5pt, dash: "dashed"),
    ..cards.zip(heights).map(with-lines),
  ))
}

#context job.items.zip(portraits).map(pair => card(..pair)).chunks(2).map(side-by-side).join()
#gm-notes

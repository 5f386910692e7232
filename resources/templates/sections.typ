// One printed form for each kind of section. All of them may break across pages.
#import "style.typ": *

#let gutter = 14pt

#let table-cell(column, value) = {
  if pencil and column.changes or value == "" { return none }
  if type(value) == dictionary {
    return if value.text == "" { value.name } else { value.name + "  " + aside(value.text) }
  }
  let shown = if column.share == 0 or column.changes { minus(value) } else { value }
  if column.strong { bold(shown) } else { shown }
}

#let table-section(section) = {
  let (columns, rows, spare) = section
  // The title stands in for the head of the first column.
  let heads = columns.map(column => small(column.head))
  heads.at(0) = caps(size: 10.5pt, section.title) + if not pencil { "  " + aside(section.summed) }
  let width(column) = if column.share > 0 { column.share * 1fr } else if pencil and column.head.len() < 7 {
    32pt
  } else { auto }
  let is-open(row) = type(row.first()) == str and row.slice(1).all(value => value == "")
  grid(
    columns: columns.map(width),
    rows: (auto,) + rows.map(row => if is-open(row) { pencil-pitch } else { auto }),
    align: columns.map(column => horizon + if column.share > 0 { left } else { center }),
    inset: range(columns.len()).map(x => (left: if x > 0 { 5pt } else { 0pt }, right: 2pt, y: 2.8pt)),
    stroke: (bottom: hairline),
    grid.header(..heads.map(grid.cell.with(stroke: (bottom: thin), inset: (top: 0pt)))),
    ..rows.map(row => columns.zip(row).map(pair => table-cell(..pair))).flatten(),
  )
  ruled(spare)
}

#let leader = box(width: 1fr, inset: (x: 2pt), line(length: 100%, stroke: hairline))

#let figures-section(section) = {
  let row(it) = {
    if it.marked { bold(it.name) } else { it.name }
    if it.aside != "" { "  " + aside(it.aside) }
    if it.total != "" { leader + if not pencil { bold(minus(it.total)) } }
    linebreak()
  }
  section-title(section.title)
  if section.figures != () {
    v(5pt + section.extra_leading * 1pt)
    par(leading: 5.5pt + section.extra_leading * 1pt, section.figures.map(row).join())
  }
  ruled(section.spare)
}

#let purse-section(section) = {
  let amount(it) = small(it.name) + " " + if not pencil and it.text != "0" { bold(it.text) } + pencil-line(1fr)
  section-title(section.title)
  v(7pt)
  section.amounts.map(amount).join(" ")
}

#let entries-section(section) = {
  section-title(section.title)
  set par(hanging-indent: 8pt, spacing: 5.5pt, leading: 3.5pt)
  if section.entries != () { v(4pt) }
  for (name, text: said) in section.entries { par(entry(name, if said == "" { "" } else { text(size: 8.5pt, said) })) }
  ruled(section.spare)
}

#let prose-section(section) = {
  section-title(section.title)
  if section.text != "" { v(4pt) + par(section.text) }
  ruled(section.spare)
}

#let most-ticks = 30
#let tick = box(width: 7pt, height: 7pt, radius: 1.5pt, stroke: 0.5pt + black, baseline: 0.5pt)

#let pools-section(section) = {
  section-title(section.title)
  set par(hanging-indent: 8pt, spacing: 6pt)
  if section.pools != () { v(5pt) }
  for (name, size) in section.pools {
    let room = if pencil or size > most-ticks { small[left] + pencil-line(30pt) } else { ((tick,) * size).join(" ") }
    par(name + " " + bold(figure-or-line(str(size))) + h(6pt) + room)
  }
  ruled(section.spare)
}

#let forms = (
  table: table-section,
  figures: figures-section,
  entries: entries-section,
  prose: prose-section,
  pools: pools-section,
  purse: purse-section,
)
#let section(data) = forms.at(data.kind)(data)

#let spaced(part, whole: false) = if part != none { block(width: 100%, above: 10pt, breakable: not whole, part) }
#let stack-of(sections) = sections.map(data => spaced(section(data))).join()

#let side-by-side(parts) = if parts.len() < 2 { parts.join() } else {
  grid(columns: (1fr,) * parts.len(), column-gutter: gutter, ..parts)
}

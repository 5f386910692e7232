// One printed form for each kind of section. All of them may break across pages.
#import "style.typ": *

#let table-cell(column, value) = {
  if pencil and column.changes { none } else if type(value) == dictionary {
    if value.text == "" { value.name } else { value.name + h(4pt) + aside(value.text) }
  } else if value == "" { none } else if column.share > 0 { value } else if column.strong {
    bold(minus(value))
  } else { small(minus(value)) }
}

#let table-section(section) = {
  let (columns, rows, spare) = section
  // The title stands in for the first column's head if that has none.
  let titled = columns.first().head == ""
  let heads = columns.map(column => if column.head != "" { small(column.head) })
  if titled { heads.at(0) = caps(size: 10.5pt, section.title) } else {
    block(sticky: true, height: 11pt, caps(size: 10.5pt, section.title))
  }
  let width(column) = if column.share > 0 { column.share * 1fr } else if column.changes and (pencil or rows == ()) {
    34pt
  } else { auto }
  grid(
    columns: columns.map(width),
    rows: (auto,) * (rows.len() + 1) + (pencil-pitch,) * spare,
    align: columns.map(column => if column.share > 0 { left } else { center }),
    inset: columns.enumerate().map(((x, column)) => (left: if x > 0 { 4pt } else { 0pt }, right: 3pt, y: 3pt)),
    stroke: (bottom: hairline),
    grid.header(..heads.map(grid.cell.with(stroke: (bottom: thin), inset: (top: 0pt)))),
    ..rows.map(row => columns.zip(row).map(pair => table-cell(..pair))).flatten(),
    ..(none,) * (spare * columns.len()),
  )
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

#let forms = (table: table-section, entries: entries-section, prose: prose-section, pools: pools-section)
#let section(data) = forms.at(data.kind)(data)

#let side-by-side(parts) = if parts.len() == 1 { parts.first() } else {
  grid(columns: (1fr,) * parts.len(), column-gutter: 14pt, ..parts)
}
#let stacked(parts) = parts.map(part => block(width: 100%, above: 11pt, part)).join()

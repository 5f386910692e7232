// The full sheet, the pencil sheet and the blank sheet.
#import "sections.typ": *
#show: document-style

#let labeled-line(label) = small(label) + h(3pt) + pencil-line(1fr)

#let identity(heading) = if heading.name == "" {
  v(16pt) + labeled-line("Name") + v(12pt)
  grid(columns: (1fr,) * 3, column-gutter: gap, row-gutter: 11pt, ..heading.blanks.map(labeled-line))
} else {
  let length = heading.name.clusters().len()
  bold(size: if length <= 26 { 28pt } else if length <= 44 { 19pt } else { 13pt }, heading.name)
  if heading.summary != "" { v(9pt) + text(size: 11.5pt, heading.summary) }
}

#let head(heading, svg) = {
  let player = if heading.player != "" { "Played by " + heading.player }
  let words = {
    identity(heading)
    v(7pt)
    dotted(caps(heading.game), emph(heading.house), player)
  }
  let level = die(56pt, bold(size: 15pt, if not pencil { heading.level })) + v(3pt) + caps(size: 8pt)[Level]
  let cells = (words, align(center, level))
  if svg != "" { cells.insert(0, portrait(svg, 66pt)) }
  grid(columns: (auto, 1fr, auto).slice(3 - cells.len()), column-gutter: 12pt, align: horizon, ..cells)
  v(6pt)
  double-rule
}

#let errors(lines) = if lines != () {
  block(width: 100%, above: gap, inset: 6pt, radius: 3pt, stroke: (thickness: 0.9pt, dash: "dashed"), {
    caps[Rule errors] + h(6pt) + lines.join(linebreak())
  })
}

// Frames of one height. Each has its label set into its top edge.
#let frames(boxes, widths, stroke, size, inside) = if boxes != () {
  let spare = body-width - gap * (boxes.len() - 1)
  let widths = widths.map(width => spare * width / widths.sum())
  let bodies = boxes.map(it => pad(x: 7pt, top: size, bottom: 6pt, inside(it)))
  block(above: gap + 4pt, context {
    let height = calc.max(..bodies.zip(widths).map(((body, width)) => measure(body, width: width).height))
    let frame(it, body) = block(width: 100%, height: height, radius: 5pt, stroke: stroke, {
      place(top + center, dy: -size * 0.42, box(fill: white, inset: (x: 3pt), outset: (y: 2pt), caps(size: size, it)))
      body
    })
    grid(columns: widths, column-gutter: gap, ..boxes.zip(bodies).map(((it, body)) => frame(it.label, body)))
  })
}

#let big(number, size) = if pencil { box(height: size * 0.7) } else {
  bold(size: if number.len() > 4 { size / 2 } else { size }, minus(number))
}

#let remarks(lines) = if lines != () { block(above: 4pt, aside(lines.join(linebreak()))) }

#let save-box(it) = {
  let part(it) = small(it.name) + h(4pt) + bold(size: 12pt, figure-or-line(it.text, width: 22pt))
  let total = align(center, big(it.total, 34pt))
  if it.parts == () { total } else {
    grid(columns: (1fr, auto), align: horizon + right, total, it.parts.map(part).join(linebreak()))
  }
  set par(leading: if pencil { 6pt } else { 3.6pt })
  let term(it) = it.name + h(1fr) + figure-or-line(it.text)
  block(width: 100%, above: 6pt, inset: (top: 4.5pt), stroke: (top: hairline), {
    small(it.terms.map(term).join(linebreak()))
  })
  remarks(it.remarks)
}

#let minor-box(it) = {
  let part(it) = small(it.name) + h(3pt) + bold(size: 10pt, figure-or-line(it.text))
  let total = align(center, big(it.total, 20pt))
  if it.tracked {
    let caption(word) = align(center, small(word))
    grid(
      columns: (1fr, 1.7fr, 1fr),
      row-gutter: 0pt,
      inset: (top: 1.5pt),
      grid.vline(x: 1, stroke: hairline),
      grid.vline(x: 2, stroke: hairline),
      total + v(3pt), none, none,
      caption[Maximum], caption[Current], caption[Temp.],
    )
    if it.parts != () { v(4pt) + it.parts.map(part).join(h(gap)) }
  } else if it.parts == () { v(4pt) + total } else {
    v(2pt) + grid(columns: (1fr, auto), align: horizon + right, total, it.parts.map(part).join(linebreak()))
  }
  remarks(it.remarks)
}

#let ability(it) = {
  caps(size: 8.5pt, it.name)
  v(5pt)
  if pencil { small[score] + pencil-line(15pt) + " " + small[mod] + pencil-line(15pt) } else {
    text(size: 11pt, minus(it.score)) + h(6pt) + bold(size: 17pt, minus(it.modifier))
  }
  if it.check != "" { v(if pencil { 7pt } else { 4pt }) + small("check " + bold(figure-or-line(it.check))) }
  remarks(it.remarks)
}

#let abilities(boxes) = block(above: gap, radius: 5pt, stroke: thin, inset: (y: 5.5pt), grid(
  columns: (1fr,) * boxes.len(),
  align: center,
  ..range(1, boxes.len()).map(x => grid.vline(x: x, stroke: hairline)),
  ..boxes.map(ability),
))

// The rest of the last page is ruled for pencil.
#let notes(words) = {
  if words != "" { stacked((prose-section((title: "Notes", text: words, spare: 0)),)) }
  block(height: 1fr, width: 100%, layout(room => {
    let title-room = if words == "" { 22pt } else { 0pt }
    let count = calc.floor((room.height - title-room) / pencil-pitch)
    if count > 0 {
      if words == "" { v(11pt) + section-title("Notes") }
      ruled(count)
    }
  }))
}

#let sheet(it, svg) = {
  head(it.heading, svg)
  errors(it.errors)
  frames(it.major, it.major.map(_ => 1), thick, 12pt, save-box)
  abilities(it.abilities)
  let share(it) = if it.tracked { 2.4 } else if it.parts != () { 2 } else { 1 }
  frames(it.minor, it.minor.map(share), thin, 9pt, minor-box)
  let narrow = stacked(it.narrow.map(section))
  let wide = stacked(it.wide.map(row => side-by-side(row.map(section))))
  stacked((
    grid(columns: (1fr, 2fr), column-gutter: 14pt, narrow, wide),
    ..if it.halves.first() != () {
      (side-by-side(it.halves.filter(half => half != ()).map(half => stacked(half.map(section)))),)
    },
    side-by-side(it.levels.map(section)),
  ))
  notes(it.notes)
}

#for (it, svg) in job.items.zip(portraits) {
  let (name, game) = it.heading
  if name == "" { leaves(game, "Character sheet", sheet(it, svg)) } else { leaves(name, game, sheet(it, svg)) }
}
#gm-notes

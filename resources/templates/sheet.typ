// The full sheet, the pencil sheet and the blank sheet.
#import "sections.typ": *
#show: document-style

#let labeled-line(label, width) = small(label) + h(3pt) + pencil-line(width)

#let identity(heading) = {
  let house = if heading.house != "" { emph(heading.house) }
  if heading.name == "" {
    dotted(caps(size: 13pt, heading.game), house) + v(11pt)
    labeled-line("Name", 2.5fr) + h(gap) + labeled-line("Player", 1fr) + v(8pt)
    heading.blanks.map(label => labeled-line(label, 1fr)).join(h(gap))
  } else {
    let length = heading.name.clusters().len()
    bold(size: if length <= 24 { 27pt } else if length <= 40 { 18pt } else { 13pt }, heading.name)
    if heading.summary != "" { v(9pt) + text(size: 11.5pt, heading.summary) }
    v(7pt)
    dotted(caps(heading.game), house, if heading.player != "" { "Played by " + heading.player })
  }
}

#let head(heading, svg) = {
  let level = if pencil or heading.level != "" {
    (caps[Level], die(54pt, bold(size: 15pt, if not pencil { heading.level })))
  }
  let picture = if svg != "" { (portrait(svg, 64pt),) }
  grid(
    columns: if svg != "" { (64pt + gap,) } + (1fr, auto, auto),
    column-gutter: 3pt,
    align: horizon,
    ..picture,
    identity(heading),
    ..level,
  )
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
  let bodies = boxes.map(it => pad(x: 7pt, top: size * 0.85, bottom: 5pt, inside(it)))
  block(above: gap + 4pt, context {
    let height = calc.max(..bodies.zip(widths).map(((body, width)) => measure(body, width: width).height))
    let frame(it, body) = block(width: 100%, height: height, radius: 5pt, stroke: stroke, {
      place(top + center, dy: -size * 0.42, box(fill: white, inset: (x: 3pt), outset: (y: 2pt), caps(size: size, it)))
      body
    })
    grid(columns: widths, column-gutter: gap, ..boxes.zip(bodies).map(((it, body)) => frame(it.label, body)))
  })
}

#let big(number, size) = if pencil or number == "" { box(height: size * 0.66) } else {
  bold(size: if number.len() > 4 { size / 2 } else { size }, minus(number))
}

#let remarks(lines) = if lines != () { block(above: 4pt, aside(lines.join(linebreak()))) }

#let save-box(it) = {
  let part(it) = small(it.name) + h(4pt) + bold(size: 12pt, figure-or-line(it.text, width: 22pt))
  let total = align(center, big(it.total, 32pt))
  if it.parts == () { total } else if it.parts.len() == 1 {
    let (name, text: number) = it.parts.first()
    let captioned(number, caption) = big(number, 26pt) + v(3.5pt) + small(caption)
    let both = (captioned(it.total, it.caption), captioned(number, name))
    grid(columns: (1fr, 1fr), align: center + bottom, grid.vline(x: 1, stroke: hairline), ..both)
  } else {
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
  let total = align(center, big(it.total, 19pt))
  if it.tracked {
    let cell(word) = align(bottom + left, small(word))
    grid(
      columns: (auto, 1.6fr, 1fr),
      inset: (x, y) => (left: if x > 0 { 4pt } else { 0pt }, right: 5pt, y: 3pt),
      grid.vline(x: 1, stroke: hairline),
      grid.vline(x: 2, stroke: hairline),
      small[Max ] + if pencil or it.total == "" { box(width: 22pt) } + big(it.total, 19pt), cell[Now], cell[Temp],
    )
    if it.parts != () { v(4pt) + it.parts.map(part).join(h(gap)) }
  } else if it.parts == () { v(3pt) + total } else {
    grid(columns: (1fr, auto), align: horizon + right, total, it.parts.map(part).join(linebreak()))
  }
  remarks(it.remarks)
}

#let ability(it) = {
  caps(size: 8.5pt, it.name)
  v(if pencil { 9pt } else { 4.5pt })
  if pencil {
    let modifier-room = box(width: 22pt, height: 6pt, outset: (top: 6pt, bottom: 2pt), radius: 3pt, stroke: hairline)
    pencil-line(20pt) + h(4pt) + modifier-room
  } else {
    text(size: 11pt, minus(it.score)) + h(6pt) + bold(size: 16pt, minus(it.modifier))
  }
  if it.check != "" { v(if pencil { 7pt } else { 3.5pt }) + small("check " + bold(figure-or-line(it.check))) }
  remarks(it.remarks)
}

#let abilities(boxes) = block(above: gap, radius: 5pt, stroke: thin, inset: (y: 5pt), grid(
  columns: (1fr,) * boxes.len(),
  align: center,
  inset: (x: 1.5pt),
  ..range(1, boxes.len()).map(x => grid.vline(x: x, stroke: hairline)),
  ..boxes.map(ability),
))

#let sheet(it, svg) = {
  head(it.heading, svg)
  errors(it.errors)
  frames(it.major, it.major.map(_ => 1), thick, 12pt, save-box)
  abilities(it.abilities)
  let share(it) = if it.tracked { 2.4 } else if it.parts != () { 2 } else { 1 }
  frames(it.minor, it.minor.map(share), thin, 9pt, minor-box)
  let (narrow, attacks, paired, wide, overleaf) = it.body
  let beside = section(attacks) + spaced(side-by-side(paired.map(stack-of))) + stack-of(wide)
  spaced(grid(columns: (1fr, 2fr), column-gutter: gutter, stack-of(narrow), beside))
  if overleaf != () {
    context if counter(page).get().first() == 1 { colbreak(weak: true) }
    spaced(side-by-side(overleaf.map(stack-of)))
  }
  spaced(side-by-side(it.levels.map(section)), whole: it.levels_whole)
  notes-to-the-foot("Notes", it.notes)
}

#for (it, svg) in job.items.zip(portraits) {
  let (name, game) = it.heading
  if name == "" { leaves(game, "Character sheet", sheet(it, svg)) } else { leaves(name, game, sheet(it, svg)) }
}
#gm-notes

// What all layouts share: the job, the paper, the type and the small ornaments.
// Users' text arrives as JSON strings, which Typst never reads as markup. Nothing is set below 8 pt.

#let job = json(bytes(sys.inputs.job))
#let portraits = json(bytes(sys.inputs.portraits))
#let pencil = job.layout in ("pencil", "blank")

#let margin = (x: 36pt, top: 30pt, bottom: 36pt)
#let paper = if job.paper == "letter" { (width: 8.5in, height: 11in) } else { (width: 210mm, height: 297mm) }
#let body-width = paper.width - 2 * margin.x
#let body-height = paper.height - margin.top - margin.bottom

#let gap = 8pt
#let hairline = 0.35pt + luma(55%)
#let thin = 0.6pt + black
#let thick = 1.3pt + black
#let pencil-pitch = 15pt

#let document-style(body) = {
  set document(title: job.title)
  set page(..paper, margin: margin, footer-descent: 8pt)
  set text(font: "Libertinus Serif", size: 9pt, lang: "en", hyphenate: false, number-width: "tabular")
  // Ligatures would keep a search from finding words such as "Reflex".
  set text(ligatures: false)
  set par(leading: 4pt, spacing: 6pt, linebreaks: "simple")
  set block(spacing: 0pt)
  show heading: it => it.body
  show heading: set text(size: 9pt)
  body
}

#let small = text.with(size: 8pt)
#let bold = text.with(weight: "bold")
#let caps(body, size: 9pt) = text(size: size, weight: "bold", features: ("smcp",), body)
#let aside = text.with(size: 8pt, style: "italic")
#let minus(number) = number.replace("-", "−")
#let dotted(..parts) = parts.pos().filter(part => part not in ("", none)).join("  ·  ")

#let shortened(name, most) = {
  let letters = name.clusters()
  if letters.len() > most { letters.slice(0, most).join() + "…" } else { name }
}

#let pencil-line(width) = box(width: width, height: 6pt, stroke: (bottom: hairline), outset: (bottom: 1pt))

// A number that changes with level: printed, or a line to write it on.
#let figure-or-line(number, width: 18pt) = if pencil { pencil-line(width) } else { minus(number) }

#let ruled(count) = block(width: 100%, height: pencil-pitch, stroke: (bottom: hairline)) * count

#let entry(name, said) = if said == "" { bold(name) } else { bold(name) + h(4pt) + said }

#let section-title(title) = block(
  width: 100%,
  sticky: true,
  inset: (bottom: 3pt),
  stroke: (bottom: thin),
  caps(size: 10.5pt, title),
)

// Notes, with the rest of their last page ruled for pencil. Empty ones never start a page.
#let notes-to-the-foot(title, words) = {
  let opening = v(10pt, weak: words != "") + section-title(title)
  if words != "" { opening + v(4pt) + par(leading: 4pt, words) }
  block(height: 1fr, width: 100%, layout(room => {
    let count = calc.floor((room.height - if words == "" { 21pt } else { 0pt }) / pencil-pitch)
    if count > 0 { if words == "" { opening } + ruled(count) }
  }))
}

// A bookmark that takes no room.
#let bookmark(name) = place(hide(heading(shortened(name, 80))))

#let portrait(svg, size) = box(
  width: size,
  height: size,
  radius: 4pt,
  clip: true,
  stroke: thin,
  image(bytes(svg), format: "svg", width: size, alt: "Portrait"),
)

// A twenty-sided die, seen face on, with something written on that face.
#let die(size, face) = {
  let corner(turn, reach) = (size / 2 * (1 + reach * calc.sin(turn)), size / 2 * (1 - reach * calc.cos(turn)))
  let outer = range(6).map(step => corner(step * 60deg, 1))
  let inner = range(3).map(step => corner(step * 120deg, 0.68))
  box(width: size, height: size, {
    for step in range(3) {
      for side in (-1, 0, 1) {
        place(line(start: inner.at(step), end: outer.at(2 * step + side), stroke: 0.4pt + black))
      }
    }
    place(polygon(stroke: (thickness: 0.7pt, join: "round"), ..inner))
    place(polygon(stroke: (thickness: 1.3pt, join: "round"), ..outer))
    place(center + horizon, face)
  })
}

#let double-rule = block(width: 100%, height: 2.4pt, stroke: (top: thick, bottom: 0.4pt + black))

// Pages of their own, numbered from 1. For duplex they end on a back side, so that the next start on a front.
#let leaves(name, about, body) = {
  let footer = small(shortened(dotted(shortened(name, 50), about), 110) + h(1fr) + context counter(page).display())
  page(footer: footer, counter(page).update(1) + bookmark(name) + body)
  if job.duplex { pagebreak(weak: true, to: "odd") }
}

#let masthead(title, subtitle) = {
  grid(
    columns: (1fr, auto),
    align: horizon,
    column-gutter: gap,
    caps(size: if title.len() > 40 { 15pt } else { 24pt }, title) + v(10pt, weak: true) + text(size: 11pt, subtitle),
    die(42pt, bold(size: 10pt)[20]),
  )
  v(6pt)
  double-rule
}

// The GM's notes get a page of their own, so that nobody is handed them with a sheet.
#let gm-notes = if job.notes != "" {
  leaves("GM’s notes", job.title, masthead("GM’s notes", job.title) + v(12pt) + text(size: 10pt, job.notes))
}

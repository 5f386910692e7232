// The party on one page: a table for each game, and the GM's notes if the job has them.
#import "style.typ": *
#show: document-style

#set par(spacing: 0pt, leading: 3pt)

#let number(it) = {
  bold(size: 14pt, minus(it.total))
  if it.tracked { "\u{a0}" + pencil-line(24pt) }
  if it.parts != () {
    v(3.5pt) + small(it.parts.map(part => part.name + "\u{a0}" + minus(part.text)).join(linebreak()))
  }
}

#let member(it) = {
  let (name, summary, level, player, house) = it.heading
  let boxes = it.major + it.minor
  let who = {
    bold(size: 11.5pt, name)
    if player != "" { "  " + aside(player) }
    v(4.5pt)
    small(dotted(if level != "" { "Level " + level }, summary, house))
  }
  let said = it.lines.map(line => caps(size: 8pt, line.name) + " " + line.text).join("    ")
  (who, ..boxes.map(number))
  if said != none { (grid.cell(colspan: boxes.len() + 1, inset: (top: 0pt), small(said)),) }
  (grid.hline(stroke: hairline),)
}

#let troop(it) = {
  let boxes = it.members.first().major + it.members.first().minor
  let width(it) = if it.tracked { 58pt } else { calc.max(46pt, it.label.len() * 5.2pt) }
  block(above: 12pt, grid(
    columns: (1fr, ..boxes.map(width)),
    align: (left, ..boxes.map(_ => center)),
    inset: (y: 4.5pt),
    grid.header(
      caps(size: 12pt, it.game),
      ..boxes.map(it => align(bottom, caps(size: 8pt, it.label))),
      grid.hline(stroke: thin),
    ),
    ..it.members.map(member).flatten(),
  ))
}

#let title = job.title + if job.continued { ", continued" }
#leaves(title, "", {
  masthead(title, job.items.map(it => it.game).join("  ·  "))
  job.items.map(troop).join()
  notes-to-the-foot(if job.notes == "" { "Notes" } else { "GM’s notes" }, job.notes)
})

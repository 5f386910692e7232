// The party on one page: a table for each game, and the GM's notes if the job has them.
#import "style.typ": *
#show: document-style

#let number(it) = {
  bold(size: 14pt, minus(it.total))
  if it.tracked { " " + pencil-line(26pt) }
  if it.parts != () {
    v(3.5pt) + small(it.parts.map(part => part.name + "\u{a0}" + minus(part.text)).join(linebreak()))
  }
}

#let member(it) = {
  let (name, summary, level, player, house) = it.heading
  let boxes = it.major + it.minor
  let who = {
    bold(size: 11.5pt, name)
    if player != "" { " " + aside(player) }
    v(4pt)
    small(dotted(if level != "" { "Level " + level }, summary, house))
  }
  let said = it.lines.map(line => emph(line.name + ":") + " " + line.text).join("   ")
  let row = (who, ..boxes.map(number)).map(grid.cell.with(breakable: name.len() > 1000))
  if said != none { row.push(grid.cell(colspan: boxes.len() + 1, inset: (top: 0pt), small(said))) }
  (..row, grid.hline(stroke: hairline))
}

#let troop(it) = {
  let boxes = it.members.first().major + it.members.first().minor
  set par(leading: 3pt)
  block(above: 13pt, grid(
    columns: (1fr, ..boxes.map(_ => auto)),
    align: (left, ..boxes.map(_ => center)),
    inset: (x, y) => (left: if x > 0 { 9pt } else { 0pt }, y: 4pt),
    grid.header(
      caps(size: 12pt, it.game),
      ..boxes.map(it => align(bottom, caps(size: 8pt, it.label))),
      grid.hline(stroke: thin),
    ),
    ..it.members.map(member).flatten(),
  ))
}

#leaves(job.title, "", {
  masthead(job.title, job.items.map(it => it.game).dedup().join("  ·  "))
  job.items.map(troop).join()
  if job.notes != "" { v(14pt) + section-title("GM’s notes") + v(5pt) + job.notes }
})

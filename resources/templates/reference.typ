// A game's rules in brief, as a handout in two columns.
#import "style.typ": *
#show: document-style

#let gutter = 18pt

#let topic((title, entries), size) = block(width: 100%, inset: (top: size * 1.3), {
  section-title(title)
  v(size / 2)
  set text(size: size)
  set par(hanging-indent: 8pt, spacing: size * 0.65, leading: size * 0.42)
  for (term, said) in entries { par(entry(term, said)) }
})

// Two even columns in the largest type that fits one page. If none does, the smallest flows on.
#let spread(topics) = context {
  let room = body-height - 56pt
  for size in (11pt, 10pt, 9.5pt, 9pt) {
    let blocks = topics.map(it => topic(it, size))
    let heights = blocks.map(it => measure(it, width: (body-width - gutter) / 2).height)
    let taller(cut) = calc.max(heights.slice(0, cut).sum(default: 0pt), heights.slice(cut).sum(default: 0pt))
    let cut = range(blocks.len() + 1).rev().sorted(key: taller).first()
    if taller(cut) <= room {
      return grid(columns: (1fr, 1fr), column-gutter: gutter, blocks.slice(0, cut).join(), blocks.slice(cut).join())
    }
  }
  columns(2, gutter: gutter, topics.map(it => topic(it, 9pt)).join())
}

#for (heading, topics) in job.items {
  let title = masthead(heading.game, dotted("Rules reference", heading.house))
  leaves(heading.game, "Rules reference", title + spread(topics))
}
#gm-notes

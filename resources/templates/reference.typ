// A game's rules in brief, as a handout in two columns.
#import "style.typ": *
#show: document-style

#let topic((title, entries)) = {
  v(11pt, weak: true)
  section-title(title)
  v(4.5pt)
  set par(hanging-indent: 8pt, spacing: 5.5pt, leading: 3.6pt)
  for (term, said) in entries { par(entry(term, said)) }
}

#for it in job.items {
  leaves(it.heading.game, "Rules reference", {
    masthead(it.heading.game, dotted("Rules reference", it.heading.house))
    v(11pt)
    columns(2, gutter: 18pt, it.topics.map(topic).join())
  })
}
#gm-notes

#import "common.typ": data
#import "card.typ": *
#show: cards

// The words lie over the bar, so that both have the whole width.
#let bar(length, colour, outlined, body) = layout(room => {
  let words = block(width: room.width, inset: (x: 6pt, y: 5.5pt), body)
  let shape = rect.with(width: room.width, height: measure(words).height, radius: 3pt)
  place(shape(fill: groove))
  if length > 0 { place(shape(fill: colour, width: calc.max(1pt, length * room.width))) }
  if outlined { place(shape(stroke: 1.2pt + gold)) }
  words
})

#let figure-of(cell) = cell.figure.replace("under ", "<").replace("over ", ">")
#let name-of(row) = pad(y: 3pt, text(
  size: if row.label.len() > 18 { 13pt } else { 15pt },
  fill: if row.likeliest { gold } else { bone },
  row.label,
))

#let one-column(chart) = stack(spacing: 3pt, ..chart.rows.map(row => {
  let (cell,) = row.bars
  bar(cell.length, blood, row.likeliest, grid(
    columns: (1fr, auto),
    column-gutter: 6pt,
    align: horizon,
    row.label, strong(figure-of(cell)),
  ))
}))

#let in-columns(chart) = grid(
  columns: (1fr, ..chart.columns.map(_ => 66pt)),
  column-gutter: 4pt,
  row-gutter: 3pt,
  align: horizon,
  [],
  ..chart.columns.map(name => pad(bottom: 3pt, align(center, text(14pt, ash, name)))),
  ..chart.rows.map(row => (
    name-of(row),
    ..row.bars.enumerate().map(((n, cell)) => bar(
      cell.length,
      if n == 0 { blood } else { dusk },
      row.likeliest and n == 0,
      align(right, figure-of(cell)),
    )),
  )).flatten(),
)

#for chart in data.pages {
  card(chart.title, if chart.columns == () { one-column(chart) } else { in-columns(chart) })
}

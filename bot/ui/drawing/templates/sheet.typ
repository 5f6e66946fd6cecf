#import "common.typ": claws, data, legible

#let (ink, faint, blood) = (luma(20), luma(95), rgb("#8c1c24"))
#let (most-boxes, most-dots, most-in-a-column) = (60, 10, 10)
// The page is as wide as A4 and as tall as Letter, so it fits both.
#let (width, height, margin) = (210mm, 279mm, 13mm)

#set document(title: data.name)
#set page(width: width, height: height, margin: margin, footer: context {
  let (page, pages) = (counter(page).get().first(), counter(page).final().first())
  legible(text(8pt, faint)[Ragebot #h(1fr) #if pages > 1 [#data.name · #page of #pages]])
})
#set text(size: 10pt, fill: ink)
#set par(leading: 0.45em, spacing: 0.6em)
#show: legible

#show heading: set text(size: 0.84em)
#show heading: it => block(above: 11pt, below: 5pt, sticky: true, grid(
  columns: (auto, 1fr),
  column-gutter: 5pt,
  align: horizon,
  text(blood, weight: "bold", tracking: 0.4pt, smallcaps(it.body)),
  line(length: 100%, stroke: 0.6pt + blood),
))

#let dots(rating) = if rating < 0 or rating > most-dots { strong(str(rating)) } else {
  range(calc.max(5, rating))
    .map(n => box(baseline: 0.5pt, circle(radius: 0.32em, stroke: 0.6pt, fill: if n < rating { ink })))
    .join(h(1.6pt))
}

// The boxes are left empty, for a pencil. They come in fives, to be counted at a glance.
#let boxes(size) = if size > most-boxes { rect(width: 100%, height: 22pt, stroke: 0.7pt) } else {
  let one = box(square(size: 1.1em, radius: 1.5pt, stroke: 0.7pt))
  range(size).chunks(5).map(five => box(five.map(_ => one).join(h(2.2pt)))).join([#h(3pt) ])
}

#let named-boxes(levels) = grid(
  columns: (1fr,) * calc.min(9, levels.len()),
  row-gutter: 5pt,
  align: center,
  ..levels.map(name => stack(spacing: 3pt, boxes(1), text(8.5pt, name))),
)

#let has-names(track) = track.levels != none and track.size <= most-boxes

#let track(each) = {
  let named = has-names(each)
  text(1.2em)[#strong(smallcaps(each.name)) #each.size]
  let now = text(0.9em, faint, emph(each.now))
  // Long words go under the boxes, where they cannot push them out of line.
  let beside = named or each.now.len() <= 8
  if each.now != "" and beside [#h(5pt) #now]
  parbreak()
  if named { named-boxes(each.levels) } else { boxes(each.size) }
  if not beside { block(now) }
}

#let in-threes(cells) = grid(columns: (1fr,) * 3, column-gutter: 14pt, ..cells)

#let listed(rows) = for row in rows {
  let note = if row.note != "" { text(0.85em, faint, emph[ #row.note]) }
  if row.dots == none { block[#row.label#note] } else {
    grid(columns: (1fr, auto), column-gutter: 3pt, [#row.label#note], dots(row.dots))
  }
}

// Short lists stand three abreast, and a long one is shared out across the page.
#let abreast(sections) = {
  let is-long(section) = section.rows.len() > most-in-a-column
  let short = sections.filter(each => not is-long(each))
  let bands = short.chunks(3).map(three => block(
    above: 11pt,
    breakable: false,
    in-threes(three.map(each => heading(each.title) + listed(each.rows))),
  ))
  let long = for (title, rows) in sections.filter(is-long) {
    heading(title)
    in-threes(rows.chunks(calc.ceil(rows.len() / 3)).map(listed))
  }
  // The first band, which has the main ratings, stays on top.
  (bands.at(0, default: none), long, ..bands.slice(calc.min(1, bands.len()))).join()
}

#let wide(section) = {
  heading(section.title)
  if section.rows.all(row => row.note == "" and row.about == "") {
    for row in section.rows { block(row.label) }
  } else {
    grid(
      columns: (1fr, 3fr),
      inset: (y: 3.2pt, right: 5pt),
      stroke: (_, y) => if y > 0 { (top: 0.3pt + luma(190)) },
      ..section.rows.map(row => {
        let about = if row.about != "" { text(0.9em, faint, emph(row.about)) }
        (strong(row.label), (row.note, about).filter(it => it not in ("", none)).join(linebreak()))
      }).flatten(),
    )
  }
}

#let sheet = {
  grid(
    columns: (auto, 1fr, auto),
    column-gutter: 9pt,
    align: horizon,
    claws(32pt, blood),
    text(if data.name.len() > 40 { 17pt } else { 26pt }, weight: "bold", data.name),
    box(width: 110pt, align(right, text(11pt, blood, smallcaps(data.game)))),
  )
  line(length: 100%, stroke: 1.6pt + blood)
  block(text(1.1em, data.details.join(linebreak())))
  if data.states != () { block(text(faint, emph[Now: #data.states.join(" · ")])) }
  if data.tracks != () {
    // A track whose boxes have names takes a whole row.
    let short = data.tracks.filter(each => not has-names(each))
    let rows = data.tracks.filter(has-names).map(track)
    if short != () {
      rows.insert(0, grid(columns: (1fr,) * calc.min(3, short.len()), gutter: 9pt, ..short.map(track)))
    }
    block(above: 9pt, width: 100%, inset: 8pt, radius: 4pt, stroke: 0.9pt, grid(
      columns: 1fr,
      gutter: 9pt,
      ..rows,
    ))
  }
  abreast(data.sections.filter(each => each.narrow))
  for section in data.sections.filter(each => not each.narrow) { wide(section) }
}

// Whatever room is left is ruled, to write in.
#let ruled(title) = block(height: 1fr, width: 100%, above: 12pt, layout(room => if room.height > 50pt {
  heading(title)
  for n in range(int(room.height / 19pt) - 1) {
    place(top, dy: 30pt + n * 19pt, line(length: 100%, stroke: 0.3pt + luma(170)))
  }
}))

// A sheet that fits half a page is folded there to be carried, in the largest type that fits.
#context {
  let half = height / 2 - margin
  let fits(size) = measure(text(size, sheet), width: width - 2 * margin).height < half - 5mm
  // Measuring lays the sheet out again, and Typst keeps each layout, so a long one goes by its rows.
  let rows = data.sections.map(each => each.rows.len()).sum(default: 0)
  if rows < 45 and fits(10pt) {
    let size = (12pt, 11pt, 10pt).find(fits)
    block(height: half, below: 0pt, text(size, sheet) + ruled[To remember])
    line(length: 100%, stroke: (paint: faint, thickness: 0.5pt, dash: "dashed"))
    block(above: 3pt, width: 100%, align(center, text(8pt, faint)[Fold here, to carry it]))
  } else { text(if rows < 55 { 10pt } else { 9pt }, sheet) }
}
#ruled[Notes in play]

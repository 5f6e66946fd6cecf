#import "common.typ": data
#import "card.typ": *
#show: cards

#let (wide, tall) = (272pt, 92pt)
#let band = bone.transparentize(80%)
#let dashes = (paint: gold, thickness: 1.2pt, dash: "dashed")

#let faces(die) = block(width: wide, height: tall + 32pt, {
  let (sides, step) = (die.counts.len(), wide / die.counts.len())
  let (low, high) = (calc.max(0, die.expected - die.spread), die.expected + die.spread)
  let level(times) = 15pt + tall * (1 - times / calc.max(high, ..die.counts))
  let centred(n, y, body) = place(
    dx: (n + 0.5) * step - 40pt,
    dy: y,
    box(width: 80pt, align(center, body)),
  )
  let every = if sides <= 12 { 1 } else if sides <= 24 { 2 } else { 20 }
  let digits = str(calc.max(..die.counts)).len()
  place(dy: level(high), rect(width: wide, height: level(low) - level(high), fill: band))
  for (n, times) in die.counts.enumerate() {
    let height = level(0) - level(times)
    let bar = rect(width: step * 0.76, height: height, fill: ember, radius: (top: 2pt))
    place(dx: (n + 0.12) * step, dy: level(times), bar)
    if digits * 6.3pt < step { centred(n, 0pt, text(12.5pt, ash, str(times))) }
    // Many faces leave room to name only some of them.
    if calc.rem(n + 1, every) == 0 { centred(n, level(0) + 6pt, text(14pt, die.names.at(n))) }
  }
  place(dy: level(0), line(length: wide, stroke: 0.8pt + ash))
  place(dy: level(die.expected), line(length: wide, stroke: dashes))
})

#let key = text(13pt, ash)[
  #box(baseline: -3pt, line(length: 18pt, stroke: dashes)) expected #h(1fr)
  #box(baseline: 1pt, rect(width: 18pt, height: 10pt, fill: band)) usual for a fair die
]

#for die in data.dice { card(die.title, stack(spacing: 9pt, faces(die), key)) }

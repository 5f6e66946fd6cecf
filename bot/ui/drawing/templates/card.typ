// A chart is a dark card with its own background, so it reads the same in a light or dark theme.
#import "common.typ": claws, legible

#let (night, groove, bone, ash) = (rgb("#17151c"), rgb("#2a2733"), rgb("#f7efe0"), rgb("#c2b8ad"))
#let (blood, ember, gold) = (rgb("#b02a32"), rgb("#e0524a"), rgb("#f2c261"))
#let dusk = rgb("#39609c")

#let cards(body) = {
  set page(width: 300pt, height: auto, margin: 0pt, fill: none)
  set text(size: 15pt, fill: bone, weight: "semibold")
  set par(leading: 0.4em)
  legible(body)
}

#let card(title, body) = page(block(
  width: 100%,
  fill: night,
  radius: 9pt,
  inset: 11pt,
  stack(
    spacing: 10pt,
    grid(
      columns: (auto, 1fr),
      column-gutter: 7pt,
      align: horizon,
      claws(20pt, ember), text(size: 17pt, weight: "bold", fill: gold, title),
    ),
    body,
  ),
))

// Every template gets its data as JSON. A string from it is shown as text, and is never run.
#let data = json(bytes(sys.inputs.data))

// Make any text safe to lay out with the fonts that come with Typst.
#let legible(body) = {
  set text(font: ("Libertinus Serif", "DejaVu Sans Mono"), number-type: "lining")
  // A word with no end may break after every twenty letters.
  show regex("[\p{Latin}\p{Greek}\p{Cyrillic}\d]{20}"): letters => letters + sym.zws
  // The fonts have no emoji. Other scripts that they lack become a line to write on.
  show regex("[\p{Emoji_Presentation}\x{1F000}-\x{1FAFF}\x{FE0F}]"): none
  show regex(
    "[\p{L}\p{M}\x{3000}-\x{303F}\x{FF00}-\x{FFEF}--\p{Latin}\p{Greek}\p{Cyrillic}\p{Hebrew}"
      + "\p{Arabic}\p{Armenian}\p{Georgian}\p{Inherited}\x{02B0}-\x{02FF}\x{0640}µ]+",
  ): run => box(
    width: calc.min(8, run.text.clusters().len()) * 1em,
    height: 0.6em,
    stroke: (bottom: 0.5pt + gray),
  )
  body
}

// These are the three slashes of a claw.
#let claws(size, colour) = box(width: size * 1.1, height: size, {
  for n in range(3) {
    let (top, foot) = if n == 1 { (0, 1) } else { (0.1, 0.88) }
    place(dx: n * 0.3 * size, curve(
      fill: colour,
      curve.move((0.5 * size, top * size)),
      curve.quad((0.42 * size, 0.6 * size), (0pt, foot * size)),
      curve.quad((0.17 * size, 0.48 * size), (0.5 * size, top * size)),
    ))
  }
})

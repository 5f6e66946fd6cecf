"""`make emoji` draws the dice. Shape tells them apart, and colour only helps."""

import math
from pathlib import Path

import typst

from bot.rules.dice.icons import Icon, Worth
from bot.ui import emoji
from bot.ui.render.dice import emoji_name

EVERY_ICON = [
    *(Icon(face, Worth.MISS) for face in range(1, 10)),
    *(Icon(face, Worth.HIT) for face in range(2, 11)),
    *(Icon(1, Worth.BANE), Icon(10, Worth.DOUBLE), Icon(0, Worth.BOUGHT)),
    *(Icon(face, Worth.BANE, rage=True) for face in (1, 2)),
    *(Icon(face, Worth.MISS, rage=True) for face in (3, 4, 5)),
    *(Icon(face, Worth.HIT, rage=True) for face in range(6, 11)),
]
# The grey shows on Discord's light and dark backgrounds alike.
GREY, GREEN, GOLD, RED, BLUE = "#868c96", "#1f8b4c", "#f5b72e", "#c62839", "#3f6fd8"
DARK, WHITE = "#231a05", "#ffffff"

# Each shape is a list of corners in a square of 100.
D10 = [(50, 4), (95, 36), (95, 66), (50, 96), (5, 66), (5, 36)]
WOLF = [(6, 4), (34, 22), (66, 22), (94, 4), (94, 66), (50, 97), (6, 66)]
WEDGE = [(3, 8), (97, 8), (50, 97)]
FANGS = [(2, 2), (30, 14), (70, 14), (98, 2), (86, 98), (68, 76), (32, 76), (14, 98)]
SHIELD = [(10, 6), (90, 6), (90, 62), (50, 96), (10, 62)]


def star(points, inner):
    angles = [math.pi * n / points for n in range(2 * points)]
    radii = [50, inner] * points
    return [
        (50 + r * math.sin(a), 50 - r * math.cos(a)) for r, a in zip(radii, angles, strict=True)
    ]


def design(icon):
    """Give the outline, its fill, the figure's colour and how far down the figure sits."""
    if icon.worth is Worth.BOUGHT:
        return SHIELD, BLUE, WHITE, -4
    if icon.worth is Worth.BANE:
        return (FANGS, DARK, WHITE, -5) if icon.rage else (WEDGE, RED, WHITE, -13)
    if icon.worth is Worth.MISS:
        return (WOLF, None, GREY, 5) if icon.rage else (D10, None, GREY, 0)
    if icon.face < 10:
        return (WOLF, RED, WHITE, 5) if icon.rage else (D10, GREEN, WHITE, 0)
    if icon.rage:
        return WOLF, GOLD, DARK, 3
    return star(16 if icon.worth is Worth.DOUBLE else 8, 39), GOLD, DARK, 0


def draw(icon):
    corners, fill, ink, drop = design(icon)
    outline = ", ".join(f"({x:.1f}pt, {y:.1f}pt)" for x, y in corners)
    line = RED if icon.rage or icon.worth is Worth.DOUBLE else GREY
    edged = not fill or (line == RED and fill != RED)
    paint = f'fill: rgb("{fill}")' if fill else "fill: none"
    stroke = f'(paint: rgb("{line}"), thickness: 6pt, join: "round")' if edged else "none"
    figure, size = icon.face or "W", 52 if icon.face == 10 else 60 if corners is WEDGE else 68
    source = f"""#set page(width: 100pt, height: 100pt, margin: 0pt, fill: none)
#place(polygon({paint}, stroke: {stroke}, {outline}))
#place(center + horizon, dy: {drop}pt, text(
  font: "DejaVu Sans Mono", weight: "bold", size: {size}pt, tracking: -3pt, fill: rgb("{ink}"),
)[{figure}])"""
    return typst.compile(source.encode(), format="png", ppi=92.16, ignore_system_fonts=True)


if __name__ == "__main__":
    for each in EVERY_ICON:
        Path(emoji.__file__).with_name(f"{emoji_name(each)}.png").write_bytes(draw(each))

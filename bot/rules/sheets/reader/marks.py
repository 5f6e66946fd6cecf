"""People draw ratings and ornaments in many ways, and each is turned into one plain way."""

import re
import unicodedata

from bot.rules.sheets.reader.ratings import DOTS, EMPTY, FULL

_BAR = re.compile(rf"[\[(]({DOTS}|[#=█▓░▰▱_-]{{2,20}})[\])] ?(?=\(?\d)|[█▓░▰▱]{{2,20}} ?(?=\(?\d)")
_MIXED = re.compile(rf"(?<=[{FULL[:-1]}])[Oo0]++(?!\w)")
_LETTERS = re.compile(r"(?<=[:\w.][ \t])(?:(X++)[Oo0]*+|(O++)o*+|(o{2,}+))(?=$|[,;\t]| \w)")
_BOXES = re.compile(r"(?<![\w\]])\[([xX#]{1,10})[ _.oO-]{1,9}\]")
_LONE_TICK = re.compile(r"(?<![☒☐□])(?<![☒☐□] )☒(?! ?[☒☐□])")
_TICKS = re.compile(r"(?<=[●○])[ \t]*+(?:\r?\n *+)?(?=[☒■])([☒■☐□](?: ?[☒■☐□])++)")
_ARROW = re.compile(r"^([^\W\d][\w '’&/-]{0,30}?) ?(?:»|→|⇒|➤|►|▸|::|->|=>|>>) ?")


def without_ornaments(text: str) -> str:
    """Take out emoji and the lines of a drawn box, and leave the dots of a rating."""
    if not text.isascii():
        text = "".join(
            " " if unicodedata.category(c) == "So" and c not in f"{FULL}{EMPTY}°➤►▸" else c
            for c in _BAR.sub(" ", _LONE_TICK.sub(" ", text))
        )
    return text


def with_ticks_counted(text: str) -> str:
    """A printed sheet has dots for a rating, and boxes beside or beneath them for its points."""
    text = text.replace("☑", "☒").replace("⊠", "☒")
    return _TICKS.sub(lambda boxes: f" ({sum(box in FULL for box in boxes[1])} ticked)", text)


def with_plain_dots(text: str) -> str:
    text = _BOXES.sub(lambda boxes: "●" * len(boxes[1]), _BAR.sub(" ", text))
    text = _MIXED.sub(lambda empty: "○" * len(empty[0]), text)
    text = re.sub(rf"(?<=[\w:] ){DOTS} ?\(?(\d\d? ?/ ?\d\d?)\)?", r"\1", text)
    text = re.sub(rf"\[({DOTS})\]", r"\1", text)
    return _LETTERS.sub(lambda marks: "●" * len(marks[marks.lastindex or 0]), text)


def with_a_colon(text: str) -> str:
    """An arrow after a label stands for a colon."""
    return _ARROW.sub(r"\1: ", text)

"""This game's stat blocks write some things in their own way."""

from bot.rules.sheets.dialect import Dialect
from bot.rules.systems.garou.wording import GAROU_WORDS

DIALECT = Dialect(words=GAROU_WORDS, signs=(r"\d\d ?%", r"\btmr\b", r"\bd100\b|\bdragonquest\b"))

"""Blue Mountain's stat blocks have their own words for some things."""

from bot.rules.sheets.dialect import Dialect
from bot.rules.systems.garou.wording import GAROU_WORDS

DIALECT = Dialect(words=GAROU_WORDS, signs=(r"\d\d ?%", r"\btmr\b", r"\bd100\b|\bdragonquest\b"))

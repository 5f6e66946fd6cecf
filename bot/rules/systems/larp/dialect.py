"""The LARP's stat blocks have their own words for some things."""

from bot.rules.sheets.dialect import Dialect
from bot.rules.systems.garou.wording import GAROU_WORDS

DIALECT = Dialect(
    words=GAROU_WORDS,
    counted=("physical", "social", "mental"),
    signs=(
        r"\b(?:physical|social|mental|negative) traits\b",
        r"\bphysical\W{0,9}\d",
        r"[a-z] [x×]\d\b",
        r"\blarp\b",
        r"\bgnosis\b",
    ),
)

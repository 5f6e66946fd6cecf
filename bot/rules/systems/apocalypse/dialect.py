"""The Apocalypse's stat blocks have their own words for some things."""

from bot.rules.sheets.belongings import PowerKind
from bot.rules.sheets.dialect import Dialect
from bot.rules.sheets.reading import Reading
from bot.rules.systems.apocalypse.renown import RANKS
from bot.rules.systems.apocalypse.traits import ATTRIBUTES
from bot.rules.systems.garou.wording import GAROU_WORDS

_NTH = ("0th", "1st", "2nd", "3rd", "4th", "5th", "6th")


def _notice_a_spirit(reading: Reading) -> None:
    """Only a spirit has Charms, or Essence and Gnosis, and no Attributes."""
    values = reading.values
    if values.keys() & {"kind", "auspice", *ATTRIBUTES["Physical"]}:
        return
    has_charms = any(each.kind is PowerKind.CHARM for each in values.get("powers", ()))
    if has_charms or values.keys() >= {"health_levels", "gnosis"}:
        values["kind"] = "spirit"
        reading.remarks.append("Took this for a spirit, from its Essence or Charms.")


DIALECT = Dialect(
    complete=_notice_a_spirit,
    signs=(r"\bapp(?:earance)?\W{0,20}[\d●•]", r"\bgnosis\b"),
    words={
        **GAROU_WORDS,
        "rank": {
            w: n for n, title in enumerate(RANKS) for w in (title.lower(), f"rank {n}", _NTH[n])
        },
        "kind": {
            **dict.fromkeys(("gaffling", "jaggling", "incarna", "bane"), "spirit"),
            **{"fomori": "fomor", "mortal": "human", "kin": "kinfolk"},
        },
    },
)

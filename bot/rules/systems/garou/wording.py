"""Sheets have other words for an auspice, a breed and a tribe."""

from bot.rules.systems.garou.nature import TRIBES, Auspice, Breed

_MOONS = ("new moon", "crescent moon", "half moon", "gibbous moon", "full moon")
_TRIBES = (*TRIBES, "Black Spiral Dancers")

GAROU_WORDS: dict[str, dict[str, object]] = {
    "auspice": dict(zip(_MOONS, Auspice, strict=True)),
    "breed": {"human-born": Breed.HOMID, "wolf-born": Breed.LUPUS, "crinos-born": Breed.METIS},
    "tribe": {
        **{tribe.lower(): tribe for tribe in _TRIBES},
        **{tribe.lower().removesuffix("s"): tribe for tribe in _TRIBES},
        **{"black fury": "Black Furies", "child of gaia": "Children of Gaia"},
    },
}

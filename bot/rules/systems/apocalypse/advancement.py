"""In the Apocalypse, a dot is priced by the current rating, and a Gift by its level."""

from typing import ClassVar

from bot.rules.base.errors import Refusal
from bot.rules.sheets.belongings import PowerKind
from bot.rules.sheets.library import learners
from bot.rules.sheets.powers import Entry, Power
from bot.rules.sheets.prices import Price, Prices
from bot.rules.systems.apocalypse.sheet import Apocalypse
from bot.rules.systems.apocalypse.traits import EVERY_ABILITY, EVERY_ATTRIBUTE, RENOWN

# A dot costs the current rating times this.
_MULTIPLES = {
    **dict.fromkeys(EVERY_ATTRIBUTE, 4),
    **dict.fromkeys(EVERY_ABILITY, 2),
    **{"gnosis": 2, "rage": 1, "willpower": 1},
}
_NEW_ABILITY, _OWN_GIFT, _OUTSIDERS_GIFT = 3, 3, 5
_MOST_DOTS = 5


class ApocalypsePrices(Prices[Apocalypse]):
    unlisted: ClassVar = (PowerKind.RITE,)

    def of_dot(self, sheet: Apocalypse, trait: str, rating: int) -> Price | None:
        if trait in RENOWN:
            raise Refusal("Renown is not bought with XP. A GM gives it with /gm award.")
        if trait == "rank":
            raise Refusal(
                "Rank is not bought with XP. Once you have the Renown for it, "
                "a GM presses Grant Rank under /sheet show."
            )
        if rating > _MOST_DOTS and (trait in EVERY_ATTRIBUTE or trait in EVERY_ABILITY):
            raise Refusal(f"XP raises {sheet.label(trait)} no higher than {_MOST_DOTS}.")
        if not (current := rating - 1):
            return Price(_NEW_ABILITY, "a new Ability") if trait in EVERY_ABILITY else None
        times = _MULTIPLES.get(trait)
        return Price(current * times, f"current rating × {times}") if times else None

    def of_power(self, sheet: Apocalypse, power: Power) -> Price | None:
        name, level = power.name, power.level
        if power.kind is PowerKind.RITE and level > sheet.rituals:
            raise Refusal(f"{name} needs Rituals {level}, and the sheet has {sheet.rituals}.")
        if power.kind is not PowerKind.GIFT or not sheet.is_garou:
            return None
        if level > sheet.rank:
            raise Refusal(f"{name} needs Rank {level}, and the sheet has Rank {sheet.rank}.")
        if not (isinstance(power, Entry) and level):
            return None
        taught = learners(power.learned_by)
        if taught and taught.isdisjoint(sheet.as_learner):
            why = f"level {level} × {_OUTSIDERS_GIFT}, from outside their breed, auspice and tribe"
            return Price(level * _OUTSIDERS_GIFT, why)
        return Price(level * _OWN_GIFT, f"level {level} × {_OWN_GIFT}")

"""In the 5th edition, a dot is priced by its new rating, and a Gift by how many are known."""

from typing import ClassVar

from bot.rules.base.errors import Refusal
from bot.rules.sheets.belongings import PowerKind
from bot.rules.sheets.library import levels_by_learner
from bot.rules.sheets.powers import Entry, Power
from bot.rules.sheets.prices import Price, Prices
from bot.rules.systems.werewolf5.sheet import Garou5
from bot.rules.systems.werewolf5.traits import EVERY_ATTRIBUTE, EVERY_SKILL, RENOWN

# A dot costs the new rating times this.
_MULTIPLES = dict.fromkeys((*EVERY_ATTRIBUTE, *RENOWN), 5) | dict.fromkeys(EVERY_SKILL, 3)
_SPECIALTY, _ADVANTAGE_DOT, _RITE, _FOR_EACH_GIFT = 3, 3, 5, 2
_MOST_DOTS = 5


class Werewolf5Prices(Prices[Garou5]):
    unlisted: ClassVar = (PowerKind.RITE, PowerKind.ADVANTAGE)
    in_dots: ClassVar = (PowerKind.ADVANTAGE, PowerKind.MERIT)

    def of_dot(self, sheet: Garou5, trait: str, rating: int) -> Price | None:
        if trait == "willpower":
            raise Refusal("Willpower is not bought. Raise Composure or Resolve.")
        # On a sheet with standard pools, a Skill's rating is a whole pool.
        if sheet.standard_pools or not (times := _MULTIPLES.get(trait)):
            return None
        if rating > _MOST_DOTS:
            raise Refusal(f"XP raises {sheet.label(trait)} no higher than {_MOST_DOTS}.")
        return Price(rating * times, f"new rating × {times}")

    def of_specialty(self, sheet: Garou5, trait: str) -> Price | None:
        if trait not in EVERY_SKILL and trait not in sheet.own_traits:
            raise Refusal(f"Only a Skill has specialties, and {sheet.label(trait)} is not one.")
        return Price(_SPECIALTY)

    def of_power(self, sheet: Garou5, power: Power) -> Price | None:
        if power.kind in self.in_dots:
            return Price(_ADVANTAGE_DOT)
        if power.kind is PowerKind.RITE:
            return Price(_RITE)
        return _gift(sheet, power) if power.kind is PowerKind.GIFT and sheet.is_garou else None


def _gift(sheet: Garou5, gift: Power) -> Price | None:
    """An auspice and a tribe can each teach a Gift, at different totals of Renown."""
    taught = levels_by_learner(gift.learned_by if isinstance(gift, Entry) else "")
    own = [taught[each] for each in sheet.as_learner if each in taught]
    needed = (min(own) if own else max(taught.values(), default=0)) or gift.level
    if needed > (renown := sum(map(sheet.rating, RENOWN))):
        raise Refusal(f"{gift.name} needs {needed} Renown in all, and the sheet has {renown}.")
    if taught and not own:  # The sources give no price for an outsider's Gift.
        return None
    gifts = 1 + sum(each.kind is PowerKind.GIFT for each in sheet.known_powers)
    return Price(gifts * _FOR_EACH_GIFT, f"new total of Gifts × {_FOR_EACH_GIFT}")

"""Not everyone is a Garou, and other creatures have their own powers, soak and rolls."""

from bot.rules.base.model import Word
from bot.rules.sheets.belongings import PowerKind
from bot.rules.systems.apocalypse.harm import Harm


class Creature(Word):
    GAROU = "garou"
    HUMAN = "human"
    KINFOLK = "kinfolk"
    FOMOR = "fomor"
    ANIMAL = "animal"
    SPIRIT = "spirit"


OWN_KIND_OF_POWER = {Creature.SPIRIT: PowerKind.CHARM, Creature.FOMOR: PowerKind.POWER}
WORST_SOAKED = {
    Creature.HUMAN: Harm.BASHING,
    Creature.KINFOLK: Harm.BASHING,
    Creature.ANIMAL: Harm.LETHAL,
}
# A spirit has no Attributes, and rolls these in their place.
SPIRITS_ROLL = {"strength": "rage", "dexterity": "willpower", "stamina": "willpower"}

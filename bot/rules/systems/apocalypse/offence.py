"""What an ordinary attack and a card have in common: who may strike, with what, and the dodge."""

from bot.rules.commands import Dodge
from bot.rules.garou import pools
from bot.rules.garou.nature import Form, Kind
from bot.rules.model import Word
from bot.rules.pool import D10Pool
from bot.rules.refusal import Refusal
from bot.rules.systems.apocalypse.rolls import action_pool, check_can_act
from bot.rules.systems.apocalypse.sheet import Apocalypse, Harm
from bot.rules.turn import Turn


class Weapon(Word):
    NONE = "none"
    PLAIN = "plain"
    FETISH = "fetish"
    SILVER = "silver"
    KLAIVE = "klaive"
    AGGRAVATED = "aggravated"

    @property
    def silver(self) -> bool:
        return self in (Weapon.SILVER, Weapon.KLAIVE)


WEAPONS = {
    Weapon.NONE.value: "Fists, claws or teeth",
    Weapon.PLAIN.value: "A plain weapon",
    Weapon.FETISH.value: "A fetish weapon",
    Weapon.SILVER.value: "A silver weapon",
    Weapon.KLAIVE.value: "A klaive",
    Weapon.AGGRAVATED.value: "Another weapon that does aggravated damage",
}


def harm_of(form: Form, weapon: Weapon, bare_handed: Harm) -> Harm:
    """Card rule 7. Whether silver burns depends on its target, so that is decided there."""
    if weapon is Weapon.NONE:
        return bare_handed if form in (Form.HOMID, Form.GLABRO) else Harm.AGGRAVATED
    return Harm.LETHAL if weapon in (Weapon.PLAIN, Weapon.SILVER) else Harm.AGGRAVATED


def check_can_strike(turn: Turn[Apocalypse]) -> None:
    check_can_act(turn)
    if turn.sheet.turn_lost:
        raise Refusal(f"{turn.name} has lost this turn. Wait for the next /round.")
    if turn.sheet.frenzy and turn.sheet.frenzy.kind is Kind.FOX:
        raise Refusal(f"{turn.name} is fleeing in a Fox frenzy. Use /control to roll out of it.")
    if turn.used("card"):  # card rule 3
        raise Refusal(f"{turn.name} has played a card: no other offensive action this round.")


def dodge_pool(turn: Turn[Apocalypse], action: Dodge) -> tuple[D10Pool, str]:
    check_can_act(turn)
    if turn.used("card"):  # card rule 3
        pools.spend_rage(turn, 1)
        turn.say("After playing a card, the dodge costs 1 Rage.")
    parts = [(turn.sheet.dexterity_now, "Dexterity"), (turn.sheet.dodge, "Dodge")]
    return action_pool(turn, parts, difficulty=action.difficulty or 6, willpower=action.willpower)

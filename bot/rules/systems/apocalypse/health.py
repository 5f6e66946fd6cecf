"""The health track."""

from bot.rules.cards.card import Lasts
from bot.rules.character import Button
from bot.rules.commands import BurnRage, Heal, Wound
from bot.rules.fighting import offer_to_join
from bot.rules.garou.nature import Breed
from bot.rules.refusal import Refusal
from bot.rules.scale import Tone
from bot.rules.systems.apocalypse.sheet import HEALTH, MOST_DAMAGE, Apocalypse, Harm
from bot.rules.systems.apocalypse.system import system
from bot.rules.turn import Turn


def fears_silver(sheet: Apocalypse) -> bool:
    return sheet.breed is Breed.METIS or sheet.form is not sheet.breed.form


def hurt(turn: Turn[Apocalypse], amount: int, harm: Harm) -> None:
    turn.update(**{harm.value: min(MOST_DAMAGE, getattr(turn.sheet, harm) + amount)})
    turn.announce("Wound", f"Takes {amount} {harm} damage", Tone.BAD)
    if not turn.sheet.standing:
        past = turn.sheet.damage > len(HEALTH)
        turn.say(
            "Incapacitated" + (", and past the track: the GM rules on death." if past else ".")
        )
        turn.offer("active", Button(label="Rage to stay active", action=BurnRage(use="active")))


@system.on(
    Wound, "Take damage, lethal unless you say", amount=None, silver=None, kind=Harm.labels()
)
def wound(turn: Turn[Apocalypse], action: Wound) -> None:
    burns = action.silver and fears_silver(turn.sheet)
    hurt(turn, action.amount, Harm.AGGRAVATED if burns else Harm(action.kind or Harm.LETHAL))
    offer_to_join(turn)


def mend(turn: Turn[Apocalypse], amount: int, harms: list[Harm]) -> int:
    left = amount
    for harm in harms:
        healed = min(left, getattr(turn.sheet, harm))
        turn.update(**{harm.value: getattr(turn.sheet, harm) - healed})
        left -= healed
    return amount - left


@system.on(Heal, "Heal levels, the lightest first", amount=None, kind=Harm.labels())
def heal(turn: Turn[Apocalypse], action: Heal) -> None:
    if not (
        healed := mend(turn, action.amount, [Harm(action.kind)] if action.kind else list(Harm))
    ):
        raise Refusal(f"{turn.name} has no {action.kind or 'health'} damage to heal.")
    turn.announce(
        "Healing", "Healed", Tone.GOOD, f"{healed} of {action.amount}" * (healed < action.amount)
    )


def offer_regeneration(turn: Turn[Apocalypse]) -> None:
    if turn.sheet.bashing or turn.sheet.lethal:
        lightest = Harm.BASHING if turn.sheet.bashing else Harm.LETHAL
        turn.offer("regenerate", Button(label="Heal", action=Heal(amount=1, kind=lightest)))


def drop_healed_effects(turn: Turn[Apocalypse]) -> None:
    for effect in turn.sheet.effects:
        if effect.lasts is Lasts.UNTIL_HEALED and turn.sheet.damage <= effect.healed_at:
            turn.update(effects=tuple(e for e in turn.sheet.effects if e is not effect))
            turn.say(f"The wound from {effect.card} has healed.")

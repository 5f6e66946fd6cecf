"""A barbarian is wounded and healed, and feels every wound once the rage has gone."""

from typing import ClassVar

from bot.rules.base.action import Action, Button, Carried
from bot.rules.base.errors import Refusal
from bot.rules.base.text import numeral
from bot.rules.common.attacks import TARGETS
from bot.rules.common.combat import offer_to_join
from bot.rules.common.commands import Heal, Wound
from bot.rules.dice.outcomes import Tone
from bot.rules.engine.context import RuleContext, State
from bot.rules.engine.events import EventKind
from bot.rules.engine.prompts import withdraw
from bot.rules.systems.dragonwarriors import prompts
from bot.rules.systems.dragonwarriors.commands import Control
from bot.rules.systems.dragonwarriors.sheet import DEATH, HP, LOWEST_HP, Barbarian


class WoundRoll(Action):
    do: ClassVar = "dragonwarriors wound roll"
    damage: Carried[int]


def way_up(sheet: Barbarian) -> str:
    return "a GM's /gm undo or /gm state" if sheet.dead else "/heal"


def warn_of_death(ctx: RuleContext[Barbarian], lead: str) -> None:
    needed = f"{DEATH + 1 - ctx.sheet.hp} HP more"
    ctx.say(
        f"{lead} It takes healing to {numeral(DEATH + 1)} HP or better to survive that.", needed
    )


def end_rage(ctx: RuleContext[Barbarian]) -> None:
    ctx.update(berserk=False, trade=0, aggressive=0, alone=False)
    withdraw(ctx, prompts.TRADE, prompts.CALM, TARGETS, prompts.NEXT)


def wound(ctx: RuleContext[Barbarian], action: Wound) -> None:
    was_standing = ctx.sheet.standing
    ctx.update(hp=max(LOWEST_HP, ctx.sheet.hp - action.amount))
    ctx.announce(EventKind.WOUND, f"Takes {action.amount} damage", Tone.BAD, amount=action.amount)
    sheet = ctx.sheet
    if not sheet.standing:
        if was_standing and sheet.hp > DEATH:
            ctx.say("Falls unconscious.")
        return
    if sheet.doomed:
        warn_of_death(ctx, "Fights on, but will die on snapping out or falling.")
    elif sheet.hp <= 0:
        ctx.say("Only the rage keeps them on their feet.")
    elif sheet.berserker and not (sheet.berserk or ctx.down):
        ctx.say("The wound gives one roll for the rage, with its damage added.")
        rage = Button(label="Rage", action=WoundRoll(damage=action.amount))
        prompts.WOUND_ROLL.offer(ctx, rage, about=f"{action.amount} damage")
    offer_to_join(ctx)


def heal(ctx: RuleContext[Barbarian], action: Heal) -> None:
    if ctx.sheet.dead:
        raise Refusal(f"{ctx.name} is dead. A GM can take that back with /gm undo or /gm state.")
    was_doomed = ctx.sheet.doomed
    if not (healed := ctx.regain(HP, action.amount)):
        raise Refusal(f"{ctx.name} is not hurt.")
    ctx.announce(EventKind.HEALING, "Healed", Tone.GOOD, f"+{healed} HP", amount=healed)
    if was_doomed and not ctx.sheet.doomed:
        ctx.say("Will now survive the end of the rage.")
    elif was_doomed:
        warn_of_death(ctx, "Will still die when the rage ends.")


def settle(ctx: RuleContext[Barbarian]) -> None:
    if ctx.sheet.berserk and not ctx.sheet.standing:
        end_rage(ctx)
        ctx.say("The rage ends with the fall.")
    if ctx.sheet.hp <= DEATH and not (ctx.sheet.berserk or ctx.sheet.dead):
        ctx.update(dead=True)
        ctx.say("Dies of their wounds.")
    _relabel_snap_out(ctx)


def snap_out_button(sheet: Barbarian) -> Button:
    label = "Snap out and die" if sheet.doomed else "Snap out"
    return Button(label=label, action=Control(to_the_death=sheet.doomed))


def _relabel_snap_out(ctx: RuleContext[Barbarian]) -> None:
    """When snapping out becomes deadly, replace the button so that the old one stops working."""
    snap = snap_out_button(ctx.sheet)
    if prompt := prompts.NEXT.open_for(ctx):
        buttons = [snap if isinstance(b.action, Control) else b for b in prompt.buttons]
        if [b.label for b in buttons] != [b.label for b in prompt.buttons]:
            prompts.NEXT.offer(ctx, *buttons, owed=prompt.owed)


def _revive(ctx: RuleContext[Barbarian]) -> None:
    ctx.update(dead=False, hp=max(ctx.sheet.hp, DEATH + 1))


DEAD: State[Barbarian] = State(
    "Dead", lambda s: s.dead, lambda ctx, _: ctx.update(dead=True), _revive
)

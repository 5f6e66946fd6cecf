"""A werewolf spends Rage points, and each use has its price."""

from bot.rules.base.action import Button, Deed
from bot.rules.base.errors import Question, Refusal
from bot.rules.common.turns import EXTRA_ACTIONS
from bot.rules.dice.dice import D6
from bot.rules.dice.outcomes import Tone
from bot.rules.engine.context import RuleContext
from bot.rules.engine.prompts import withdraw
from bot.rules.engine.system import ask_which
from bot.rules.systems.bluemountain import prompts
from bot.rules.systems.bluemountain.commands import RAGE_USES, BurnRage, Rage
from bot.rules.systems.bluemountain.rage import rage_roll
from bot.rules.systems.bluemountain.sheet import ACTIVE, IGNORING_WOUNDS, RAGE, BlueMountain


def check_roused(ctx: RuleContext[BlueMountain]) -> None:
    if not (ctx.sheet.roused or ctx.sheet.frenzy):
        roll = Button(label="Rage roll", action=Rage())
        raise Refusal("Rage can be spent only after a Rage roll. Use /rage first.", [roll])


def burn_rage(ctx: RuleContext[BlueMountain], action: BurnRage) -> None:
    if not (action.use == "active" and ctx.sheet.out_of_hp):
        check_roused(ctx)
    if not action.use:
        raise ask_which(f"What does {ctx.name} spend Rage on?", action, "use", RAGE_USES)
    if action.use == "spirit":
        if action.amount is None:
            costs = range(1, max(1, ctx.sheet.rage) + 1)
            raise Question(
                "The rules set no cost for the Spirit World. What amount does the GM ask?",
                (
                    Button(label=f"{cost} Rage", action=action.replace(amount=cost))
                    for cost in costs
                ),
            )
        ctx.spend(RAGE, action.amount)
        ctx.announce("Rage spent", "Enters the Spirit World", Tone.GOOD)
        return
    if action.amount not in (None, 1):
        raise Refusal("That costs exactly 1 Rage, and more buys nothing. Leave amount out.")
    ctx.spend(RAGE, 1)
    {"action": _extra_action, "wounds": _ignore_wounds, "active": _remain_active}[action.use](ctx)


def _extra_action(ctx: RuleContext[BlueMountain]) -> None:
    ctx.check_can(Deed.ATTACK)
    EXTRA_ACTIONS.use_once(ctx)
    ctx.announce("Rage spent", "One extra action", Tone.GOOD)
    ctx.say("Another attack, or a half move after attacking.")


def _ignore_wounds(ctx: RuleContext[BlueMountain]) -> None:
    if ctx.sheet.hp is not None and ctx.sheet.hp == ctx.sheet.hp_max:
        raise Refusal(f"{ctx.name} has no wound penalty to ignore.")
    if ctx.sheet.under(IGNORING_WOUNDS):
        raise Refusal(f"{ctx.name} is already ignoring wounds.")
    rounds = ctx.roll_amount("ignore_wounds", "Ignoring wound penalties", D6, "round", minor=False)
    ctx.start(IGNORING_WOUNDS, rounds)


def _remain_active(ctx: RuleContext[BlueMountain]) -> None:
    if ctx.sheet.hp is not None and not ctx.sheet.out_of_hp:
        raise Refusal(f"Remaining active is for 0 HP or less, and {ctx.name} has {ctx.sheet.hp}.")
    if ctx.sheet.under(ACTIVE):
        raise Refusal(f"Rage is already keeping {ctx.name} active.")
    if ctx.character.seat and ctx.character.seat.down:
        raise Refusal(f"{ctx.name} is marked down, until a GM stands them up with /combat down.")
    rounds = ctx.roll_amount("remain_active", "Remaining active", D6, "round", minor=False)
    ctx.start(ACTIVE, rounds)
    withdraw(ctx, prompts.REMAIN_ACTIVE)
    ctx.say("Stays conscious, with every action at −50.")
    if not (ctx.sheet.roused or ctx.sheet.frenzy):  # No Rage is spent without a Rage roll.
        rage_roll(ctx, "Rage roll · remaining active")

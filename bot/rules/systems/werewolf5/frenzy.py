"""A Garou can fall into frenzy, and in Crinos spends Willpower to hold it off."""

from typing import ClassVar

from bot.rules.base.action import Action, Button
from bot.rules.base.errors import Refusal
from bot.rules.common.attacks import TARGETS, others_standing
from bot.rules.dice.outcomes import Tone
from bot.rules.engine.context import RuleContext, State
from bot.rules.engine.prompts import withdraw
from bot.rules.sheets.orders import Order
from bot.rules.systems.garou.nature import Form
from bot.rules.systems.werewolf5 import limits, prompts
from bot.rules.systems.werewolf5.commands import Attack, Control, Frenzy
from bot.rules.systems.werewolf5.dice import FAILURE, WIN
from bot.rules.systems.werewolf5.pools import frenzy_test
from bot.rules.systems.werewolf5.rage import check_rage, require_a_garou, require_the_wolf
from bot.rules.systems.werewolf5.sheet import MOST_RAGE, Garou5
from bot.rules.systems.werewolf5.shifting import shift_button, take_form
from bot.rules.systems.werewolf5.tracks import aggravated_warning, spend_willpower
from bot.rules.systems.werewolf5.traits import BODIES

LEAVE = Button(label="Leave frenzy", action=Control(goal="end"))
GIVE_IN = Order("berserk", "Give in to it")
HOLD_CRINOS = Order("halt", "Hold Crinos for 1 Willpower", spends=True)


class Upkeep(Action):
    do: ClassVar = "werewolf5 upkeep"
    killed: bool = False  # They killed last turn, but the bot did not see it.


def frenzy(ctx: RuleContext[Garou5], action: Frenzy) -> None:
    require_a_garou(ctx, "cannot frenzy")
    if ctx.sheet.frenzy:
        raise Refusal(f"{ctx.name} is already in frenzy.", [LEAVE])
    require_the_wolf(ctx)
    withdraw(ctx, prompts.PROVOKED)
    if action.willingly:
        ctx.announce("Frenzy", "Gives in to frenzy", Tone.BAD)
        _begin(ctx)
        return
    difficulty = action.difficulty or (3 if ctx.sheet.form is Form.CRINOS else 2)
    names = {"holds on": WIN, "frenzy": FAILURE}
    if frenzy_test(ctx, "frenzy", "Frenzy test", difficulty, names):
        ctx.conclude("Holds on", Tone.GOOD)
    else:
        ctx.conclude("Frenzy", Tone.BAD)
        _begin(ctx)


def _begin(ctx: RuleContext[Garou5], *, with_checks: bool = True) -> None:
    ctx.update(frenzy=True, rage=MOST_RAGE)
    if ctx.sheet.form is not Form.CRINOS:
        if with_checks:
            check_rage(ctx, BODIES[Form.CRINOS].checks, "for Crinos")
        take_form(ctx, Form.CRINOS)
    ctx.say("Must attack, and cannot defend, reroll or use a Gift.")
    if ctx.combat:
        TARGETS.offer(ctx, Button(label="Attack", action=Attack()))


def end_frenzy(ctx: RuleContext[Garou5]) -> None:
    ctx.update(frenzy=False, rage=0)
    withdraw(ctx, prompts.FRENZY, TARGETS)
    ctx.say("The frenzy is over, and the wolf is lost.")


def leave_frenzy(ctx: RuleContext[Garou5], difficulty: int) -> None:
    stepped_out = ctx.character.seat and not ctx.character.fighting
    if (others_standing(ctx).enemies or stepped_out) and not ctx.now.by_gm:
        raise Refusal(
            f"{ctx.name} cannot leave frenzy while an enemy stands, unless a GM rolls it."
        )
    limits.CONTROL.use_once(ctx)
    names = {"calm": WIN, "frenzy": FAILURE}
    if frenzy_test(ctx, "control", "Leaving frenzy", difficulty, names):
        ctx.conclude("Comes out of it", Tone.GOOD)
        end_frenzy(ctx)
    else:
        ctx.conclude("Still in frenzy", Tone.BAD)
        prompts.FRENZY.offer(ctx, LEAVE)


def crinos_turn(ctx: RuleContext[Garou5]) -> None:
    """At the start of each round, Crinos costs 1 Willpower unless they killed last turn."""
    sheet = ctx.sheet
    if sheet.frenzy and not others_standing(ctx).enemies:
        prompts.FRENZY.offer(ctx, LEAVE)
    if sheet.frenzy or sheet.form is not Form.CRINOS or ctx.down:
        return
    if sheet.upkeep_due:
        ctx.announce("Crinos", "Its Willpower went unpaid: frenzy", Tone.BAD)
        _begin(ctx)
    elif any(each.id == sheet.last_wounded and not each.standing for each in ctx.now.roster):
        ctx.say("Last turn's kill pays for Crinos.")
    else:
        ctx.update(upkeep_due=True)
        offer_upkeep(ctx)


def offer_upkeep(ctx: RuleContext[Garou5]) -> None:
    warning = aggravated_warning(ctx.sheet)  # No standing order agrees to Aggravated damage.
    prompts.UPKEEP.offer(
        ctx,
        Button(
            label=f"Pay 1 Willpower{warning}",
            action=Upkeep(),
            order="" if warning else HOLD_CRINOS.id,
        ),
        Button(label="Frenzy", action=Frenzy(willingly=True), order=GIVE_IN.id),
        shift_button(Form.HOMID),
        Button(label="Killed last turn", action=Upkeep(killed=True)),
    )


def upkeep(ctx: RuleContext[Garou5], action: Upkeep) -> None:
    if not ctx.sheet.upkeep_due:
        raise Refusal(f"{ctx.name} owes nothing for Crinos this turn.")
    spend_willpower(ctx, 0 if action.killed else 1)
    ctx.update(upkeep_due=False)
    paid = "Waived for last turn's kill" if action.killed else "Pays 1 Willpower"
    ctx.announce("Crinos upkeep", paid, Tone.TENSE)


def _impose(ctx: RuleContext[Garou5], rounds: int | None) -> None:
    require_a_garou(ctx, "cannot frenzy")
    if ctx.down:
        raise Refusal(f"{ctx.name} is {ctx.character.down}, so cannot frenzy.")
    _begin(ctx, with_checks=False)


FRENZY = State[Garou5]("Frenzy", lambda sheet: sheet.frenzy, _impose, end_frenzy)

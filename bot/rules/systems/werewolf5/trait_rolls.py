"""This module runs `/pool` and `/use`: tests against a difficulty, and powers."""

from collections.abc import Mapping
from dataclasses import replace
from typing import ClassVar

from bot.rules.base.action import Action, Button, Carried, Deed
from bot.rules.base.errors import Refusal
from bot.rules.common.named_pools import Terms, terms_in, terms_of
from bot.rules.common.powers.difficulty import Scale, difficulty_for, targets_of
from bot.rules.common.powers.landing import apply_power
from bot.rules.common.powers.using import PowerRules
from bot.rules.dice.outcomes import Tone
from bot.rules.engine.context import RuleContext
from bot.rules.engine.events import EventKind
from bot.rules.engine.play import NO_ONE
from bot.rules.engine.prompts import withdraw
from bot.rules.sheets.belongings import PowerKind
from bot.rules.sheets.effects import Part
from bot.rules.sheets.plans import Success
from bot.rules.sheets.powers import Power
from bot.rules.sheets.sheet import Sheet
from bot.rules.systems.garou.nature import Form
from bot.rules.systems.werewolf5 import prompts
from bot.rules.systems.werewolf5.commands import Pool, PoolWithoutSheet, Use
from bot.rules.systems.werewolf5.dice import BRUTAL_HARM, FAILURE, RagePool, Result
from bot.rules.systems.werewolf5.pools import (
    Throw,
    build,
    difficulty_of,
    fails_in_this_form,
    kind_of,
    plain_pool,
    throw,
)
from bot.rules.systems.werewolf5.rage import check_rage, require_a_garou, require_the_wolf
from bot.rules.systems.werewolf5.rerolls import RerollDice, reroll, reroll_buttons
from bot.rules.systems.werewolf5.sheet import Garou5
from bot.rules.systems.werewolf5.tracks import spend_willpower

SCALE = Scale(range(1, 11), usual=1)


class RerollTest(RerollDice):
    do: ClassVar = "werewolf5 reroll"
    power: Carried[Power | None] = None  # The test was for this power.


class MeantToHarm(Action):
    do: ClassVar = "werewolf5 harm"
    throw: Carried[Throw]
    power: Carried[Power | None] = None


def numbered_pool(size: str, rage: int | None, *, specialty: bool, harm: bool) -> RagePool:
    dice = terms_in(size, NO_ONE.sheet).number + (1 if specialty else 0)
    return RagePool(dice, min(dice, rage or 0), harm)


def pool_without_sheet(ctx: RuleContext[Sheet], action: PoolWithoutSheet) -> None:
    pool = numbered_pool(action.size, action.rage, specialty=action.specialty, harm=action.harm)
    counted = plain_pool(ctx.sheet, pool.size, pool.rage, harm=pool.harm)
    difficulty = difficulty_of(ctx.sheet, Terms(), action.difficulty)
    thrown = throw(ctx, "pool", "Dice pool", counted, difficulty)
    if thrown.result.brutal and not action.harm:
        ctx.say(f"If the aim was harm, that is {thrown.result.successes + BRUTAL_HARM} successes.")


def pool(ctx: RuleContext[Garou5], action: Pool) -> None:
    terms, sheet = terms_of(ctx, action, "size"), ctx.sheet
    if action.rage:
        require_a_garou(ctx, "rolls no Rage dice")
    title = " + ".join(map(sheet.label, terms.traits)) or "Dice pool"
    withdraw(ctx, prompts.TEST)
    if fails_in_this_form(sheet, terms.traits):
        ctx.announce(title, FAILURE, Tone.BAD)
        ctx.say("In Crinos, Stealth fails, and so does anything Social but Intimidation.")
        return
    modifier = Part(ctx.adjustable("pool", "modifier", 0, -30, 30), "the GM's modifier")
    options = action.model_dump(include={"specialty", "harm", "circumstance", "rage"})
    explained = build(sheet, terms, modifier, **options)
    thrown = throw(ctx, "pool", title, explained, difficulty_of(sheet, terms, action.difficulty))
    wolf = sheet.form in (Form.HISPO, Form.LUPUS)
    if wolf and kind_of(terms.traits) == "Social" and action.circumstance != "kin":
        ctx.say("Only wolves and Garou can understand it.")
    if sheet.checks_due:
        ctx.say(f"The Rage checks to keep {sheet.form.label} are still owed.")
    if terms.traits != ("willpower",):
        _offer_rerolls(ctx, thrown, None)


def _offer_rerolls(ctx: RuleContext[Garou5], thrown: Throw, power: Power | None) -> None:
    target = ctx.target_id
    if ctx.dice_are_hidden and not ctx.character.npc:
        return
    if thrown.result.brutal and not thrown.pool.harm:
        harm = MeantToHarm(throw=thrown, power=power)
        prompts.TEST.offer(
            ctx, Button(label=f"To harm: +{BRUTAL_HARM}", action=harm, target=target)
        )
    elif not (power and thrown.wins):  # A power that worked has already taken effect.
        prompts.TEST.offer(ctx, *reroll_buttons(ctx, RerollTest(throw=thrown, power=power)))


def _after_new_result(ctx: RuleContext[Garou5], thrown: Throw, power: Power | None) -> None:
    if power and thrown.wins:
        success = Success(thrown.successes, thrown.successes)
        apply_power(ctx, power, success, targets_of(ctx, Use(name=power.name), power))
    _offer_rerolls(ctx, thrown, power)


def reroll_test(ctx: RuleContext[Garou5], action: RerollTest) -> None:
    with ctx.concluding():
        thrown = reroll(ctx, action)
    _after_new_result(ctx, thrown, action.power)


def meant_to_harm(ctx: RuleContext[Garou5], action: MeantToHarm) -> None:
    was = action.throw
    result = Result(was.result.successes + BRUTAL_HARM, was.result.critical, brutal=True)
    thrown = was.replace(pool=replace(was.pool, harm=True), result=result)
    with ctx.concluding():
        ctx.announce("To harm", thrown.results.label(result), thrown.results.tone(result))
    _after_new_result(ctx, thrown, action.power)


def _pay(ctx: RuleContext[Garou5], power: Power, cost: Mapping[str, int]) -> None:
    if power.kind in (PowerKind.GIFT, PowerKind.RITE):
        ctx.check_can(Deed.POWER)
        if ctx.sheet.is_garou:
            require_the_wolf(ctx)
    withdraw(ctx, prompts.TEST)
    spend_willpower(ctx, cost.get("willpower", 0))
    if checks := cost.get("rage check"):
        check_rage(ctx, checks, "")


def _roll(ctx: RuleContext[Garou5], action: Use, title: str, power: Power) -> Success | None:
    terms = terms_in(power.pool, ctx.sheet)
    helpers = Part(action.helpers + action.trained, "helpers")
    rage = ctx.sheet.rage + action.helpers if action.helpers else None
    explained = build(
        ctx.sheet, terms, helpers, specialty=action.specialty, harm=action.harm, rage=rage
    )
    difficulty = difficulty_of(
        ctx.sheet, terms, difficulty_for(ctx, action, power, SCALE).difficulty
    )
    thrown = throw(ctx, EventKind.POWER, title, explained, difficulty)
    _offer_rerolls(ctx, thrown, power if power.effect or power.lasts else None)
    return Success(thrown.successes, thrown.successes) if thrown.wins else None


def use(ctx: RuleContext[Garou5], action: Use) -> None:
    power = ctx.sheet.power_called(action.name)
    if action.trained > action.helpers:
        raise Refusal("trained cannot be more than helpers: it counts those who know the rite.")
    if action.helpers and power and power.kind is not PowerKind.RITE:
        raise Refusal("Only a rite takes helpers. For other help, add a die to the pool.")
    PowerRules(_pay, _roll).use(ctx, action)

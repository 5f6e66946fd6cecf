"""A 5th-edition character pays for a power and rolls it, and its targets may oppose the roll."""

from collections.abc import Mapping
from typing import ClassVar

from bot.rules.base.action import Carried, Deed
from bot.rules.base.errors import Refusal
from bot.rules.base.model import Frozen
from bot.rules.base.text import signed
from bot.rules.common.circumstances import circumstances_of
from bot.rules.common.named_pools import Terms, Unclear, terms_in
from bot.rules.common.powers import landing
from bot.rules.common.powers.actions import ChangePoints
from bot.rules.common.powers.difficulty import Scale, difficulty_for, targets_of
from bot.rules.common.powers.using import PowerRules, power_named, say_what_is_the_gms
from bot.rules.dice.outcomes import Tone
from bot.rules.engine.context import RuleContext
from bot.rules.engine.events import EventKind
from bot.rules.engine.prompts import withdraw
from bot.rules.sheets.belongings import PowerKind
from bot.rules.sheets.effects import Part, RollKind
from bot.rules.sheets.plans import Success
from bot.rules.sheets.powers import Power
from bot.rules.sheets.sheet import Sheet
from bot.rules.systems.werewolf5 import prompts
from bot.rules.systems.werewolf5.commands import Use
from bot.rules.systems.werewolf5.pools import (
    Throw,
    action_pool,
    difficulty_taken,
    opposing_pool,
    resist,
    throw,
)
from bot.rules.systems.werewolf5.rage import check_rage, gain_rage, require_the_wolf
from bot.rules.systems.werewolf5.rerolls import SecondChance, second_chances, take_chance
from bot.rules.systems.werewolf5.sheet import HEALTH, MOST_RAGE, WILLPOWER, Garou5
from bot.rules.systems.werewolf5.tracks import mark_damage, spend_willpower

SCALE = Scale(range(1, 11), usual=1)


class Attempt(Frozen):
    """An attempt holds all that is needed to land a power, so that a reroll can do it later."""

    power: Power
    targets: tuple[int, ...] = ()
    opposed: tuple[tuple[int, int], ...] = ()  # Each is a target, and the successes they rolled.
    at_the_table: bool = False  # Whoever opposes it has no sheet.
    worked: bool = False


class RetryPower(SecondChance):
    do: ClassVar = "werewolf5 retry power"
    attempt: Carried[Attempt]

    @property
    def others(self) -> tuple[int, ...]:
        return self.attempt.targets


def _pay(ctx: RuleContext[Garou5], power: Power, cost: Mapping[str, int]) -> None:
    if power.kind in (PowerKind.GIFT, PowerKind.RITE):
        ctx.check_can(Deed.POWER)
        if ctx.sheet.is_garou:
            require_the_wolf(ctx)
    withdraw(ctx, prompts.TEST)
    spend_willpower(ctx, cost.get("willpower", 0))
    for kind in HEALTH.kinds:
        if levels := cost.get(kind):
            mark_damage(ctx, HEALTH, levels, aggravated=kind == "aggravated")
            if not ctx.sheet.standing:
                raise Refusal(f"Paying for that would leave {ctx.name} Incapacitated.")
    if checks := cost.get("rage check"):
        check_rage(ctx, checks, "")


def terms_for(power: Power, sheet: Garou5) -> Terms:
    kinds = () if power.kind is PowerKind.ROLL else (RollKind.POWER,)
    return terms_in(power.pool, sheet)._replace(kinds=kinds)


def terms_to_resist(power: Power, sheet: Garou5) -> Terms | None:
    """Leave out what they lack, such as a spirit's Power. None means that nothing is left."""
    try:
        terms = terms_in(power.plan.resist, sheet.as_an_opponent())
    except Unclear:  # It names a trait of the user's own.
        return None
    traits = tuple(key for key in terms.traits if key in sheet.trait_names())
    return terms._replace(traits=traits) if traits or not terms.traits else None


def _resistance(target: RuleContext[Sheet], power: Power) -> int:
    if target.down:
        return 0
    # An extra has one pool, which stands in for whatever the power names.
    sheet, named = target.sheet, Terms((power.plan.resist,))
    terms = terms_to_resist(power, sheet) if isinstance(sheet, Garou5) else named
    if terms is None or not (pool := opposing_pool(target, terms)):
        target.say("The bot has no pool for them to resist with. A GM can undo what follows.")
        return 0
    return resist(target, pool, power.plan.resist_at)


def _resist_unrolled(target: RuleContext[Sheet], power: Power, success: Success) -> Success | None:
    """Against a power with no roll, one success is enough."""
    if not _resistance(target, power):
        return success
    target.say("Shakes it off.")
    return None


def _roll(ctx: RuleContext[Garou5], action: Use, title: str, power: Power) -> None:
    """It lands the power itself, by the same path as a reroll, so has no success to hand back."""
    terms, targets = terms_for(power, ctx.sheet), targets_of(ctx, action, power)
    terms = terms._replace(kinds=(*terms.kinds, *circumstances_of(ctx, action, terms.scopes)))
    resisted = bool(power.plan.resist and not action.difficulty)
    difficulty, hidden = None, False
    if power.plan.difficulty or not resisted:
        stated, hidden = difficulty_for(ctx, action, power, SCALE)
        difficulty = difficulty_taken(ctx, terms, stated)
    helpers = Part(action.helpers + action.trained, "helpers")
    rage = ctx.sheet.rage + action.helpers if action.helpers else None
    explained = action_pool(
        ctx, terms, helpers, specialty=action.specialty, harm=action.harm, rage=rage
    )
    thrown = throw(ctx, EventKind.POWER, title, explained, difficulty, hidden=hidden)
    opponents = [each for each in targets if resisted and each.who != ctx.who]
    attempt = Attempt(
        power=power,
        targets=tuple(each.who for each in targets),
        opposed=tuple((each.who, _resistance(each, power)) for each in opponents),
        at_the_table=resisted and not targets,
    )
    _settle(ctx, thrown, attempt)


def _settle(ctx: RuleContext[Garou5], thrown: Throw, attempt: Attempt) -> None:
    power = attempt.power
    if attempt.at_the_table and thrown.wins:
        ctx.say(f"It works unless their {power.plan.resist} roll beats that.", power.effect)
        say_what_is_the_gms(ctx, power)
    elif not (attempt.at_the_table or attempt.worked):
        attempt = attempt.replace(worked=_land(ctx, thrown, attempt))
    if not (attempt.worked and (power.effect or power.lasts or power.gm_part or thrown.hidden)):
        prompts.TEST.offer(ctx, *second_chances(ctx, RetryPower(throw=thrown, attempt=attempt)))


def _land(ctx: RuleContext[Garou5], thrown: Throw, attempt: Attempt) -> bool:
    """A tie goes to the user with a margin of 1, as in a fight."""
    power, successes = attempt.power, thrown.successes
    margins = {who: max(1, successes - n) for who, n in attempt.opposed if successes >= n}
    works = thrown.wins and bool(margins or not attempt.opposed)
    if thrown.hidden or attempt.opposed:
        verdict = "works" if works else "fails"
        ctx.conclude(f"{power.name} {verdict}", Tone.GOOD if works else Tone.BAD)
    if not works:
        return False

    def left_for(target: RuleContext[Sheet], _: Power, whole: Success) -> Success | None:
        if target.who in margins:
            return Success(successes, margins[target.who])
        target.say("Shakes it off.")
        return None

    here = (who for who in attempt.targets if who in ctx.resolution.cast)
    targets = [*filter(None, (ctx if who == ctx.who else ctx.aimed_at(who).target for who in here))]
    margin = max(margins.values(), default=successes - (thrown.difficulty or 1))
    left = left_for if attempt.opposed else None
    landing.apply_power(ctx, power, Success(successes, margin), targets, left)
    say_what_is_the_gms(ctx, power)
    return True


def retry(ctx: RuleContext[Garou5], action: RetryPower) -> None:
    _settle(ctx, take_chance(ctx, action), action.attempt)


def use(ctx: RuleContext[Garou5], action: Use) -> None:
    power = power_named(ctx, action)
    if action.trained > action.helpers:
        raise Refusal("trained cannot be more than helpers: it counts those who know the rite.")
    if action.helpers and power.kind is not PowerKind.RITE:
        raise Refusal("Only a rite takes helpers. For other help, add a die to the pool.")
    PowerRules(_pay, _roll, _resist_unrolled).use(ctx, action, power)


def change_points(ctx: RuleContext[Garou5], action: ChangePoints) -> None:
    if action.pool == "rage":
        _change_rage(ctx, action)
    elif action.pool != "willpower":
        landing.change_points(ctx, action)
    elif action.amount < 0:
        mark_damage(ctx, WILLPOWER, -action.amount)
        ctx.say("Takes Superficial Willpower damage.", str(-action.amount))
    else:
        healed = ctx.mend(WILLPOWER, action.amount, WILLPOWER.kinds[:1])
        ctx.say("Heals Superficial Willpower damage.", str(healed))


def _change_rage(ctx: RuleContext[Garou5], action: ChangePoints) -> None:
    had = ctx.sheet.rage
    if not ctx.sheet.is_garou or (action.past_the_most and not had):
        ctx.say("Has no Rage for it to change.")
        return
    if action.past_the_most:
        gain_rage(ctx, action.amount)
    else:
        ctx.update(rage=max(0, min(MOST_RAGE, had + action.amount)))
    changed = ctx.sheet.rage - had
    verb = "Loses" if action.amount < 0 else "Gains"
    ctx.say(f"{verb} Rage.", signed(changed) if changed else "No change")

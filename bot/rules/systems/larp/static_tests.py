"""A static test is thrown against a difficulty, and an Ability retests it. Gifts use one too."""

from collections.abc import Mapping
from typing import ClassVar

from bot.rules.base.action import Action, Button, Carried
from bot.rules.base.errors import Refusal
from bot.rules.base.fields import Values
from bot.rules.base.text import quoted, term
from bot.rules.common.powers.difficulty import targets_of
from bot.rules.common.powers.landing import apply_power
from bot.rules.common.tested_powers import pay_for_power
from bot.rules.common.usual_tests import PASSES, ForPower
from bot.rules.engine.context import RuleContext
from bot.rules.engine.events import EventKind
from bot.rules.engine.prompts import withdraw
from bot.rules.sheets.plans import Success
from bot.rules.sheets.powers import Power
from bot.rules.systems.garou import pools
from bot.rules.systems.larp import prompts
from bot.rules.systems.larp.commands import StaticTest, Use
from bot.rules.systems.larp.rage import use_primal_urge
from bot.rules.systems.larp.sheet import TRAITS, Larp
from bot.rules.systems.larp.throws import challenge


class RetestWithAbility(Action):
    do: ClassVar = "larp ability retest"
    test: StaticTest
    lost_a_trait: Carried[bool]
    power: Carried[Power | None] = None


def ability_called(ctx: RuleContext[Larp], typed: str) -> str:
    """Find an Ability that has a level left to retest with."""
    found = [key for key in ctx.sheet.traits_called(typed) if ctx.sheet.is_ability(key)]
    if len(found) != 1:
        raise Refusal(f"{ctx.name} has no Ability called {quoted(typed)}. /sheet show lists them.")
    _check_has_a_level(ctx, found[0])
    return found[0]


def _check_has_a_level(ctx: RuleContext[Larp], ability: str) -> None:
    if not ctx.sheet.levels_left(ability):
        raise Refusal(f"{ctx.name} has no {ctx.sheet.label(ability)} left until the next session.")


def use_ability(ctx: RuleContext[Larp], ability: str) -> None:
    _check_has_a_level(ctx, ability)
    if ability == "primal_urge":
        use_primal_urge(ctx)
    else:
        used = ctx.sheet.abilities_used
        ctx.update(abilities_used=used | {ability: used.get(ability, 0) + 1})
    left = f"{ctx.sheet.levels_left(ability)} left"
    ctx.say(f"Retests with a level of {ctx.sheet.label(ability)}.", left)


def _throw(ctx: RuleContext[Larp], test: StaticTest, title: str, bid_back: int = 0) -> bool:
    if test.difficulty is None:
        return challenge(ctx, "test", title, PASSES, 0, 0, "a Simple Test, so a tie passes")
    difficulty = ctx.adjustable("test", "difficulty", test.difficulty, 1, 30)
    # With no kind of Trait named, all that settles a tie is the Ability itself.
    key = test.traits or test.ability
    traits = ctx.sheet.rating(key) + bid_back
    modifier = f" {term(test.modifier, 'modifier')}" if test.modifier else ""
    sides = f"{ctx.sheet.label(key)} {traits}{modifier} against {difficulty}"
    return challenge(ctx, "test", title, PASSES, traits + test.modifier, difficulty, sides)


def make_test(ctx: RuleContext[Larp], test: StaticTest, use: ForPower | None = None) -> bool:
    if test.difficulty is not None and not 1 <= test.difficulty <= pools.MOST_TRAITS:
        raise Refusal(f"A test's difficulty runs from 1 to {pools.MOST_TRAITS}.")
    bid = TRAITS.get(test.traits) if test.difficulty else None
    if bid and bid.current(ctx.sheet) == 0:
        raise Refusal(
            f"{ctx.name} has no {bid.label} Trait left to bid. /willpower refreshes them."
        )
    if test.traits == "gnosis" and not use:  # A power's payment has checked this.
        pools.use_gnosis(ctx, testing=True)
    withdraw(ctx, prompts.ABILITY)
    names = ctx.sheet.labelled(tuple(filter(None, (test.traits, test.ability))))
    passed = _throw(ctx, test, use.title if use else f"Test · {names}")
    if test.traits == "social" and ctx.sheet.rage:
        ctx.say(
            "With mortals, put the Curse in the roll as a modifier.",
            ctx.sheet.curse,
            ctx.knows_numbers,
        )
    if passed:
        return True
    if ctx.dice_are_hidden and not ctx.character.npc:
        if bid:
            ctx.say("No Trait is lost, since that would give the result away.")
        return False
    if lost := bool(bid and bid.current(ctx.sheet)):
        ctx.spend(TRAITS[test.traits], 1)
    if ctx.sheet.levels_left(test.ability):
        again = RetestWithAbility(test=test, lost_a_trait=lost, power=use.power if use else None)
        label = f"Retest ({ctx.sheet.label(test.ability)})"
        prompts.ABILITY.offer(ctx, Button(label=label, action=again, target=ctx.target_id))
    return False


def static_test(ctx: RuleContext[Larp], action: StaticTest) -> None:
    make_test(ctx, action)


def retest(ctx: RuleContext[Larp], action: RetestWithAbility) -> None:
    if action.test.traits == "gnosis":
        pools.use_gnosis(ctx, 0, testing=True)
    use_ability(ctx, action.test.ability)
    with ctx.concluding(EventKind.RETEST):
        passed = _throw(ctx, action.test, "Test · retest", int(action.lost_a_trait))
    if passed and action.lost_a_trait:
        ctx.regain(TRAITS[action.test.traits], 1)
    if passed and action.power:
        apply_power(ctx, action.power, Success(), targets_of(ctx, Use(name=""), action.power))


def pay(ctx: RuleContext[Larp], power: Power, cost: Mapping[str, int]) -> None:
    test = ctx.sheet.read_test(power.pool) if power.pool else None
    uses_gnosis = "gnosis" in cost or (test and test.traits == "gnosis")
    if uses_gnosis and "rage" in cost:
        raise Refusal("Rage and Gnosis cannot be used in the same round. Change the power's cost.")
    if uses_gnosis:
        pools.use_gnosis(ctx, cost.get("gnosis", 1))
    if "rage" in cost:
        pools.spend_rage(ctx, cost["rage"])
    pay_for_power(ctx, power, {name: points for name, points in cost.items() if name != "rage"})


def suggest_abilities(ctx: RuleContext[Larp], typed: str) -> Values:
    sheet = ctx.sheet
    return {label: label for key, label in sheet.trait_names().items() if sheet.levels_left(key)}

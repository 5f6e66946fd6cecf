"""A Garou spends Willpower in several ways, and can regain it."""

from bot.rules.base.errors import Refusal
from bot.rules.base.spans import Span
from bot.rules.common.pools import Pool, pool_asked_for, roll_pool
from bot.rules.dice.outcomes import Tone
from bot.rules.engine.context import RuleContext
from bot.rules.engine.limits import Limit
from bot.rules.engine.prompts import withdraw
from bot.rules.engine.system import ask_if_meant
from bot.rules.systems.garou import pools
from bot.rules.systems.garou.nature import tribe_meant
from bot.rules.systems.garou.pools import WILLPOWER
from bot.rules.systems.larp import frenzy, prompts
from bot.rules.systems.larp.commands import WILLPOWER_SOURCES, Willpower
from bot.rules.systems.larp.sheet import DERANGEMENT, IN_CONTROL, TRAITS, Larp

EFFECTS = {
    "control": "In control for this round",
    "physical": "All lost Physical Traits are back",
    "social": "All lost Social Traits are back",
    "mental": "All lost Mental Traits are back",
    "retest": "Retests a lost challenge against their will, mind or emotions",
    "gift": "Fuels a Gift",
    "derangement": "The derangement is suppressed for this scene",
    "ability": "Attempts the challenge without the Ability, and with no Ability retest",
    "death": "A last act or last words, which no power can block",
    "taint": "Resists the temptations of Taint",
}
REFRESHES = {
    name: Limit(name, Span.SESSION, f"Willpower refreshes {each.label} Traits")
    for name, each in TRAITS.items()
}


def willpower(ctx: RuleContext[Larp], action: Willpower) -> None:
    if action.use == "regain":
        if action.source == "meditation" and tribe_meant(ctx.sheet.tribe) != "Black Furies":
            raise Refusal("Only Black Furies regain Willpower at a holy site. Use another source.")
        pools.regain(ctx, WILLPOWER, action.amount, WILLPOWER_SOURCES.get(action.source or ""))
        return
    if action.use != "gift":
        pools.check_amount_is_one(action, "Willpower")
    lost = prompt.buttons[0].action if (prompt := prompts.RETEST.open_for(ctx)) else None
    if action.use == "retest" and isinstance(lost, frenzy.Retest):
        withdraw(ctx, prompts.RETEST)
        frenzy.retest(ctx, lost)
    elif action.use == "retest" and not action.anew:
        question = (
            f"{ctx.name} has lost no test here that Willpower retests; a test of Gnosis takes "
            "Primal Urge. Is this for another challenge, thrown at the table?"
        )
        raise ask_if_meant(question, "Another challenge (1 Willpower)", action.replace(anew=True))
    else:
        ctx.spend(WILLPOWER, action.amount or 1)
        _buy(ctx, action.use)
    if not ctx.sheet.willpower:
        ctx.say("Out of Willpower: highly suggestible. Play your Nature, not your Demeanor.")


def _buy(ctx: RuleContext[Larp], use: str) -> None:
    if use == "wounds":
        pools.check_wounds_hinder(ctx, hindered=bool(ctx.sheet.damage))
        pools.ignore_wounds(ctx, "Willpower spent")
        return
    if use == "control":
        if not ctx.sheet.frenzy:
            raise Refusal(f"{ctx.name} is not in frenzy, so has no control to buy.")
        if ctx.sheet.under(IN_CONTROL):
            raise Refusal(f"{ctx.name} is already in control this round.")
        ctx.start(IN_CONTROL)
    elif use == "derangement":
        if ctx.sheet.under(DERANGEMENT):
            raise Refusal("The derangement is already suppressed until the scene ends.")
        ctx.start(DERANGEMENT)
    elif use in TRAITS:
        REFRESHES[use].use_once(ctx)
        kept = TRAITS[use].current(ctx.sheet) is not None  # If not, the table tracks them.
        if kept and not ctx.regain(TRAITS[use], pools.MOST_TRAITS):
            raise Refusal(f"{ctx.name} has lost no {use.title()} Traits.")
    ctx.announce("Willpower spent", EFFECTS[use], Tone.GOOD)


def pool(ctx: RuleContext[Larp], action: Pool) -> None:
    ctx.spend(WILLPOWER, 1 if action.willpower else 0)
    roll_pool(ctx, "pool", "Dice pool", pool_asked_for(ctx.now, action))

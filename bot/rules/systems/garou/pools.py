"""LARP and tabletop Werewolf share these rules for Rage, Gnosis and Willpower."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, ClassVar

from pydantic import AfterValidator

from bot.rules.base.action import Button
from bot.rules.base.errors import Question, Refusal
from bot.rules.base.fields import Suggested, rating_field, text_field
from bot.rules.base.spans import Span
from bot.rules.base.text import NAME_LIMIT, count, quoted, those_true, tidy
from bot.rules.common.combat import combat_gives_rage
from bot.rules.common.moon import MOON_RAGE
from bot.rules.common.turns import EXTRA_ACTIONS
from bot.rules.dice.outcomes import Tone
from bot.rules.engine.context import RuleContext
from bot.rules.engine.limits import Limit
from bot.rules.engine.prompts import wait_for_round
from bot.rules.engine.situation import Phase
from bot.rules.engine.system import field_state
from bot.rules.sheets.effects import Timer
from bot.rules.sheets.resources import Resource
from bot.rules.systems.garou.commands import GNOSIS_SOURCES, BurnRage, Gnosis, Willpower
from bot.rules.systems.garou.nature import TRIBES, Form, Werewolf, base_willpower, tribe_meant

MOST_TRAITS = 30
GAUNTLET = {
    "Laboratory": 9,
    "Inner city": 8,
    "Street": 7,
    "Countryside": 6,
    "Wilderness": 5,
    "Urban caern": 5,
    "Active caern": 4,
    "Powerful caern": 3,
    "Greatest caern": 2,
}
GNOSIS_HELP = "Step sideways, wake a fetish, spend or regain Gnosis"

RAGE = Resource("rage", "Rage", overflows=True, most_is_called="Permanent")
GNOSIS = Resource("gnosis", "Gnosis", most_is_called="Permanent")
WILLPOWER = Resource("willpower", "Willpower", most_is_called="Permanent")
IGNORING_WOUNDS = Timer("ignoring_wounds", "Ignoring wounds", "Wound penalties apply again.")
RAGE_SPENT, GNOSIS_USED = Limit("rage", Span.ROUND), Limit("gnosis", Span.ROUND)
# Both are counted apart for stepping sideways and for waking a fetish.
TESTED, FAILED = Limit("tested", Span.ROUND), Limit("failed", Span.ROUND, anywhere=True)

Tribe = Annotated[str, AfterValidator(tidy), Suggested({tribe: tribe for tribe in TRIBES})]


class Garou(Werewolf):
    spendable: ClassVar[tuple[Resource, ...]] = (RAGE, GNOSIS, WILLPOWER)
    can_enter_the_umbra: ClassVar = True
    restores_the_wolf: ClassVar[str] = "Rage or Willpower"

    tribe: Tribe = text_field("Your tribe", NAME_LIMIT, default="")
    rage: int = rating_field("Rage", 0, MOST_TRAITS, (0, 15))
    rage_max: int = rating_field("Permanent Rage", 1, MOST_TRAITS, (1, 10))
    gnosis: int = rating_field("Gnosis", 0, MOST_TRAITS, (0, 10))
    gnosis_max: int = rating_field("Permanent Gnosis", 0, MOST_TRAITS, (1, 10))
    willpower: int = rating_field("Willpower", 0, MOST_TRAITS, (0, 10))
    willpower_max: int = rating_field("Permanent Willpower", 1, MOST_TRAITS, (1, 10))
    primal_urge: int = rating_field("Primal Urge", 0, 10, (0, 5), default=0)
    stuck: bool = False

    @classmethod
    def defaults(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        base = super().defaults(given)
        willpower = base_willpower(given.get("tribe", ""))
        return base | {"gnosis_max": base["breed"].base_gnosis, "willpower_max": willpower}

    def remarks_on(self, given: Mapping[str, Any]) -> list[str]:
        if not self.tribe or "willpower" in given:
            return []
        if not (meant := tribe_meant(self.tribe)):
            unknown = f"{quoted(self.tribe)} is not one of the thirteen tribes"
            return [f"{unknown}, so Willpower starts at 3. /sheet set willpower_max changes it."]
        return [] if meant == self.tribe else [f"Willpower starts as for the {meant}."]

    @property
    def most_extra_actions(self) -> int:
        return self.rage_max // 2

    @property
    def gnosis_to_test(self) -> int:
        return self.usable_gnosis

    @property
    def usable_gnosis(self) -> int:
        return self.gnosis

    @property
    def wolf_lost(self) -> bool:
        return self.is_garou and self.rage == self.willpower == 0

    def states(self) -> list[str]:
        held = {
            "has lost the wolf": self.wolf_lost,
            "stuck in the Gauntlet": self.stuck,
            "ignoring wounds": self.under(IGNORING_WOUNDS),
        }
        return [*those_true({self.form.label: self.is_garou, **held}), *super().states()]

    @property
    def learns_as(self) -> Sequence[str]:
        return (*self.birth, tribe_meant(self.tribe) or self.tribe)

    def details(self) -> list[str]:
        return [" · ".join(filter(None, (*self.birth, self.tribe)))]


STUCK = field_state("Stuck in the Gauntlet", "stuck")


def spend_rage(ctx: RuleContext[Garou], amount: int) -> None:
    if GNOSIS_USED.used(ctx):
        raise wait_for_round(ctx, f"{ctx.name} has used Gnosis this round, so can spend no Rage.")
    ctx.spend(RAGE, amount)
    RAGE_SPENT.use(ctx)


def use_gnosis(ctx: RuleContext[Garou], needed: int = 1, *, testing: bool = False) -> None:
    have = ctx.sheet.gnosis_to_test if testing else ctx.sheet.usable_gnosis
    if have < needed:
        silver = " once silver is counted" if have < ctx.sheet.gnosis else ""
        raise Refusal(f"That needs {needed} Gnosis, and {ctx.name} has {have}{silver}.")
    if RAGE_SPENT.used(ctx):
        raise wait_for_round(ctx, f"{ctx.name} has spent Rage this round, so can use no Gnosis.")
    GNOSIS_USED.use(ctx)


def check_amount_is_one(action: BurnRage | Gnosis | Willpower, pool: str) -> None:
    if action.amount not in (None, 1):
        raise Refusal(f"That always costs exactly 1 {pool}. Leave amount out.")


def extra_actions(ctx: RuleContext[Garou], amount: int, *, quietly: bool = False) -> None:
    allowed = ctx.sheet.most_extra_actions
    if EXTRA_ACTIONS.times(ctx) + amount > allowed:
        raise Refusal(
            f"Permanent Rage {ctx.sheet.rage_max} allows {count(allowed, 'extra action')} a round,"
            f" and {ctx.name} has taken {EXTRA_ACTIONS.times(ctx)}."
        )
    spend_rage(ctx, amount)
    EXTRA_ACTIONS.use(ctx, amount)
    if quietly:
        ctx.say("An extra action, for 1 Rage.")
    else:
        ctx.announce("Rage spent", f"{count(amount, 'extra action')} this round", Tone.GOOD)


def check_wounds_hinder(ctx: RuleContext[Garou], *, hindered: bool) -> None:
    if ctx.sheet.under(IGNORING_WOUNDS):
        raise Refusal(f"{ctx.name} is already ignoring wounds this round.")
    if not hindered:
        raise Refusal(f"{ctx.name} has no wound penalty to ignore.")


def ignore_wounds(ctx: RuleContext[Garou], title: str) -> None:
    ctx.start(IGNORING_WOUNDS)
    ctx.announce(title, "Ignores wound penalties this round", Tone.GOOD)


def gain_rage(ctx: RuleContext[Garou], trigger: str, by_phase: Sequence[int], most: int) -> int:
    """The moon restores Rage up to its permanent rating. Anything else gives 1, up to `most`."""
    sheet, moon = ctx.sheet, ctx.now.moon
    if trigger == "moon":
        amount = sheet.rage_max if sheet.was_born_under(moon) else by_phase[moon.step]
        return ctx.regain(RAGE, amount) if MOON_RAGE.first_time(ctx) else 0
    if trigger == "combat" and not combat_gives_rage(ctx):
        return 0
    return ctx.regain(RAGE, 1, most)


def describe_moon_rage(sheet: Garou, moon: Phase, by_phase: Sequence[int]) -> str:
    rage = "all spent Rage" if sheet.was_born_under(moon) else f"{by_phase[moon.step]} Rage"
    return f"The night's first sight of it gives back {rage}, never past permanent Rage."


def regain(
    ctx: RuleContext[Garou], resource: Resource, amount: int | None, source: str | None
) -> None:
    label = resource.label
    if not (gained := ctx.regain(resource, amount or 1)):
        raise Refusal(f"{ctx.name}'s {label} is already full.")
    how = f" from {source}" if source else ""
    ctx.announce(label, f"Regains {label}{how}", Tone.GOOD, working=f"+{gained}")


def difficulty_of(ctx: RuleContext[Garou], action: Gnosis) -> int:
    """Return the difficulty that was typed, or ask for it with buttons for the usual ones."""
    if action.difficulty is not None:
        return action.difficulty
    if action.use == "sidestep":
        question = "How thick is the Gauntlet here?"
        ratings = {f"{place} {rating}": rating for place, rating in GAUNTLET.items()}
    else:
        question = "What is the fetish's Gnosis rating?"
        ratings = {str(rating): rating for rating in range(3, 10)}
    buttons = [
        Button(label=label, action=action.replace(difficulty=n)) for label, n in ratings.items()
    ]
    spend = Button(label="Spend 1 Gnosis instead", action=action.replace(spend=True))
    raise Question(f"{question} Choose, or give difficulty.", [*buttons, spend])


def gnosis_without_a_test(ctx: RuleContext[Garou], action: Gnosis) -> bool:
    """Carry out a use of Gnosis and return True. If it needs a test, check it and return False."""
    if action.pack and not action.brings_the_pack:
        raise Refusal("A pack only steps sideways together. Leave pack out.")
    if action.use == "regain":
        regain(ctx, GNOSIS, action.amount, GNOSIS_SOURCES.get(action.source or ""))
        return True
    use_gnosis(ctx, action.amount or 1, testing=action.use != "gift" and not action.spend)
    if action.use == "gift":
        ctx.spend(GNOSIS, action.amount or 1)
        ctx.announce("Gnosis spent", "Fuels a Gift", Tone.GOOD)
        return True
    check_amount_is_one(action, "Gnosis")
    if action.use == "sidestep" and ctx.sheet.stuck:
        raise Refusal(f"{ctx.name} is stuck in the Gauntlet until a GM clears it with /gm state.")
    if action.spend:
        _spend_instead(ctx, action.use)
    elif FAILED.of(action.use).used(ctx):
        raise wait_for_round(ctx, f"{ctx.name} has failed that test this round.")
    return action.spend


def _spend_instead(ctx: RuleContext[Garou], use: str) -> None:
    if TESTED.of(use).used(ctx) or FAILED.of(use).used(ctx):
        raise wait_for_round(ctx, f"{ctx.name} tested for that this round, so cannot pay instead.")
    ctx.spend(GNOSIS, 1)
    result = "Steps sideways" if use == "sidestep" else "The fetish wakes"
    ctx.announce("Gnosis spent", result, Tone.GOOD)


def note_test(ctx: RuleContext[Garou], use: str, *, passed: bool) -> None:
    """If a failed test could just be made again, no one would pay to get past it."""
    TESTED.of(use).use(ctx)
    if passed:
        FAILED.of(use).renew(ctx)
    else:
        FAILED.of(use).use(ctx)


def check_can_shift(ctx: RuleContext[Garou]) -> None:
    if ctx.sheet.wolf_lost:
        raise Refusal(
            f"{ctx.name} has lost the wolf. Regain some {ctx.sheet.restores_the_wolf} first."
        )


def pay_rage_to_shift(ctx: RuleContext[Garou], form: Form, *instead: Button) -> None:
    if form is not ctx.sheet.breed.form and (ctx.sheet.rage, ctx.sheet.willpower) == (1, 0):
        raise Refusal(
            f"That is {ctx.name}'s last Rage, with no Willpower left. Spending it would lose the "
            f"wolf, and {form.label} with it.",
            instead,
        )
    spend_rage(ctx, 1)


def keep_breed_form(ctx: RuleContext[Garou]) -> None:
    """A Garou who has lost the wolf goes back to their breed form."""
    if ctx.sheet.wolf_lost and ctx.sheet.form is not ctx.sheet.breed.form:
        ctx.update(form=ctx.sheet.breed.form)
        ctx.say(
            f"Loses the wolf: back in {ctx.sheet.form.label} until {ctx.sheet.restores_the_wolf} "
            "returns."
        )

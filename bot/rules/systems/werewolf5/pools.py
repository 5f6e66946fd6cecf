"""A pool is built from the sheet, with its Rage dice, and then thrown."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, cast

from bot.rules.base.audience import Audience
from bot.rules.base.model import Frozen
from bot.rules.base.text import count
from bot.rules.common.effects import use_up
from bot.rules.common.named_pools import Terms
from bot.rules.common.pools import ExplainedPool, capped, made_of, plain_dice
from bot.rules.dice.dice import Die, Face
from bot.rules.dice.pool import MOST_DICE
from bot.rules.dice.roller import Roll
from bot.rules.engine.context import RuleContext
from bot.rules.sheets.effects import GENERAL, Part, RollKind, total_of
from bot.rules.sheets.resources import ATTACK_FIGURE
from bot.rules.sheets.sheet import Sheet
from bot.rules.systems.garou.nature import Form
from bot.rules.systems.werewolf5.dice import MOST_DIFFICULTY, RagePool, Result, Results
from bot.rules.systems.werewolf5.sheet import HEALTH, WILLPOWER, Garou5
from bot.rules.systems.werewolf5.traits import ATTRIBUTES, SKILLS, group_of

IMPAIRED = -2
_STANDARD_POOLS = {group: (group.lower(),) for group in ATTRIBUTES}


class Throw(Frozen):
    """A throw is a test that has been rolled, with all that a reroll needs."""

    title: str
    pool: RagePool
    difficulty: int | None
    result: Result
    faces: tuple[Face, ...] = ()  # This is empty if they are hidden, or a GM overruled them.
    rerolled: bool = False
    hidden: bool = False  # Its dice would give away a target's traits, so only the GMs see them.
    opposed: int | None = None  # In a resisted roll, these are the other side's successes.

    @property
    def results(self) -> Results:
        return Results(self.difficulty, self.pool.harm)

    @property
    def successes(self) -> int:
        return self.results.counted(self.result)

    @property
    def wins(self) -> bool:
        return self.results.wins(self.result)


def kind_of(traits: Sequence[str]) -> str:
    """A test is Physical, Social or Mental by its standard pool, first Attribute or Skill."""
    if "firearms" in traits:  # Shooting takes Composure, but it is no Social test.
        return "Physical"
    return group_of(traits, _STANDARD_POOLS, ATTRIBUTES, SKILLS)


def fails_in_this_form(sheet: Garou5, traits: Sequence[str]) -> bool:
    social = kind_of(sheet.rolled_as(traits)) == "Social" and "intimidation" not in traits
    return sheet.form is Form.CRINOS and (social or "stealth" in traits)


def _from_form(sheet: Garou5, traits: Sequence[str], circumstance: str | None) -> int:
    kind, form = kind_of(traits), sheet.form
    if form is Form.LUPUS:
        return 2 if circumstance == "wolf" else 0
    if form is Form.HISPO and "stealth" in traits:
        return -2
    if form is Form.GLABRO and kind == "Social":
        return 0 if "intimidation" in traits or circumstance == "kin" else -2
    return sheet.body.physical if kind == "Physical" else 0


def _impairment(sheet: Garou5, kind: str) -> int:
    if kind == "Physical":
        numb = sheet.frenzy or sheet.changes_to("ignore wounds")
        return 0 if numb or sheet.undamaged(HEALTH) else IMPAIRED
    return IMPAIRED if kind and not sheet.undamaged(WILLPOWER) else 0


def scopes_of(sheet: Sheet, terms: Terms) -> tuple[str, ...]:
    traits = sheet.rolled_as(terms.traits) if isinstance(sheet, Garou5) else terms.traits
    return (*traits, *terms.kinds)


def _general_for(terms: Terms) -> tuple[str, ...]:
    return (RollKind.ALL,) if terms.traits == ("willpower",) else GENERAL


def build(
    sheet: Garou5,
    terms: Terms,
    *more: Part,
    specialty: bool = False,
    harm: bool = False,
    circumstance: str | None = None,
    rage: int | None = None,
) -> ExplainedPool[RagePool]:
    traits = sheet.rolled_as(terms.traits)
    parts = sheet.dice_in(traits)
    parts += [
        Part(terms.number, "modifier") if traits else Part(terms.number, "pool", rating=True),
        Part(1 if specialty else 0, "specialty"),
        Part(_from_form(sheet, traits, circumstance), sheet.form.label),
        Part(_impairment(sheet, kind_of(traits)), "Impaired"),
        Part(3 if sheet.frenzy and circumstance == "mind" else 0, "frenzy"),
        *sheet.changes_to("dice", scopes_of(sheet, terms), _general_for(terms)),
        *more,
    ]
    parts = capped(sheet, parts, scopes_of(sheet, terms), _general_for(terms))
    if rage is None:
        rage = 0 if traits == ("willpower",) else sheet.rage
    return _pool_of(parts, rage, harm=harm)


def action_pool(
    ctx: RuleContext[Garou5], terms: Terms, *more: Part, **options: Any
) -> ExplainedPool[RagePool]:
    """Build a pool that is about to be rolled, and use up what was waiting for it."""
    explained = build(ctx.sheet, terms, *more, **options)
    use_up(ctx, ["trait"], ctx.sheet.rolled_as(terms.traits))
    use_up(ctx, ["dice"], scopes_of(ctx.sheet, terms), _general_for(terms))
    return explained


def plain_action(
    ctx: RuleContext[Sheet], size: int, *kinds: str, rage: int = 0, harm: bool = False
) -> ExplainedPool[RagePool]:
    """Do the same for a pool that is only a number."""
    parts = plain_dice(ctx.sheet, size, kinds)
    use_up(ctx, ["dice"], kinds)
    return _pool_of(parts, rage, harm=harm)


def _pool_of(parts: Sequence[Part], rage: int, *, harm: bool) -> ExplainedPool[RagePool]:
    size = max(1, min(MOST_DICE, total_of(parts)))
    return ExplainedPool(RagePool(size, min(rage, size), harm), made_of(parts))


def difficulty_of(sheet: Sheet, terms: Terms, stated: int) -> int:
    return max(1, stated + sheet.bonus_to("difficulty", scopes_of(sheet, terms)))


def difficulty_taken(ctx: RuleContext[Sheet], terms: Terms, stated: int) -> int:
    difficulty = difficulty_of(ctx.sheet, terms, stated)
    use_up(ctx, ["difficulty"], scopes_of(ctx.sheet, terms))
    return difficulty


def roll_dice(
    ctx: RuleContext[Sheet],
    id: str,
    title: str,
    die: Die[Result],
    explained: ExplainedPool[RagePool],
    results: Results,
    *,
    hidden: bool = False,
) -> Roll[Result, Result]:
    parts = f" ({explained.made_of})" if explained.made_of else ""
    needs = f", difficulty {results.difficulty}" if results.difficulty else ""
    working = f"· {count(explained.pool.size, 'die', 'dice')}{parts}{needs}"
    # The verdict and its margin would give away a hidden difficulty as surely as the dice.
    with ctx.only_for(Audience.GMS if hidden else Audience.EVERYONE):
        return ctx.roll(id, title, die, lambda result: result, results, lambda _: working)


def throw(
    ctx: RuleContext[Sheet],
    id: str,
    title: str,
    explained: ExplainedPool[RagePool],
    difficulty: int | None = None,
    names: Mapping[str, str] | None = None,
    *,
    hidden: bool = False,
) -> Throw:
    pool = explained.pool
    if difficulty:
        difficulty = ctx.adjustable(id, "difficulty", difficulty, 1, MOST_DIFFICULTY)
    results = Results(difficulty, pool.harm, names or {})
    roll = roll_dice(ctx, id, title, pool, explained, results, hidden=hidden)
    faces = () if roll.forced or ctx.dice_are_hidden else roll.faces
    return Throw(
        title=title,
        pool=pool,
        difficulty=difficulty,
        result=roll.outcome,
        faces=faces,
        hidden=hidden,
    )


def plain_test(ctx: RuleContext[Garou5], id: str, title: str, dice: int, difficulty: int) -> bool:
    """Roll a test of Harano or Hauglosk, which has no Rage dice and no reroll."""
    return throw(ctx, id, title, ExplainedPool(RagePool(max(1, dice))), difficulty).wins


def frenzy_test(
    ctx: RuleContext[Garou5], id: str, title: str, difficulty: int, names: Mapping[str, str]
) -> bool:
    """Whatever makes Rage easier makes it harder to master, so that wording suits both editions."""
    sheet, scopes = ctx.sheet, [RollKind.RAGE]
    parts = [Part(sheet.undamaged(WILLPOWER), "pool", rating=True)]
    parts += sheet.changes_to("dice", scopes, general=())
    difficulty -= sum(part.dice for part in sheet.changes_to("difficulty", scopes, general=()))
    use_up(ctx, ["dice", "difficulty"], scopes, general=())
    return throw(ctx, id, title, _pool_of(parts, 0, harm=False), max(1, difficulty), names).wins


def shared_between(explained: ExplainedPool[RagePool], attacks: int) -> ExplainedPool[RagePool]:
    if attacks == 1:
        return explained
    size = max(1, explained.pool.size // attacks)
    pool = replace(explained.pool, size=size, rage=min(size, explained.pool.rage))
    return ExplainedPool(pool, f"{explained.made_of}, split {attacks} ways")


def opposing_pool(other: RuleContext[Sheet], terms: Terms) -> ExplainedPool[RagePool] | None:
    """Build the pool that resists a roll. An extra has just one, and other systems have none."""
    if isinstance(other.sheet, Garou5):
        return action_pool(cast(RuleContext[Garou5], other), terms)
    size = other.sheet.figure(ATTACK_FIGURE) if terms.traits else terms.number
    return plain_action(other, size) if size else None


def resist(other: RuleContext[Sheet], pool: ExplainedPool[RagePool], needs: int | None) -> int:
    """Roll a resistance, and give the successes that count. Only its owner sees the dice."""
    with other.only_for(Audience.OWNER):
        thrown = throw(other, "resist", "Resists", pool, needs)
    successes = thrown.successes if thrown.wins else 0
    other.announce("Resistance", count(successes, "success", "successes"))
    return successes

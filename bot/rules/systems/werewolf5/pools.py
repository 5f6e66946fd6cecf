"""This module covers building a pool from the sheet, and throwing it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.rules.base.model import Frozen
from bot.rules.base.text import count
from bot.rules.common.named_pools import Terms
from bot.rules.common.pools import ExplainedPool, made_of, plain_dice
from bot.rules.dice.dice import Die, Face
from bot.rules.dice.pool import MOST_DICE
from bot.rules.dice.roller import Roll
from bot.rules.engine.context import RuleContext
from bot.rules.sheets.effects import Part, total_of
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
        *sheet.changes_to("dice", traits),
        *more,
    ]
    if rage is None:
        rage = 0 if traits == ("willpower",) else sheet.rage
    return _pool_of(parts, rage, harm=harm)


def plain_pool(
    sheet: Sheet, size: int, rage: int = 0, *, harm: bool = False
) -> ExplainedPool[RagePool]:
    return _pool_of(plain_dice(sheet, size), rage, harm=harm)


def _pool_of(parts: Sequence[Part], rage: int, *, harm: bool) -> ExplainedPool[RagePool]:
    size = max(1, min(MOST_DICE, total_of(parts)))
    return ExplainedPool(RagePool(size, min(rage, size), harm), made_of(parts))


def difficulty_of(sheet: Sheet, terms: Terms, stated: int) -> int:
    traits = sheet.rolled_as(terms.traits) if isinstance(sheet, Garou5) else terms.traits
    return max(1, stated + sheet.bonus_to("difficulty", traits))


def roll_dice(
    ctx: RuleContext[Sheet],
    id: str,
    title: str,
    die: Die[Result],
    explained: ExplainedPool[RagePool],
    results: Results,
) -> Roll[Result, Result]:
    parts = f" ({explained.made_of})" if explained.made_of else ""
    needs = f", difficulty {results.difficulty}" if results.difficulty else ""
    working = f"· {count(explained.pool.size, 'die', 'dice')}{parts}{needs}"
    return ctx.roll(id, title, die, lambda result: result, results, lambda _: working)


def throw(
    ctx: RuleContext[Sheet],
    id: str,
    title: str,
    explained: ExplainedPool[RagePool],
    difficulty: int | None = None,
    names: Mapping[str, str] | None = None,
) -> Throw:
    pool = explained.pool
    if difficulty:
        difficulty = ctx.adjustable(id, "difficulty", difficulty, 1, MOST_DIFFICULTY)
    results = Results(difficulty, pool.harm, names or {})
    roll = roll_dice(ctx, id, title, pool, explained, results)
    faces = () if roll.forced or ctx.dice_are_hidden else roll.faces
    return Throw(title=title, pool=pool, difficulty=difficulty, result=roll.outcome, faces=faces)


def plain_test(
    ctx: RuleContext[Garou5],
    id: str,
    title: str,
    dice: int,
    difficulty: int,
    names: Mapping[str, str] | None = None,
) -> bool:
    """Roll a test of Willpower, Harano or Hauglosk, which has no Rage dice and no reroll."""
    return throw(ctx, id, title, ExplainedPool(RagePool(max(1, dice))), difficulty, names).wins


def shared_between(explained: ExplainedPool[RagePool], attacks: int) -> ExplainedPool[RagePool]:
    if attacks == 1:
        return explained
    size = max(1, explained.pool.size // attacks)
    pool = replace(explained.pool, size=size, rage=min(size, explained.pool.rage))
    return ExplainedPool(pool, f"{explained.made_of}, split {attacks} ways")

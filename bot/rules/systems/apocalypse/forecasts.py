"""`/odds` gives the chances of the Apocalypse's rolls."""

from fractions import Fraction
from functools import cache
from typing import Any, cast

from bot.rules.base.errors import Refusal
from bot.rules.base.fields import Values, character_field, flag_field, number_field, text_field
from bot.rules.base.model import Frozen
from bot.rules.common.belongings import held_in
from bot.rules.common.commands import Position
from bot.rules.common.named_pools import Terms, suggest_pool, terms_in
from bot.rules.common.pools import (
    ExplainedPool,
    PoolQuery,
    action_dice,
    pool_chart,
    successes_chart,
)
from bot.rules.common.powers.difficulty import difficulty_for_odds
from bot.rules.common.powers.using import rolled_power
from bot.rules.dice.odds import chances_of, explore
from bot.rules.dice.pool import MAX_POOL, SUCCESSES, D10Pool, explain
from bot.rules.dice.roller import Check, Dice
from bot.rules.engine.context import RuleContext
from bot.rules.engine.forecast import Case, Chart, Forecast, NoOptions, attack_chart
from bot.rules.systems.apocalypse.attacking import blow_of
from bot.rules.systems.apocalypse.blows import burns, soak_dice
from bot.rules.systems.apocalypse.card_play import roll_against_card
from bot.rules.systems.apocalypse.cards.content import CARDS
from bot.rules.systems.apocalypse.commands import Control, Dodge, Rage
from bot.rules.systems.apocalypse.manoeuvres import openings
from bot.rules.systems.apocalypse.offence import DODGING, dodge_pool
from bot.rules.systems.apocalypse.powers import SCALE, terms_for
from bot.rules.systems.apocalypse.rolls import build, damage_pool
from bot.rules.systems.apocalypse.sheet import Apocalypse
from bot.rules.systems.apocalypse.weapons import NO_DAMAGE, ready_for, suggest_weapons, weapon_for


class CardQuery(Frozen):
    card: str | None = text_field("A card to weigh against a dodge", default=None)
    target: str | None = character_field("The opponent, if it has a sheet")
    size: int | None = number_field("Dice in the dodge", 1, MAX_POOL, default=None)
    difficulty: int | None = number_field("The pool's difficulty", 2, 10, default=None)
    willpower: bool = flag_field("With 1 Willpower spent for a success")


def card_against_dodge(case: Case, query: CardQuery) -> list[Chart]:
    who = case.opponent or case.character
    if not (card := case.referee.library.find(CARDS, query.card or "")):
        raise Refusal("Name the card to weigh in the card option. /gm cards list has them all.")
    if not card.dodgeable:
        return [Chart(f"{card.name} cannot be dodged", [("Lands", [Fraction(1)])])]

    def dodges(dice: Dice) -> bool:
        ctx = cast(RuleContext[Apocalypse], case.referee.context_for(who, dice))
        if query.size:
            pool = action_dice(ctx.now, query.size, query.difficulty or DODGING, query.willpower)
            return roll_against_card(ctx, card, pool)
        if not isinstance(who.sheet, Apocalypse):
            raise Refusal(f"{who.name} has no dodge pool on the sheet. Give its dice as size.")
        dodge = Dodge(difficulty=query.difficulty, willpower=query.willpower)
        return roll_against_card(ctx, card, *dodge_pool(ctx, dodge))

    chances = explore(dodges)
    dodger = f"a dodge of {query.size} dice" if query.size else f"{who.name}'s dodge"
    rows = [("Lands", [chances[False]]), ("Dodged", [chances[True]])]
    return [Chart(f"{card.name} against {dodger}", rows)]


class PowerQuery(Frozen):
    power: str | None = text_field("One of your powers", default=None)
    target: str | None = character_field("The opponent, if it has a sheet")
    difficulty: int | None = number_field("The pool's difficulty", 2, 10, default=None)
    specialty: bool = flag_field("Your specialty applies to 10s")
    willpower: bool = flag_field("With 1 Willpower spent for a success")


class AttackQuery(Frozen):
    weapon: str | None = text_field("What you strike with", default=None)
    target: str | None = character_field("The opponent, if it has a sheet")
    difficulty: int | None = number_field("The pool's difficulty", 2, 10, default=None)
    modifier: int = number_field("The GM's modifier or bonus", -30, 30, default=0)
    specialty: bool = flag_field("Your specialty applies to 10s")
    willpower: bool = flag_field("With 1 Willpower spent for a success")


def _explained(
    case: Case, terms: Terms, difficulty: int, query: PoolQuery | PowerQuery | AttackQuery
) -> ExplainedPool[D10Pool]:
    sheet = case.sheet(Apocalypse)
    flags = {"specialty": query.specialty, "willpower": query.willpower}
    return build(case.referee.now, sheet, terms, difficulty, **flags)


def _chart(title: str, explained: ExplainedPool[D10Pool]) -> list[Chart]:
    return [successes_chart(title, explained.pool, explain(*explained).removeprefix("· "))]


def any_pool(case: Case, query: PoolQuery) -> list[Chart]:
    terms = terms_in(query.size, case.character.sheet) if query.size else Terms()
    if not terms.traits:  # A number is the whole pool, whoever asks.
        return pool_chart(case, query)
    title = " + ".join(map(case.sheet(Apocalypse).label, terms.traits))
    return _chart(title, _explained(case, terms, query.difficulty, query))


def a_power(case: Case, query: PowerQuery) -> list[Chart]:
    sheet = case.sheet(Apocalypse)
    power = rolled_power(sheet, query.power)
    difficulty = query.difficulty or difficulty_for_odds(case, power, SCALE)
    (chart,) = _chart(power.name, _explained(case, terms_for(power, sheet), difficulty, query))
    resisted = [f"That is before the target resists with {power.resist}."] if power.resist else []
    return [chart._replace(notes=[*chart.notes, *resisted])]


def _chances(pool: D10Pool) -> dict[int, Fraction]:
    return chances_of(Check("", pool, lambda n: max(0, n), SUCCESSES))


def an_attack(case: Case, query: AttackQuery) -> list[Chart]:
    sheet, now = case.sheet(Apocalypse), case.referee.now
    weapon = weapon_for(sheet, ready_for(case.character, sheet), query.weapon).under(now.house)
    target = case.opposing_sheet
    terms = Terms((weapon.attribute, weapon.ability), query.modifier, weapon.kinds)
    guard = sum(part.dice for part in openings(target, weapon, Position.FRONT))
    explained = _explained(case, terms, (query.difficulty or weapon.difficulty) + guard, query)
    blow, hits = blow_of(sheet, weapon, 1).empowered_by(sheet), _chances(explained.pool)
    soaks = _chances(damage_pool(now, soak_dice(target, blow)).pool)
    least = 1 if burns(target, blow) else 0

    @cache
    def through(damage: int) -> Fraction:
        return sum((max(least, damage - soak) * c for soak, c in soaks.items()), Fraction())

    expected = Fraction()
    for successes, chance in hits.items():
        if successes and weapon.move not in NO_DAMAGE:
            damage = _chances(damage_pool(now, blow.replace(successes=successes).dice).pool)
            times = 2 if blow.doubled else 1
            expected += chance * sum(through(levels * times) * c for levels, c in damage.items())
    counted = (
        "It counts their soak, but no defence." if target else "That is before any defence or soak."
    )
    working = explain(*explained).removeprefix("· ")
    return [attack_chart(weapon.name, 1 - hits[0], expected, counted, working)]


def _every_card(ctx: RuleContext[Apocalypse], typed: str) -> Values:
    return {card.name: card.name for card in ctx.library.all(CARDS).values()}


FORECASTS: tuple[Forecast[Any], ...] = (
    Forecast("rage", "Rage roll", Rage, lambda case, rage: [case.chart(rage)]),
    Forecast("control", "Roll to leave frenzy", NoOptions, lambda case, _: [case.chart(Control())]),
    Forecast("pool", "Any d10 pool", PoolQuery, any_pool, {"size": suggest_pool}),
    Forecast("power", "A power", PowerQuery, a_power, {"power": held_in("powers")}),
    Forecast(
        "attack",
        "An attack",
        AttackQuery,
        an_attack,
        {"weapon": suggest_weapons},
        opponent_is_optional=True,
    ),
    Forecast(
        "card", "A card against a dodge", CardQuery, card_against_dodge, {"card": _every_card}
    ),
)

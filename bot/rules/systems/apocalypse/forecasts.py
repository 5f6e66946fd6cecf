"""Tabletop Werewolf's odds."""

from fractions import Fraction

from bot.rules.commands import Control, Dodge, Rage
from bot.rules.odds import Case, Chart, Forecast, explore
from bot.rules.pool import D10Pool
from bot.rules.refusal import Refusal
from bot.rules.roller import Dice
from bot.rules.systems.apocalypse.cards import roll_against_card
from bot.rules.systems.apocalypse.offence import dodge_pool
from bot.rules.systems.apocalypse.sheet import Apocalypse
from bot.rules.systems.apocalypse.system import system
from bot.rules.turn import Scene, Turn
from bot.rules.words import fold


def rage_roll(case: Case) -> list[Chart]:
    query = case.query
    return [case.chart(Rage(trigger=query.trigger, also=query.also, modifier=query.modifier))]


def card_against_dodge(case: Case) -> list[Chart]:
    query, who = case.query, case.opponent or case.character
    if not (card := case.now.cards.get(fold(query.card or ""))):
        raise Refusal("Name the card to weigh in the card option. /gm cards list has them all.")
    if not card.dodgeable:
        return [Chart(f"{card.name} cannot be dodged", [("Lands", [Fraction(1)])])]

    def dodges(dice: Dice) -> bool:
        scene = Scene({who.id: who}, case.now, dice)
        turn: Turn[Apocalypse] = Turn(scene, who.id)
        if query.size:
            pool = D10Pool(query.size, query.difficulty, willpower=query.willpower)
            return roll_against_card(turn, card, pool)
        if not isinstance(who.sheet, Apocalypse):
            raise Refusal(f"{who.name} has no dodge pool on the sheet. Give its dice as size.")
        dodge = Dodge(difficulty=query.difficulty, willpower=query.willpower)
        return roll_against_card(turn, card, *dodge_pool(turn, dodge))

    chances = explore(dodges)
    dodger = f"a dodge of {query.size} dice" if query.size else f"{who.name}'s dodge"
    rows = [("Lands", [chances[False]]), ("Dodged", [chances[True]])]
    return [Chart(f"{card.name} against {dodger}", rows)]


system.forecasts |= {
    "rage": Forecast("Rage roll", rage_roll, ("trigger", "also", "modifier")),
    "control": Forecast("Roll to leave frenzy", lambda case: [case.chart(Control())]),
    "card": Forecast(
        "A card against a dodge",
        card_against_dodge,
        ("card", "target", "size", "difficulty", "willpower"),
    ),
}

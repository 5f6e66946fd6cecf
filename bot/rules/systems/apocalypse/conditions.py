"""A lost turn, a stunning blow and a frenzy each forbid a fighter some deeds."""

from bot.rules.base.action import Button, Deed
from bot.rules.base.spans import Span
from bot.rules.sheets.conditions import Condition
from bot.rules.sheets.effects import Timer
from bot.rules.systems.apocalypse.commands import BurnRage
from bot.rules.systems.garou.nature import FrenzyKind

TURN_LOST = Timer("turn_lost", "Loses the turn", "Can act again.")
STUNNED = Timer("stunned", "Stunned", "No longer stunned.", Span.SCENE)
SHAKE_IT_OFF = Button(label="Shake it off", action=BurnRage(use="stun"))

CONDITIONS = (
    Condition("turn_lost", "losing this turn", [Deed.TURN], holds=lambda s: s.now_under(TURN_LOST)),
    Condition(
        "stunned",
        "stunned",
        [Deed.TURN],
        holds=lambda sheet: sheet.now_under(STUNNED),
        remedy=SHAKE_IT_OFF,
    ),
    Condition(
        "fox",
        "fleeing in a Fox frenzy",
        [Deed.ATTACK],
        lasts=Span.SCENE,
        holds=lambda sheet: sheet.frenzy and sheet.frenzy.kind is FrenzyKind.FOX,
        advice="/control rolls to come out of it.",
    ),
    Condition(
        "frenzy",
        "in frenzy: no Gifts, fetishes or stepping sideways",
        [Deed.POWER],
        lasts=Span.SCENE,
        holds=lambda sheet: sheet.frenzy,
        advice="/control rolls to come out.",
    ),
)

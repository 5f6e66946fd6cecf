"""Heroes & Other Worlds' entry in the registry, and its rules in brief."""

from bot.rules.commands import Berserk, BurnRage, Frenzy, PlayCard, Rage, Willpower
from bot.rules.house import HouseRule
from bot.rules.system import System
from bot.rules.systems.heroes.sheet import Hero

RULE = HouseRule(
    "berserk", "Heroes & Other Worlds: which berserk rule", ("basic", "advanced", "iq")
)

TOPICS = {
    "Berserk": (
        "This table plays the {berserk} rule. Under all three, a berserker makes two attacks a "
        "turn, on one foe or two beside each other, and has no defense and no AR. Basic: it lasts "
        "until your next turn. Advanced: focus for a turn first, with +1 damage if anyone attacks "
        "you meanwhile. The iq rule is advanced with 3d6 over IQ in place of the focus."
    ),
    "Advanced berserk": (
        "It lasts 1d6+1 turns, at half move, and cannot be called off. Each turn costs 1 EN, or "
        "1 ST when EN is gone. With no foes left you turn on your friends, closest first. "
        "Afterwards you collapse for 1d6 turns and can do nothing at all."
    ),
    "Attacks": (
        "3d6 at or under DX hits. AR comes off the damage, which takes EN and then ST; ST 0 is "
        "knocked out. A target who can defend may dodge a hit with 3d6 at or under DX."
    ),
}

system = System(
    Hero,
    "Heroes & Other Worlds",
    first_roll=Berserk(),
    asks=("st", "dx", "iq", "en"),
    may_ask=("ar", "move", "damage"),
    instead={
        **dict.fromkeys((Rage, Frenzy, BurnRage), "/berserk"),
        PlayCard: "/attack",
        Willpower: "/control",
    },
    house_rules=(RULE,),
    topics=TOPICS,
)

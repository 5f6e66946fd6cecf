"""Dragon Warriors' entry in the registry, and its rules in brief."""

from bot.rules.commands import Berserk, BurnRage, Dodge, Frenzy, PlayCard, Rage, Willpower
from bot.rules.system import System
from bot.rules.systems.dragonwarriors.sheet import Barbarian

TOPICS = {
    "Berserker rage": (
        "Summon it with d20 at or over Intelligence, once a round, and again on each wound with "
        "the damage added. You then attack the nearest enemy, or the nearest friend if none is "
        "left. Snap out at the start of a round with d20 at or under Intelligence; with no one "
        "left to fight, you must try."
    ),
    "Trading DEFENCE": (
        "In the rage, trade moves DEFENCE to ATTACK point for point, up to your Rank. It can rise "
        "once a round and never falls. With that used up, aggressive buys more ATTACK at 3 "
        "DEFENCE each, for one round. The point-for-point bonus also adds to MAGICAL DEFENCE "
        "against mind control and to Rank for morale and fright."
    ),
    "Terror": (
        "An opponent flees on 10% for each point by which your berserk ATTACK bonus passes their "
        "Rank. A ranked profession counts its Rank twice."
    ),
    "Fighting on": (
        "A berserker does 1 more damage, and stays up until HP reach minus the berserk ATTACK "
        "bonus. At −3 HP or less, falling or snapping out is death, so get healed first."
    ),
}

system = System(
    Barbarian,
    "Dragon Warriors",
    first_roll=Berserk(),
    asks=("rank", "intelligence", "attack", "defence", "hp"),
    may_ask=("magical_defence", "weapon", "armour"),
    instead={
        **dict.fromkeys((Rage, Frenzy), "/berserk"),
        BurnRage: "/berserk with trade",
        PlayCard: "/attack",
        Willpower: "/control",
        Dodge: "/attack: it already counts the DEFENCE of its target",
    },
    topics=TOPICS,
)

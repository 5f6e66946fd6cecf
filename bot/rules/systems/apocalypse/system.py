"""Tabletop Werewolf's entry in the registry, and its rules in brief."""

from bot.rules.commands import Berserk, Rage, Terror
from bot.rules.garou.pools import STATES
from bot.rules.pool import SPECIALTY
from bot.rules.system import System
from bot.rules.systems.apocalypse.sheet import Apocalypse

TOPICS = {
    "Dice pools": (
        "Each d10 at or over the difficulty succeeds, and each 1 cancels a success. A 1 with no "
        "successful die is a botch. 1 Willpower buys a success that nothing cancels. With a "
        "specialty, this table's rule for 10s is: {specialty}. Wounds and cards take dice off."
    ),
    "Frenzy": (
        "Roll the higher of permanent and current Rage, at 8 under a new moon down to 4 under a "
        "full one: 1 less under your auspice or in Crinos, 1 more at Rank 3 and 2 more from Rank "
        "4. Four successes is a frenzy (five at Rank 5, six at Rank 6), which 1 Willpower halts "
        "at the cost of the turn. Six is the Thrall of the Wyrm, which it cannot. /control rolls "
        "Willpower against your own Rage to come out."
    ),
    "Attacks": (
        "Dexterity and ability to hit; the dodge cancels successes; Strength, the weapon and each "
        "success past the first make the damage pool; Stamina soaks. All are at 6, and buttons "
        "lead from each to the next. Silver is soaked only in a Homid's or Lupus's breed form."
    ),
    "Combat cards": (
        "Know one card for each dot of Brawl, Melee or Kailindo. Playing one burns its Rage less "
        "your dots, at least 1, and is your only offensive action that round. Its damage needs no "
        "roll and cannot be soaked, but a dodge with successes equal to its Rage avoids it. A "
        "card over your auspice's base Rage works once a combat, and none works in frenzy."
    ),
}

system = System(
    Apocalypse,
    "Werewolf: the Apocalypse",
    first_roll=Rage(),
    asks=("auspice", "breed"),
    may_ask=(
        *("tribe", "rank", "rage", "gnosis", "willpower", "brawl", "melee", "kailindo"),
        *("strength", "dexterity", "stamina", "wits", "dodge", "primal_urge"),
    ),
    instead={Berserk: "/frenzy", Terror: "/pool"},
    house_rules=(SPECIALTY,),
    topics=TOPICS,
    states=dict(STATES),
)

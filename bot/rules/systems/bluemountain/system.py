"""Blue Mountain's entry in the registry, and its rules in brief."""

from bot.rules.commands import Berserk, Dodge, Gnosis, PlayCard, Rage, Willpower
from bot.rules.system import System
from bot.rules.systems.bluemountain.levels import OPEN_ENDED
from bot.rules.systems.bluemountain.sheet import BlueMountain

TOPICS = {
    "Rage roll": (
        "Roll d100, add your bonus, and take off 25 under the moon, 50 under a full one and 10 for "
        "a first wound from silver. From 111 you are in control, and from 176 you also regain a "
        "point. 91 to 110 means checking again next round; 76 to 90, checking again at −10. "
        "75 or less is a frenzy. Open-ended dice are {open_ended} here."
    ),
    "Frenzy": (
        "Choose Berserk or Fox, once; after a Blunder (−25 or less) the GM chooses. Berserk goes "
        "for enemies, then bystanders, then friends, or for whoever is closest after a total of 5 "
        "or less. It ends with /control goal:end. Fox runs for 3d6 rounds, 6d6 after an Absolute "
        "Failure, and at least 5d6 minutes after a Blunder."
    ),
    "Control roll": (
        "d100 + (WP − 15) × 3 + Primal Urge rank × 5, to stop an act that you would regret. "
        "Success costs you the action. Near Success strikes at −50 for half damage, and Partial "
        "Success at −25 for three quarters. Absolute Success needs no more rolls until things "
        "change. Absolute Failure puts −10 on the next roll within the hour, and a Blunder −25."
    ),
    "Rage points": (
        "After a Rage roll, 1 point buys an extra action (one a round), 1d6 rounds free of wound "
        "penalties, or 1d6 rounds awake at 0 HP. A change of form needs no earlier roll. The moon "
        "gives back 1 a night, 3 when full, and all under your auspice; a blunder, humiliation, "
        "confrontation or the second round of a combat gives 1. Regaining Rage means a Rage roll."
    ),
}

system = System(
    BlueMountain,
    "Blue Mountain",
    first_roll=Rage(),
    asks=("auspice", "willpower", "primal_urge"),
    may_ask=("breed", "rage_max", "rage_bonus", "tmr", "hp"),
    instead={
        Berserk: "/rage, and choose Berserk if it ends in frenzy",
        PlayCard: "/attack or /burnrage",
        Gnosis: "/burnrage use:spirit",
        Willpower: "/control",
        Dodge: "/roll d%",
    },
    house_rules=(OPEN_ENDED,),
    topics=TOPICS,
)

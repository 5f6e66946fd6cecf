"""Blue Mountain declares its commands, rules and help topics to the engine here."""

from bot.rules.common.arrival import Arrive
from bot.rules.common.commands import Heal
from bot.rules.common.extras import ExtraAttack
from bot.rules.common.powers.using import power_moves
from bot.rules.common.tested_powers import POWERS_TOPIC, UsePower, power_commands
from bot.rules.engine.situation import Round, TimePasses
from bot.rules.engine.system import Command, ForExtras, Move, Rule, System
from bot.rules.systems.bluemountain import commands, control, frenzy, rage, skills, spending
from bot.rules.systems.bluemountain.dialect import DIALECT
from bot.rules.systems.bluemountain.forecasts import FORECASTS
from bot.rules.systems.bluemountain.levels import OPEN_ENDED
from bot.rules.systems.bluemountain.sheet import BlueMountain
from bot.rules.systems.garou.commands import FrenzyOfAKind
from bot.rules.systems.garou.nature import FRENZY_ORDERS, Form

TOPICS = {
    "Rage roll": (
        "Roll d100, add your bonus, and take off 25 under the moon, 50 under a full one and 10 for "
        "a first wound from silver. From 111 you are in control, and from 176 you also regain a "
        "point. 91 to 110 means checking again next round; 76 to 90, checking again at −10. "
        "75 or less is a frenzy. Open-ended dice are {open_ended} here."
    ),
    "Frenzy": (
        "Choose Berserk or Fox, once; after a Blunder (−25 or less) the GM chooses. Berserk goes "
        "for enemies, then bystanders, then friends and packmates, or for whoever is closest "
        "after a total of 5 or less. It ends with /control goal:end. Fox runs for 3d6 rounds, 6d6 "
        "after an Absolute Failure, and after a Blunder keeps fleeing for at least 5d6 minutes, "
        "until a GM ends it."
    ),
    "Forms": (
        "/shift changes form for 1 Rage, with a Rage roll: Homid, Glabro, Crinos, Hispo or Lupus. "
        "A frenzy forces Crinos unless the form suits it: Glabro for Berserk, Lupus for a Fox "
        "frenzy's flight, and Hispo for either."
    ),
    "Wounds": (
        "A combat's first wound means a Rage roll. At 0 HP you are unconscious: Remain active "
        "keeps you up for 1d6 rounds at −50, for 1 Rage. Ignoring wounds lasts 1d6 rounds. A blow "
        "waits until you Apply it, take less after armour, or say that it did no damage."
    ),
    "Control roll": (
        "d100 + (WP − 15) × 3 + Primal Urge rank × 5, to stop an act that you would regret. "
        "Success costs you the action. Near Success strikes at −50 for half damage, and Partial "
        "Success at −25 for three quarters. Absolute Success is a free pass: no more rolls until "
        "things change. Absolute Failure puts −10 on the next roll within the hour, and a Blunder "
        "−25. A roll that you type counts for your next blow at a friend or bystander that round, "
        "which is then pulled or not held back."
    ),
    "Rage points": (
        "After a Rage roll, 1 point spent buys an extra action (one a round), 1d6 rounds free of "
        "wound penalties, or 1d6 rounds awake at 0 HP. A change of form needs no earlier roll. "
        "The moon gives back 1 a night, 3 when full, and all under your auspice; a blunder, "
        "humiliation, confrontation or the second round of a combat gives 1. Regaining Rage means "
        "a Rage roll."
    ),
    "Skill roll": (
        "/roll stealth is d100 plus that skill, on the Levels of Success. Remaining active takes "
        "off 50. While Rage × 4 is over WP, a social roll is at −10: the working says whether it "
        "was taken as one, and you can end the roll with “social” or “not social”."
    ),
    "Powers": POWERS_TOPIC,
}

MOVES = (
    Move("Attack", commands.Attack(), aimed=True),
    Move("Rage roll", commands.Rage()),
    *(Move(f"Shift to {form.label}", commands.Shift(form=form)) for form in Form),
    *(Move(label, commands.BurnRage(use=use)) for use, label in commands.RAGE_USES.items()),
    *(
        Move(f"Control roll: {label.lower()}", commands.Control(goal=goal))
        for goal, label in commands.GOALS.items()
    ),
)

SYSTEM = System[BlueMountain](
    sheet=BlueMountain,
    title="Blue Mountain",
    commands=(
        Command(commands.Rage, rage.rage, "Regain what a trigger gives, then roll"),
        Command(
            FrenzyOfAKind,
            rage.frenzy_command,
            "Make the re-check that is due, or choose Berserk or Fox",
        ),
        Command(commands.Control, control.control, "Hold back an action, or end a Berserk frenzy"),
        Command(commands.BurnRage, spending.burn_rage, "Spend Rage, after a Rage roll"),
        Command(commands.Shift, rage.shift, "Change form for Rage, and roll"),
        Command(commands.Wound, rage.wound, "Take damage; a combat's first wound means a roll"),
        Command(Heal, rage.heal, "Recover hit points"),
        Command(commands.Attack, control.attack, "Attack, with any Control roll that it takes"),
        *power_commands(skills.make_test, skills.pay),
    ),
    rules=(
        Rule(commands.SkillRoll, skills.skill_roll),
        Rule(frenzy.TakeForm, frenzy.take_form),
        Rule(ExtraAttack, control.extra_attack),
        Rule(Arrive, frenzy.arrive),
        Rule(Round, rage.next_round),
        Rule(TimePasses, frenzy.time_passes),
    ),
    settle=rage.settle,
    instead={
        "berserk": "/rage, and choose Berserk if it ends in frenzy",
        "card": "/attack or /burnrage",
        "gnosis": "/burnrage use:spirit",
        "willpower": "/control",
        "dodge": "/roll d%",
    },
    states=frenzy.STATES,
    forecasts=FORECASTS,
    for_extras=ForExtras("skill"),
    example_call="primal urge - 10",
    example_sheet="Name: Long Scar\nAuspice: Ahroun\nWillpower 20, Primal Urge 5",
    house_rules=(OPEN_ENDED,),
    asks=("auspice", "willpower", "primal_urge"),
    may_ask=("breed", "rage_max", "rage_bonus", "tmr", "hp"),
    read_roll=BlueMountain.read_test,
    moves=lambda ctx: (*MOVES, *power_moves(ctx.sheet, UsePower)),
    last_resort=rage.REMAIN_ACTIVE,
    orders=FRENZY_ORDERS,
    first_roll=commands.Rage(),
    dialect=DIALECT,
    topics=TOPICS,
    under_moon=rage.under_moon,
)

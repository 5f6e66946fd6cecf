"""The LARP declares its commands, rules and help topics to the engine here."""

from bot.rules.base.action import Button
from bot.rules.common.arrival import Arrive
from bot.rules.common.combat import Join
from bot.rules.common.commands import Heal, Wound
from bot.rules.common.extras import ExtraAttack
from bot.rules.common.pools import Pool
from bot.rules.common.powers.using import power_moves
from bot.rules.common.tested_powers import POWERS_TOPIC, power_commands
from bot.rules.engine.situation import Round, TimePasses
from bot.rules.engine.system import Command, ForExtras, Move, Rule, System
from bot.rules.systems.garou.nature import Form
from bot.rules.systems.garou.pools import GNOSIS_HELP
from bot.rules.systems.larp import (
    challenges,
    commands,
    frenzy,
    gnosis,
    rage,
    static_tests,
    willpower,
)
from bot.rules.systems.larp.dialect import DIALECT
from bot.rules.systems.larp.forecasts import FORECASTS
from bot.rules.systems.larp.sheet import TRAITS, Larp

TOPICS = {
    "Frenzy": (
        "A frenzy test is a throw of current Willpower against current Rage: a win holds, and so "
        "does a tie if Willpower is at least Rage. 1 Willpower buys a retest, or a round of "
        "control in frenzy. /control is the same test, to come out. With Rage but no Willpower "
        "there is no test: any provocation is a frenzy."
    ),
    "Rage": (
        "Rage spent buys an instant shift, a Gift, or extra actions up to half of permanent Rage a "
        "round, but never in a round with Gnosis. Entering combat, the night's first damage and "
        "stress give 1 each. The night's first moon gives 1 to 5 by phase, or all under your "
        "auspice. Each point puts you a Social Trait down with mortals, except to intimidate. A "
        "violent outburst burns Rage off, down to 1. With no Rage and no Willpower you lose the "
        "wolf."
    ),
    "Challenges": (
        "/challenge throws against another character, and each bids a Physical, Social or Mental "
        "Trait. The loser loses theirs. On a tie, whoever has more Traits wins; if those are equal "
        "too, both lose. The winner of a Physical challenge can deal 1 damage. A defender who "
        "loses can retest with an Ability. Traits come back with the session."
    ),
    "Forms": (
        "/shift is a change of form to Homid, Glabro, Crinos, Hispo or Lupus, for 1 Rage or a "
        "level of Primal Urge. Having lost the wolf, you keep your breed's form."
    ),
    "Gnosis": (
        "For stepping sideways through the Gauntlet, or waking a fetish, test current Gnosis "
        "against its rating or spend 1. Once you have tested, you cannot spend for it until the "
        "next round. Primal Urge gives a retest. If you accept a failed sidestep, make two Simple "
        "Tests: failing both leaves you stuck. Silver lowers Gnosis: 1 for up to five objects or a "
        "klaive, 2 for a grand klaive. Set it with /sheet set silver."
    ),
    "Willpower": (
        "1 Willpower buys a round of control in frenzy, a round ignoring wounds, a retest "
        "against mind control, a scene with a derangement suppressed, a try without the Ability, a "
        "meaningful death, or resistance to Taint. It refreshes each kind of Trait once a "
        "session, and fuels Gifts. At 0 you are suggestible, and play your Nature alone."
    ),
    "Tests and Abilities": (
        "/roll mental + lore vs 7 is a static test: a tie passes if your current Traits reach the "
        "difficulty, and failing loses the Trait that you bid. With no difficulty it is a Simple "
        "Test. A level of the Ability buys a retest, as it does with /challenge ability. Levels "
        "come back with the session."
    ),
    "Health": (
        "Damage fills a track of 8 health levels: 2 Healthy, 3 Bruised, 2 Wounded and then "
        "Incapacitated, when you cannot act. /sheet set health_levels changes its length."
    ),
    "Powers": POWERS_TOPIC,
}

MOVES = (
    *(
        Move(f"{each.label} challenge", commands.Challenge(traits=name), aimed=True)
        for name, each in TRAITS.items()
    ),
    *(Move(f"Shift to {form.label}", commands.Shift(form=form)) for form in Form),
    Move("Extra action", commands.BurnRage(use="action")),
    Move("Frenzy test", commands.Frenzy()),
    Move("Test to leave frenzy", commands.Control()),
    *(
        Move(commands.WILLPOWER_USES[use], commands.Willpower(use=use))
        for use in ("control", "wounds", *TRAITS)
    ),
    Move("Step sideways", commands.Gnosis(use="sidestep")),
)

SYSTEM = System[Larp](
    sheet=Larp,
    title="LARP Garou",
    short_title="LARP",
    also_called=("MET", "Mind's Eye", "Laws of the Wild"),
    commands=(
        Command(
            commands.Rage, rage.rage, "Gain Rage, or give no trigger to see Rage and the Curse"
        ),
        Command(commands.Frenzy, frenzy.frenzy, "Test Willpower against Rage"),
        Command(commands.Control, frenzy.control, "Test to leave frenzy"),
        Command(commands.BurnRage, rage.burn_rage, "Spend Rage, or burn it off"),
        Command(commands.Shift, rage.shift, "Change form for Rage or Primal Urge"),
        Command(Wound, rage.wound, "Take damage; the night's first gives Rage"),
        Command(Heal, rage.heal, "Recover health levels"),
        Command(commands.Gnosis, gnosis.gnosis, GNOSIS_HELP),
        Command(commands.Willpower, willpower.willpower, "Spend or regain Willpower"),
        Command(
            commands.Challenge,
            challenges.challenge,
            "Bid a Trait against another character",
            suggest={"ability": static_tests.suggest_abilities},
        ),
        *power_commands(static_tests.make_test, static_tests.pay, commands.Use),
        Command(Pool, willpower.pool),
    ),
    rules=(
        Rule(commands.StaticTest, static_tests.static_test),
        Rule(static_tests.RetestWithAbility, static_tests.retest),
        Rule(frenzy.Retest, frenzy.retest),
        Rule(gnosis.Retest, gnosis.retest),
        Rule(gnosis.AcceptFailure, gnosis.accept_failure),
        Rule(challenges.RetestChallenge, challenges.retest_challenge),
        Rule(challenges.DefenderRetest, challenges.defender_retest),
        Rule(challenges.Strike, challenges.strike),
        Rule(ExtraAttack, challenges.extra_attack),
        Rule(Arrive, frenzy.arrive),
        Rule(Join, rage.enter_combat),
        Rule(Round, frenzy.next_round),
        Rule(TimePasses, frenzy.time_passes),
    ),
    settle=frenzy.settle,
    instead={
        "berserk": "/frenzy",
        "card": "/burnrage",
        "attack": "/challenge",
        "dodge": "/challenge, in which both sides throw",
    },
    states=frenzy.STATES,
    forecasts=FORECASTS,
    for_extras=ForExtras("Physical Traits"),
    example_call="mental",
    example_sheet="Name: Moth\nHomid Galliard\nPhysical 7, Social 5, Mental 3\nRage 3",
    asks=("auspice", "breed"),
    may_ask=("tribe", "rage", "gnosis", "willpower", "primal_urge", "physical", "social", "mental"),
    read_roll=Larp.read_test,
    moves=lambda ctx: (*MOVES, *power_moves(ctx.sheet, commands.Use)),
    last_resort=Button(label="A meaningful death", action=commands.Willpower(use="death")),
    first_roll=commands.Frenzy(),
    dialect=DIALECT,
    topics=TOPICS,
    under_moon=rage.under_moon,
)

"""The LARP's entry in the registry, and its rules in brief."""

from bot.rules.commands import Attack, Berserk, Dodge, Frenzy, PlayCard
from bot.rules.garou.pools import STATES
from bot.rules.system import System
from bot.rules.systems.larp.sheet import Larp

TOPICS = {
    "Frenzy": (
        "A frenzy test is a throw of current Willpower against current Rage: a win holds, and so "
        "does a tie if Willpower is at least Rage. 1 Willpower buys a retest, or a round of "
        "control in frenzy. /control is the same test, to come out. With Rage but no Willpower "
        "there is no test: any provocation is a frenzy."
    ),
    "Rage": (
        "Rage buys an instant shift, a Gift, or extra actions up to half of permanent Rage a "
        "round, but never in a round with Gnosis. Entering combat, the night's first damage and "
        "stress give 1 each. The night's first moon gives 1 to 5 by phase, or all under your "
        "auspice. Each point is a Social Trait down with mortals, except to intimidate; a violent "
        "outburst burns it off, down to 1. With no Rage and no Willpower you lose the wolf."
    ),
    "Gnosis": (
        "To step sideways or wake a fetish, test current Gnosis against its rating or spend 1; "
        "after a test, spending waits a round. Primal Urge gives a retest. A failed sidestep "
        "takes two Simple Tests, and failing both leaves you stuck. Silver lowers Gnosis: 1 for "
        "up to five objects or a klaive, 2 for a grand klaive. Set it with /sheet set silver."
    ),
    "Willpower": (
        "1 Willpower buys a round of control in frenzy, a round free of wound penalties, a retest "
        "against mind control, a scene free of a derangement, a try without the Ability, a "
        "meaningful death, or resistance to Taint. It refreshes each kind of Trait once a "
        "session, and fuels Gifts. At 0 you are suggestible, and play your Nature alone."
    ),
}

system = System(
    Larp,
    "LARP Garou",
    first_roll=Frenzy(),
    asks=("auspice", "breed"),
    may_ask=("tribe", "rage", "gnosis", "willpower", "primal_urge"),
    instead={
        Berserk: "/frenzy",
        PlayCard: "/burnrage",
        Attack: "/wound for the damage, after the challenge at the table",
        Dodge: "/wound for any damage, after the challenge at the table",
    },
    topics=TOPICS,
    states=dict(STATES),
)

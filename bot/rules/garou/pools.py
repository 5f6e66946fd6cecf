"""The three pools of LARP and tabletop Werewolf, and the rules that both games give them."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, ClassVar

from pydantic import AfterValidator

from bot.rules.character import Button
from bot.rules.commands import BurnRage, Gnosis, Willpower
from bot.rules.garou.nature import TRIBES, Werewolf, base_willpower
from bot.rules.model import Rounds, Span, Suggested, figure, typed
from bot.rules.moon import Phase
from bot.rules.refusal import Refusal
from bot.rules.scale import Tone
from bot.rules.system import State, switch, timer
from bot.rules.turn import Turn
from bot.rules.words import NAME_LIMIT, count, holding, tidy

MOST_TRAITS = 30
GAUNTLET = {
    "Laboratory": 9,
    "Inner city": 8,
    "Street": 7,
    "Countryside": 6,
    "Wilderness": 5,
    "Active caern": 4,
    "Powerful caern": 3,
}
GNOSIS_USES = {
    "sidestep": "Step sideways",
    "fetish": "Wake a fetish or talen",
    "gift": "Fuel a Gift",
    "regain": "Regain Gnosis",
}
GNOSIS_SOURCES = {"meditation": "meditation", "rite": "a rite", "fetish": "a fetish or talen"}
GNOSIS_HELP = "Step sideways, wake a fetish, spend or regain Gnosis"
GNOSIS_OPTIONS = {
    "use": GNOSIS_USES,
    "source": GNOSIS_SOURCES,
    "difficulty": None,
    "spend": None,
    "amount": None,
}
Tribe = Annotated[str, AfterValidator(tidy), Suggested({tribe: tribe for tribe in TRIBES})]


class Garou(Werewolf):
    pools: ClassVar = {"rage": "Rage", "gnosis": "Gnosis", "willpower": "Willpower"}
    overflowing: ClassVar = ("rage",)

    tribe: Tribe = typed("Your tribe", NAME_LIMIT, default="")
    rage: int = figure("Rage", 0, MOST_TRAITS, (0, 15))
    rage_max: int = figure("Permanent Rage", 1, MOST_TRAITS, (1, 10))
    gnosis: int = figure("Gnosis", 0, MOST_TRAITS, (0, 10))
    gnosis_max: int = figure("Permanent Gnosis", 0, MOST_TRAITS, (1, 10))
    willpower: int = figure("Willpower", 0, MOST_TRAITS, (0, 10))
    willpower_max: int = figure("Permanent Willpower", 1, MOST_TRAITS, (1, 10))
    primal_urge: int = figure("Primal Urge", 0, 10, (0, 5), default=0)
    stuck: bool = False
    ignoring_wounds: Rounds = 0

    @classmethod
    def defaults(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        base = super().defaults(given)
        willpower = base_willpower(given.get("tribe", ""))
        return base | {"gnosis_max": base["breed"].base_gnosis, "willpower_max": willpower}

    @property
    def usable_gnosis(self) -> int:
        return self.gnosis

    @property
    def wolf_lost(self) -> bool:
        return self.rage == self.willpower == 0

    def states(self) -> list[str]:
        held = {
            "has lost the wolf": self.wolf_lost,
            "stuck in the Gauntlet": self.stuck,
            "ignoring wounds": self.ignoring_wounds,
        }
        return [self.form.label, *holding(held)]

    def details(self) -> list[str]:
        return [" · ".join(filter(None, (self.auspice.label, self.breed.label, self.tribe)))]


STATES: dict[str, State[Any]] = {
    "stuck": switch("Stuck in the Gauntlet", "stuck"),
    "ignoring_wounds": timer("Ignoring wounds", "ignoring_wounds"),
}


def spend_rage(turn: Turn[Garou], amount: int) -> None:
    if turn.used("gnosis"):
        raise Refusal(f"{turn.name} has used Gnosis this round, so no Rage until the next /round.")
    turn.spend("rage", amount)
    turn.mark("rage", Span.ROUND)


def use_gnosis(turn: Turn[Garou], needed: int = 1) -> None:
    if (have := turn.sheet.usable_gnosis) < needed:
        silver = " once silver is counted" if have < turn.sheet.gnosis else ""
        raise Refusal(f"That needs {needed} Gnosis, and {turn.name} has {have}{silver}.")
    if turn.used("rage"):
        raise Refusal(f"{turn.name} has spent Rage this round, so no Gnosis until the next /round.")
    turn.mark("gnosis", Span.ROUND)


def just_one(action: BurnRage | Gnosis | Willpower, pool: str) -> None:
    if action.amount not in (None, 1):
        raise Refusal(f"That always costs exactly 1 {pool}. Leave amount out.")


def extra_actions(turn: Turn[Garou], amount: int) -> None:
    allowed = turn.sheet.rage_max // 2
    if turn.times("extra actions") + amount > allowed:
        raise Refusal(
            f"Permanent Rage {turn.sheet.rage_max} allows {count(allowed, 'extra action')} a round,"
            f" and {turn.name} has taken {turn.times('extra actions')}."
        )
    spend_rage(turn, amount)
    turn.mark("extra actions", Span.ROUND, amount)
    turn.announce("Rage spent", f"{count(amount, 'extra action')} this round", Tone.GOOD)


def ignore_wounds(turn: Turn[Garou], title: str) -> None:
    turn.once("wounds", Span.ROUND, "Ignoring wounds is bought")
    turn.update(ignoring_wounds=max(1, turn.sheet.ignoring_wounds))
    turn.announce(title, "Ignores wound penalties this round", Tone.GOOD)


def moon_gift(sheet: Garou, moon: Phase, by_phase: Sequence[int]) -> int:
    return sheet.rage_max if sheet.auspice.moon is moon else by_phase[moon.step]


def describe_moon_gift(sheet: Garou, moon: Phase, by_phase: Sequence[int]) -> str:
    gift = "all spent Rage" if sheet.auspice.moon is moon else f"{by_phase[moon.step]} Rage"
    return f"The night's first sight of it gives back {gift}, never past permanent Rage."


def regain(turn: Turn[Garou], pool: str, amount: int | None, source: str | None) -> None:
    label = turn.sheet.pools[pool]
    if not (gained := turn.regain(pool, amount or 1)):
        raise Refusal(f"{turn.name}'s {label} is already full.")
    how = f" from {source}" if source else ""
    turn.announce(label, f"Regains {label}{how}", Tone.GOOD, working=f"+{gained}")


def difficulty_of(turn: Turn[Garou], action: Gnosis) -> int:
    """The difficulty typed, or a refusal that offers the usual ones."""
    if action.difficulty is not None:
        return action.difficulty
    if action.use == "sidestep":
        question = "How thick is the Gauntlet here?"
        ratings = {f"{place} {rating}": rating for place, rating in GAUNTLET.items()}
    else:
        question = "What is the fetish's Gnosis rating?"
        ratings = {str(rating): rating for rating in range(3, 10)}
    buttons = [Button(label=label, action=action.but(difficulty=n)) for label, n in ratings.items()]
    spend = Button(label="Spend 1 Gnosis instead", action=action.but(spend=True))
    raise Refusal(f"{question} Choose, or give difficulty.", [*buttons, spend])


def gnosis_without_a_test(turn: Turn[Garou], action: Gnosis) -> bool:
    """Carry out any use of Gnosis but a test. For a test, check that it can be made."""
    if action.use == "regain":
        regain(turn, "gnosis", action.amount, GNOSIS_SOURCES.get(action.source or ""))
        return True
    use_gnosis(turn, action.amount or 1)
    if action.use == "gift":
        turn.spend("gnosis", action.amount or 1)
        turn.announce("Gnosis spent", "Fuels a Gift", Tone.GOOD)
        return True
    just_one(action, "Gnosis")
    if action.use == "sidestep" and turn.sheet.stuck:
        raise Refusal(f"{turn.name} is stuck in the Gauntlet until a GM clears it with /gm state.")
    if action.spend:
        _force(turn, action.use)
    return action.spend


def _force(turn: Turn[Garou], use: str) -> None:
    if turn.used(f"tested {use}"):
        raise Refusal(f"{turn.name} tested for that this round. Spend after the next /round.")
    turn.spend("gnosis", 1)
    result = "Steps sideways" if use == "sidestep" else "The fetish wakes"
    turn.announce("Gnosis spent", result, Tone.GOOD)


def get_stuck(turn: Turn[Garou]) -> None:
    turn.update(stuck=True)
    turn.announce("The Gauntlet", "Stuck", Tone.BAD)
    turn.say("Caught between the worlds, until a GM clears it with /gm state.")


def check_can_shift(turn: Turn[Garou]) -> None:
    if turn.sheet.wolf_lost:
        raise Refusal(f"{turn.name} has lost the wolf. Regain some Rage or Willpower first.")


def keep_breed_form(turn: Turn[Garou]) -> None:
    """Losing the wolf."""
    if turn.sheet.wolf_lost and turn.sheet.form is not turn.sheet.breed.form:
        turn.update(form=turn.sheet.breed.form)
        turn.say(
            f"Loses the wolf: back in {turn.sheet.form.label} until Rage or Willpower returns."
        )

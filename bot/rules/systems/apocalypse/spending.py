"""Rage, Gnosis and Willpower at the tabletop, and changing form."""

from bot.rules.character import Button
from bot.rules.commands import BurnRage, Gnosis, Shift, Willpower
from bot.rules.garou import pools
from bot.rules.garou.nature import Form, Kind, new_form
from bot.rules.model import Span
from bot.rules.pool import BOTCH, D10Pool, explain, roll_pool
from bot.rules.refusal import Refusal
from bot.rules.scale import Tone, either
from bot.rules.system import ask
from bot.rules.systems.apocalypse import frenzy
from bot.rules.systems.apocalypse.health import mend
from bot.rules.systems.apocalypse.rolls import action_pool, check_can_act
from bot.rules.systems.apocalypse.sheet import Apocalypse, Harm, InFrenzy
from bot.rules.systems.apocalypse.system import system
from bot.rules.turn import Turn

RAGE_USES = {
    "action": "Extra action",
    "wounds": "Ignore wound penalties",
    "gift": "Fuel a Gift",
    "active": "Remain active",
}
WILLPOWER_USES = {
    "control": "Halt a frenzy",
    "wounds": "Ignore wound penalties",
    "gift": "Fuel a Gift",
    "regain": "Regain Willpower",
}
PAYMENTS = {"rage": "1 Rage", "roll": "A Stamina and Primal Urge roll"}


@system.on(BurnRage, "Spend Rage", use=RAGE_USES, amount=None)
def burn_rage(turn: Turn[Apocalypse], action: BurnRage) -> None:
    if not action.use:
        raise ask(f"What does {turn.name} spend Rage on?", action, "use", RAGE_USES)
    if action.use == "active":
        _remain_active(turn)
        return
    check_can_act(turn)
    if action.use == "action":
        pools.extra_actions(turn, action.amount or 1)
    elif action.use == "gift":
        pools.spend_rage(turn, action.amount or 1)
        turn.announce("Rage spent", "Fuels a Gift", Tone.GOOD)
    else:
        pools.just_one(action, "Rage")
        pools.spend_rage(turn, 1)
        pools.ignore_wounds(turn, "Rage spent")


def _remain_active(turn: Turn[Apocalypse]) -> None:
    if turn.sheet.standing:
        raise Refusal(f"Remaining active is for the Incapacitated, and {turn.name} is not.")
    turn.once("active", Span.SCENE, "Rage can pull a Garou back")
    turn.withdraw("active")
    successes = roll_pool(turn, "Remaining active", D10Pool(turn.sheet.rage_max, 8), "Rage")
    if successes > 0:
        mend(turn, successes, list(Harm))
        turn.say("Each success heals a level, and the Beast takes over.")
        frenzy.succumb(turn, InFrenzy(kind=Kind.BERSERK))


@system.on(Gnosis, pools.GNOSIS_HELP, **pools.GNOSIS_OPTIONS)
def gnosis(turn: Turn[Apocalypse], action: Gnosis) -> None:
    if pools.gnosis_without_a_test(turn, action):
        return
    if (difficulty := pools.difficulty_of(turn, action)) not in range(2, 11):
        raise Refusal("A d10 roll's difficulty runs from 2 to 10.")
    sidestep = action.use == "sidestep"
    turn.mark(f"tested {action.use}", Span.ROUND)
    title = "Stepping sideways" if sidestep else "Waking a fetish"
    successes = roll_pool(turn, title, D10Pool(turn.sheet.gnosis_max, difficulty), "Gnosis")
    if successes > 0:
        turn.say("Steps sideways." if sidestep else "The fetish wakes.")
    elif successes == BOTCH and sidestep:
        pools.get_stuck(turn)


@system.on(Willpower, "Spend or regain Willpower", use=WILLPOWER_USES, amount=None)
def willpower(turn: Turn[Apocalypse], action: Willpower) -> None:
    if action.use == "regain":
        pools.regain(turn, "willpower", action.amount, None)
    elif action.use == "gift":
        turn.spend("willpower", action.amount or 1)
        turn.announce("Willpower spent", "Fuels a Gift", Tone.GOOD)
    elif action.use == "control":
        pools.just_one(action, "Willpower")
        frenzy.halt(turn)
    else:
        pools.just_one(action, "Willpower")
        turn.spend("willpower", 1)
        pools.ignore_wounds(turn, "Willpower spent")


@system.on(Shift, "Change form for Rage or by a roll", form=Form.labels(), pay=PAYMENTS)
def shift(turn: Turn[Apocalypse], action: Shift) -> None:
    pools.check_can_shift(turn)
    form = new_form(turn, action.form)
    if form is turn.sheet.breed.form:
        paid = "Free: the breed form"
    elif action.pay == "roll":
        _roll_to_shift(turn, form)
        return
    elif not turn.sheet.rage or turn.used("gnosis"):
        roll = Button(label="Roll to shift", action=action.but(pay="roll"))
        raise Refusal(f"{turn.name} cannot spend Rage now, but can roll to shift.", [roll])
    else:
        pools.spend_rage(turn, 1)
        paid = PAYMENTS["rage"]
    turn.update(form=form)
    turn.announce("Change of form", form.label, working=paid)


def _roll_to_shift(turn: Turn[Apocalypse], form: Form) -> None:
    check_can_act(turn)
    sheet, order = turn.sheet, list(Form)
    needed = 1 + abs(order.index(form) - order.index(sheet.form))
    parts = [(sheet.stamina_now, "Stamina"), (sheet.primal_urge, "Primal Urge")]
    between = sheet.form in (Form.GLABRO, Form.HISPO)
    pool, made_of = action_pool(turn, parts, difficulty=7 if between else 6)
    working = f"{explain(pool, made_of)} · needs {needed} successes"
    scale = either(form.label, f"Stays in {sheet.form.label}")
    if turn.check("Change of form", pool, lambda n: n >= needed, scale, lambda _: working):
        turn.update(form=form)

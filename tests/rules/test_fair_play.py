"""In seeded random play, every price is true, and whoever is called can act."""

import random
import re
from collections import Counter
from contextlib import suppress
from copy import copy
from functools import cache
from typing import NamedTuple

import pytest

from bot.rules.base.action import Button, Consequence, Deed, Offensive
from bot.rules.base.errors import Question, Refusal
from bot.rules.base.spans import Span
from bot.rules.base.text import qualified
from bot.rules.catalog import RULEBOOK
from bot.rules.common.combat import Join
from bot.rules.common.powers.actions import Use
from bot.rules.common.states import SetState
from bot.rules.common.turns import ACTIONS, END_TURN, whose_turn
from bot.rules.dice.roller import Roller
from bot.rules.engine.context import Resolution, RuleContext
from bot.rules.engine.play import NO_DICE, Step
from bot.rules.engine.situation import Round, TimePasses
from bot.rules.engine.trials import try_out
from bot.rules.sheets.powers import Power
from tests.support.characters import OPTIONS
from tests.support.commands import Typed
from tests.support.game import Game, Told, step_for
from tests.support.random_play import TESTS, any_action, equipped, likely_command

POINTS = ("Rage", "Gnosis", "Willpower")
SIDES = {1: "party", 2: "foes", 3: "foes"}
TWO_EDGED = (
    Power(name="Hide", cost="1 willpower", effect="+2 soak, -1 dexterity"),
    Power(name="Haste", cost="1 willpower", effect="+1 dice", lasts="2 rounds"),
)
# The rule texts leave what these buy to the table, so nothing on a sheet shows it.
BOUGHT_AT_THE_TABLE = {
    *("gift", "ability", "death", "taint", "spirit", "burnoff", "sidestep", "fetish"),
    *("physical", "social", "mental"),
}
each_system = pytest.mark.parametrize("system", OPTIONS)


class Played(NamedTuple):
    was: Game
    now: Game
    step: Step
    label: str | None  # A typed command has none.
    result: Resolution

    @property
    def text(self):
        return f"{self.label or self.step.action!r}: {Told(self.result.events, self.now.cast).text}"


def fair(chance):
    return Roller(lambda sides: chance.randint(1, sides))


def looking_at(game, gm=False):
    referee = game.referee(gm)
    return Resolution(RULEBOOK, referee.now, referee.library, NO_DICE, dict(game.cast))


def presses(character):
    for prompt in character.prompts:
        for button in prompt.buttons:
            if not (button.closed or button.action.for_the_table):
                yield prompt, button


def moves(game, who):
    system = RULEBOOK.system_of(game.cast[who].sheet)
    return [*system.moves_of(RuleContext(looking_at(game), who))]


def cost_of(game, who, action, target=None):
    return try_out(looking_at(game), who, Button(label="", action=action, target=target))


def choose(chance, game):
    """Give some steps, the label that the first was chosen by, and whether a GM takes them."""
    actor = game.cast[chance.choice([1, 1, 1, 2, 3])]
    other, luck = chance.choice([id for id in game.cast if id != actor.id]), chance.random()
    if luck < 0.35 and (offered := [*presses(actor)]):
        prompt, button = chance.choice(offered)
        step = Step.pressing(actor.id, prompt, button)
        return [step], qualified(button.label, button.price), button.gm
    if luck < 0.55 and actor.fighting:
        move = chance.choice(moves(game, actor.id))
        target = other if move.aimed else None
        cost = cost_of(game, actor.id, move.action, target).cost
        price = " and ".join(f"{points} {name}" for name, points in cost.items())
        return [Step(who=actor.id, action=move.action, target=target)], f"Act ({price})", False
    if luck < 0.62:
        return [Step(who=id, action=Round()) for id in game.cast], None, True
    if luck < 0.66:
        span = chance.choice([Span.COMBAT, Span.SCENE])
        return [Step(who=id, action=TimePasses(span=span)) for id in game.cast], None, True
    if luck < 0.72 and (states := [*RULEBOOK.system_of(actor.sheet).every_state]):
        return [Step(who=actor.id, action=SetState(impose=chance.choice(states)))], None, True
    if luck < 0.76 and not game.combat:
        return [Step(who=id, action=Join(side=side)) for id, side in SIDES.items()], None, True
    action = Typed(*likely_command(chance, actor.sheet))
    if luck > 0.9:
        action = any_action(chance, actor.sheet)
    elif luck > 0.85:
        action = chance.choice(
            [Typed("willpower", {"use": use}) for use in ("retest", "control")]
            + [Typed("use", {"name": power.name}) for power in TWO_EDGED]
        )
    step = step_for(actor, action)
    if step.action.aims_with and not step.target:
        step = step.replace(target=chance.choice([None, other]))
    return [step], None, not isinstance(action, Typed)


def new_game(chance, system):
    game = Game(**{name: chance.choice(rule.values) for name, rule in RULEBOOK.house_rules.items()})
    players = [game.add(name) for name in (system, system, chance.choice([*OPTIONS, "extra"]))]
    sheet = equipped(system)
    if system not in TESTS:
        sheet = sheet.replace(powers=(*sheet.powers, *TWO_EDGED))
    game.cast[1] = game.cast[1].replace(sheet=sheet)
    game.fight(players[0], foes=players[1:], dice=fair(chance))
    return game


@cache
def random_play(system):
    chance, played = random.Random(f"fair {system}"), []
    for _ in range(60):
        game = new_game(chance, system)
        combat, last = game.combat, None
        for game.number in range(2, 40):
            after = copy(game)
            with suppress(Refusal):
                steps, label, gm = choose(chance, game)
                # Doing a thing twice is the likeliest way to waste it.
                if last and not last.answers and is_chosen(last.action) and chance.random() < 0.15:
                    steps, label, gm = [last], None, False
                action = steps[0].action
                if isinstance(action, Join):
                    after.combat = combat
                result = after.referee(gm).play(game.cast, steps, fair(chance))
                after.cast = result.cast
                if action == TimePasses(span=Span.COMBAT):
                    after.combat = None
                played.append(Played(copy(game), after, steps[0], label, result))
                game.cast, game.combat, last = after.cast, after.combat, steps[0]
    return played


def spent(was, now):
    return {name: n for name, n in now.sheet.spent_since(was.sheet).items() if name in POINTS}


def price_on(label):
    return {name: int(n) for n, name in re.findall(rf"(\d+) ({'|'.join(POINTS)})", label)}


def is_chosen(action):
    """A wound, an edit and the passing of time take points too, but not as a price."""
    by_others = action.edits_sheet or action.for_the_table or action.command == "wound"
    return not (by_others or isinstance(action, Consequence | SetState))


@each_system
def test_a_press_or_a_move_takes_exactly_the_points_on_its_label(system):
    seen = 0
    for each in random_play(system):
        was, now = each.was.cast[each.step.who], each.now.cast[each.step.who]
        if each.label is None or not is_chosen(each.step.action):
            continue
        seen += 1
        taken, shown = spent(was, now), price_on(each.label)
        if each.result.rolls:  # The dice can win or lose Rage, after the price is paid.
            paid = (each.result.before_first_roll or each.now.cast)[was.id]
            assert spent(was, paid) == shown, each.text
            taken, shown = taken | {"Rage": 0}, shown | {"Rage": 0}
        assert taken == shown, each.text
    assert seen > 200


@each_system
def test_a_button_costs_what_the_same_move_costs_on_the_panel(system):
    for each in random_play(system):
        owner = each.now.cast[each.step.who]
        for _, button in presses(owner):
            if price := price_on(qualified(button.label, button.price)):
                trial = cost_of(each.now, owner.id, button.action, button.target)
                assert trial.refusal or price.items() <= trial.cost.items(), button.label


def what_shows(character, points_of):
    """This is all that a point could have bought, so it leaves out the points themselves."""
    paid = ("rage", "gnosis", "willpower", "willpower_superficial", "willpower_aggravated")
    sheet = character.sheet.model_dump(exclude={"effects", *(paid if points_of else ())})
    effects = Counter(effect.model_dump_json() for effect in character.sheet.effects)
    marks = [mark for mark in character.marks if mark.limit == "extra actions"]
    return sheet, effects, marks, [prompt for prompt in character.prompts if prompt.owed]


@each_system
def test_whatever_takes_a_point_does_something(system):
    for each in random_play(system):
        action, who = each.step.action, each.step.who
        was, now = each.was.cast, each.now.cast
        if not (is_chosen(action) and spent(was[who], now[who])):
            continue
        changed = any(what_shows(was[n], n == who) != what_shows(now[n], n == who) for n in was)
        at_the_table = (
            getattr(action, "use", None) in BOUGHT_AT_THE_TABLE
            or getattr(action, "outburst", None)
            or (getattr(action, "use", None) == "action" and not was[who].seat)
            or (isinstance(action, Offensive) and not each.step.target)
            or (isinstance(action, Use) and action.target)
            or (isinstance(action, Use) and not was[who].sheet.power_called(action.name).effect)
        )
        provoked = action.command == "rage"  # Rage that does not fit is damage to Willpower.
        assert changed or each.result.rolls or provoked or at_the_table, each.text


@each_system
def test_an_attack_takes_the_turn_only_if_it_is_at_someone(system):
    for each in random_play(system):
        action, who = each.step.action, each.step.who
        took_the_turn = ACTIONS.times_on(each.now.cast[who]) > ACTIONS.times_on(each.was.cast[who])
        if isinstance(action, Offensive) and took_the_turn and not each.step.target:
            described = action.model_dump(include={"target", "armour", "defence", "difficulty"})
            others = [c for id, c in each.was.cast.items() if id != who and c.standing]
            assert any(v is not None for v in described.values()) or not others, each.text


def can_take_a_turn(game, who):
    try:
        RuleContext(looking_at(game), who).check_can(Deed.TURN)
    except Refusal:
        return False
    return True


@each_system
def test_what_is_said_to_take_a_turn_takes_one(system):
    for each in random_play(system):
        was, now = each.was.cast[each.step.who], each.now.cast[each.step.who]
        if not (now.fighting and re.search("takes the.* turn|loses the action", each.text)):
            continue
        if ACTIONS.times_on(now) > ACTIONS.times_on(was):
            continue
        game = copy(each.now)
        if ACTIONS.mark_on(was):  # This round's turn was gone already.
            steps = [Step(who=now.id, action=Round())]
            game.cast = game.referee().play(game.cast, steps, fair(random.Random(0))).cast
        assert not can_take_a_turn(game, now.id), each.text


@each_system
def test_whoever_an_owed_prompt_calls_can_press_one_of_its_buttons(system):
    chance = random.Random(0)

    def works(game, step, gm):
        try:
            game.referee(gm).work_out(game.cast, [step], fair(chance))
        except Refusal as refusal:
            return isinstance(refusal, Question)
        return True

    for each in random_play(system):
        for owner in each.now.cast.values():
            for prompt in owner.prompts:
                if not prompt.owed or not can_take_a_turn(each.now, owner.id):
                    continue
                gm = prompt.gm_only
                theirs = (b for b in prompt.buttons if not b.closed and (gm or not b.gm))
                steps = (Step.pressing(owner.id, prompt, button) for button in theirs)
                assert any(works(each.now, step, gm) for step in steps), (prompt.owed, each.text)


@each_system
def test_the_turn_never_rests_on_someone_who_cannot_act(system):
    for each in random_play(system):
        if now := whose_turn([*each.now.cast.values()]):
            assert can_take_a_turn(each.now, now.id), now.sheet.states()


@each_system
def test_someone_still_out_of_control_has_buttons_when_the_combat_ends(system):
    seen = 0
    for each in random_play(system):
        if each.step.action != TimePasses(span=Span.COMBAT):
            continue
        for now in each.now.cast.values():
            if now.sheet.out_of_control and not now.down:
                seen += 1
                buttons = [b for prompt in now.prompts for b in prompt.buttons if b != END_TURN]
                assert buttons, now.sheet.states()
    assert seen

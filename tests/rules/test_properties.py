"""What holds of any action, at any system, in seeded random play."""

import random
import re
from collections import Counter
from contextlib import suppress
from copy import copy
from functools import cache
from typing import NamedTuple

import pytest

from bot.rules.base.action import Offensive
from bot.rules.base.errors import Question, Refusal
from bot.rules.base.spans import Span
from bot.rules.base.text import those_true
from bot.rules.catalog import RULEBOOK
from bot.rules.common.states import SetState
from bot.rules.dice.roller import Roller
from bot.rules.engine.events import EventKind
from bot.rules.engine.play import Step
from bot.rules.engine.situation import Round, TimePasses
from bot.rules.systems.apocalypse.cards.spreadsheet import built_in
from bot.ui.render.topics import GENERAL, topics_for
from tests.support.characters import OPTIONS
from tests.support.commands import Typed
from tests.support.game import Game, Told, check_can_be_stored, step_for
from tests.support.random_play import TESTS, any_action, equipped, likely_command

PLAIN_ENGLISH = {
    "used",
    "unless",
    "Whom",
    "their",
    "when",
    "Going",
    "will",
    "must",
    "this",
    "more",
    "again",
    "alike",
}
# Of cards, gear, traits and powers, which are not rules.
OWN_NAMES = {word for card in built_in().values() for word in re.findall("[A-Za-z]+", card.name)}
OWN_NAMES |= {"Rifle", "Sword", "Klaive", "Perception", "Howl", "Charm", "Touch"}
OWN_NAMES |= {"Sailing", "Grudge", "wyrm", "Kevlar", "Magic", "Luck"}


def any_step(chance, actor, cast):
    buttons = [(prompt, button) for prompt in actor.prompts for button in prompt.buttons]
    if buttons and chance.random() < 0.4:
        prompt, button = chance.choice(buttons)
        if button.action.do != "combat join":
            return Step(
                who=actor.id, action=button.action, target=button.target, answers=prompt.key
            )
    if chance.random() < 0.2:
        later = TimePasses(span=chance.choice([Span.SCENE, Span.HOUR, Span.NIGHT, Span.SESSION]))
        return Step(who=actor.id, action=chance.choice([Round()] * 6 + [later]))
    if (
        actor.sheet.system in TESTS
        and "Sailing" in actor.sheet.own_traits
        and chance.random() < 0.1
    ):
        return Step(who=actor.id, action=actor.sheet.read_test(TESTS[actor.sheet.system][0]))
    likely = Typed(*likely_command(chance, actor.sheet))
    action = likely if chance.random() < 0.15 else any_action(chance, actor.sheet)
    others = [id for id in cast if id != actor.id]
    step = step_for(actor, action)
    if step.action.aims_with and not step.target:
        return step.replace(target=chance.choice([None, *others]))
    return step


class Played(NamedTuple):
    game: Game
    step: Step
    before: dict
    told: Told


def fair(chance):
    return Roller(lambda sides: chance.randint(1, sides))


@cache
def random_play(system):
    """Every action that was not refused, and every kind that was tried."""
    chance, tried, played = random.Random(system), set(), []
    for _ in range(60):
        game = Game(
            moon=chance.choice(["new", "half", "full"]),
            **{name: chance.choice(rule.values) for name, rule in RULEBOOK.house_rules.items()},
        )
        players = [game.add(name) for name in (system, system, chance.choice([*OPTIONS, "extra"]))]
        if chance.random() < 0.5:
            game.cast[1] = game.cast[1].replace(sheet=equipped(system))
        if chance.random() < 0.7:
            game.fight(players[0], foes=players[1:], dice=fair(chance))
        for game.number in range(2, 60):
            dice, before = fair(chance), game.cast
            try:
                step = any_step(chance, chance.choice(players).character, game.cast)
                tried.add(type(step.action))
                result = game.referee(gm=True).play(game.cast, [step], dice)
            except Refusal as refusal:
                assert not dice.rolled, f"a rule must refuse before it rolls: {refusal.message}"
                continue
            game.cast = result.cast
            played.append(Played(copy(game), step, before, Told(result.events, game.cast)))
    return played, tried


each_system = pytest.mark.parametrize("system", OPTIONS)


@each_system
def test_every_action_gives_a_valid_sheet_or_a_refusal(system):
    played, tried = random_play(system)
    for game, _, _, told in played:
        check_can_be_stored(game.cast)
        assert not re.search(r"True|False|None|[{}]", told.text)
        stored = [told.events, [character.prompts for character in game.cast.values()]]
        assert not re.search(r"\bC\d", str(stored)), "stored text names by id"
    assert tried >= {command.action for command in RULEBOOK.playable[system].commands}
    assert len(played) > 1_000


@each_system
def test_no_two_buttons_of_a_prompt_stand_for_the_same_thing(system):
    for game, *_ in random_play(system)[0]:
        for prompt in (each for character in game.cast.values() for each in character.prompts):
            ids = {button.id.model_dump_json() for button in prompt.buttons}
            assert len(ids) == len(prompt.buttons), prompt


@each_system
def test_wounds_falls_and_frenzies_are_events_of_their_kind(system):
    seen = Counter()
    for game, step, before, told in random_play(system)[0]:
        for id, now in game.cast.items():
            was, kinds = before[id], {event.kind for event in told.events if event.who == id}
            expected = {
                EventKind.FALLS: was.standing and not now.standing,
                EventKind.LOSES_CONTROL: now.sheet.out_of_control > was.sheet.out_of_control,
                EventKind.WOUND: step.action.command == "wound" and id == step.who and not was.down,
            }
            seen.update(those_true(expected))
            assert kinds >= set(those_true(expected)), told.text
        assert all(
            event.amount or "dead" in event.text for event in told.events if event.kind == "wound"
        )
    assert len(seen) == 3


@pytest.mark.parametrize("system", ["apocalypse", "werewolf5"])
def test_every_change_that_lands_is_counted_or_said_not_to_be(system):
    seen = Counter()
    for game, _, before, told in random_play(system)[0]:
        for id, now in game.cast.items():
            old = {effect.id for effect in before[id].sheet.effects}
            for change in (c for e in now.sheet.effects if e.id not in old for c in e.changes):
                seen[counted := now.sheet.counts(change)] += 1
                assert counted or "cannot count that" in told.text, told.text
    assert seen[True] and seen[False]


def points_of(character):
    """Those that are spent, and not lost to damage."""
    gauges = character.sheet.gauges()
    return {g.name: g.current for g in gauges if g.name in ("Rage", "Gnosis", "Willpower")}


def by_hand(action):
    return action.edits_sheet or isinstance(action, SetState)


@each_system
def test_someone_who_is_down_changes_only_by_what_is_allowed_them(system):
    seen = 0
    for game, step, before, told in random_play(system)[0]:
        options = step.action.model_dump()
        if by_hand(step.action) or options.get("use") in ("active", "death"):
            continue
        for id in step.characters:
            was, now = before[id], game.cast[id]
            if not (was.down and now.down):
                continue
            seen += 1
            sapped = id != step.who and "used Sap" in told.text  # Another's Gift takes the point.
            assert sapped or points_of(was) == points_of(now), told.text
            for state in ("frenzy", "berserk", "stuck"):
                assert getattr(was.sheet, state, 0) or not getattr(now.sheet, state, 0), told.text
            if id == step.who:
                assert not isinstance(step.action, Offensive)
    assert seen > 20


@each_system
def test_every_point_spent_changes_something_else_or_buys_a_named_use(system):
    for game, step, before, told in random_play(system)[0]:
        was, now = before[step.who], game.cast[step.who]
        spent = [name for name, had in points_of(was).items() if points_of(now).get(name, 0) < had]
        if not spent or by_hand(step.action):
            continue
        unspent = now.sheet.replace(**{n.lower(): points_of(was)[n] for n in spent})
        others = any(game.cast[id] != before[id] for id in before if id != step.who)
        named = any(event.title.endswith(("spent", "used", "Outburst")) for event in told.events)
        aimed_at_no_sheet = isinstance(step.action, Offensive) and not step.target
        assert unspent != was.sheet or others or told.rolls or named or aimed_at_no_sheet, told.text
        if aimed_at_no_sheet and not step.action.target and was.fighting:
            assert not any(each.standing for id, each in before.items() if id != step.who)


@each_system
def test_every_button_on_offer_succeeds_when_its_owner_presses_it(system):
    chance, pressed = random.Random(0), 0
    for game, step, _, _ in random_play(system)[0]:
        for owner in (game.cast[id] for id in step.characters):
            for prompt in owner.prompts:
                for button in prompt.buttons:
                    if button.closed or button.action.for_the_table:
                        continue
                    press = Step(
                        who=owner.id, action=button.action, target=button.target, answers=prompt.key
                    )
                    with suppress(Question):
                        game.referee(gm=button.gm).work_out(game.cast, [press], fair(chance))
                    pressed += 1
    assert pressed > 200


@each_system
def test_every_word_of_a_state_a_title_or_a_button_finds_its_rule(system):
    printed, reader = set(), None
    for game, step, _, told in random_play(system)[0]:
        if game.cast[step.who].sheet.system == system and not step.target:
            reader = game.cast[step.who]
            printed |= {event.title.partition(" · ")[0] for event in told.events}
            printed |= {gauge.name for gauge in reader.sheet.gauges()}
            printed |= {state.partition(" (")[0] for state in reader.sheet.states()}
            printed |= {button.label for prompt in reader.prompts for button in prompt.buttons}
    words = {word for phrase in printed for word in re.findall(r"[A-Za-z]{4,}", phrase)}
    own = f"{RULEBOOK.playable[system].title}: "
    found = {word: topics_for(word, reader) for word in words - PLAIN_ENGLISH - OWN_NAMES}
    lost = [
        w for w, names in found.items() if not any(n.startswith(own) or n in GENERAL for n in names)
    ]
    assert not " ".join(sorted(lost))

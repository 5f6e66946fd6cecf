"""The rules alone, with no table around them. Every die must be scripted."""

from datetime import UTC, datetime

import pytest

from bot.rules.base.errors import Refusal
from bot.rules.base.mentions import with_names
from bot.rules.base.spans import Span
from bot.rules.base.text import qualified
from bot.rules.catalog import RULEBOOK
from bot.rules.common.combat import Join
from bot.rules.common.turns import END_TURN
from bot.rules.dice.roller import Roller
from bot.rules.engine.forecast import Case
from bot.rules.engine.play import Referee, Step
from bot.rules.engine.situation import Clock, Combat, Fighter, Round, Situation, TimePasses
from bot.rules.engine.system import button_meant
from bot.rules.sheets.character import Character
from bot.store import codec
from tests.support.characters import OPTIONS
from tests.support.commands import Typed


def _unscripted(sides):
    raise AssertionError(f"the rule rolled a d{sides} that the test did not expect")


class Told:
    """What an action reported, with names in place of mentions."""

    def __init__(self, events, cast):
        names = {id: character.name for id, character in cast.items()}
        self.events = events
        self.rolls = [event.roll for event in events if event.roll]
        self.outcomes = [with_names(event.text, names) for event in events if event.title]
        rolled = (with_names(event.text, names) for event in events if event.roll)
        self.outcome = next(rolled, next(iter(self.outcomes), None))
        lines = (f"{e.title} {e.text} {' '.join(f.text for f in e.working)}" for e in events)
        self.text = with_names("\n".join(lines), names)


def check_can_be_stored(cast):
    for character in cast.values():
        assert codec.decode(Character, codec.encode(character)) == character


def step_for(character, action, target=None):
    system = RULEBOOK.system_of(character.sheet)
    if isinstance(action, Typed):
        action = system.read_command(*action)
    if meant := button_meant(character, action):
        return Step.pressing(character.id, *meant, action)
    return Step(who=character.id, action=action, target=target)


class Game:
    def __init__(self, moon="half", **house):
        # So that a test of one rule scripts the dice of no other.
        self.house = {"initiative": "once", "steps": "press", "defence": "free"} | house
        self.clock = Clock()
        self.cast, self.moon, self.combat, self.number = {}, moon, None, 0

    def add(self, system, name=None, **fields):
        """`fields` are options of `/sheet new` where there is one, and sheet fields otherwise."""
        if system == "extra":
            sheet = RULEBOOK.extras.sheet(**fields)
        else:
            entry = RULEBOOK.playable[system]
            options = {k: fields.pop(k) for k in [*fields] if k in (*entry.asks, *entry.may_ask)}
            sheet = entry.sheet.new(OPTIONS[system] | options)
        id = len(self.cast) + 1
        self.cast[id] = Character(id=id, name=name or f"C{id}", owner=id, sheet=sheet)
        return Player(self, id).set(**fields) if system != "extra" else Player(self, id)

    def referee(self, gm=False):
        roster = [Fighter(c.id, c.seat.side, c.standing) for c in self.cast.values() if c.fighting]
        now = Situation(
            number=self.number,
            at=datetime(2026, 1, 1, tzinfo=UTC),
            moon=self.moon,
            by_gm=gm,
            clock=self.clock,
            house=self.house,
            combat=self.combat,
            roster=tuple(roster),
        )
        return Referee(RULEBOOK, now)

    def run(self, steps, faces="", gm=False, dice=None):
        self.number += 1
        roller = dice or Roller(_unscripted, str(faces))
        result = self.referee(gm).play(self.cast, steps, roller)
        assert not roller.unused, f"the rule did not roll {roller.unused}"
        self.cast = result.cast
        check_can_be_stored(self.cast)
        return Told(result.events, self.cast)

    def fight(self, *party, foes=(), neutral=(), faces="", dice=None):
        self.combat = Combat(id=self.number + 1, channel=1, sky=self.moon, house=dict(self.house))
        sides = {"party": party, "foes": foes, "neutral": neutral}
        joins = [Step(who=p.id, action=Join(side=side)) for side, ps in sides.items() for p in ps]
        return self.run(joins, faces, gm=True, dice=dice)

    def round(self, faces=""):
        self.combat = self.combat and self.combat.replace(round=self.combat.round + 1)
        return self.run([Step(who=id, action=Round()) for id in self.cast], faces)

    def passes(self, span):
        span = Span[span.upper()]
        told = self.run([Step(who=id, action=TimePasses(span=span)) for id in self.cast])
        self.combat = None if span is Span.COMBAT else self.combat
        return told


class Player:
    def __init__(self, game, id):
        self.game, self.id = game, id

    @property
    def character(self):
        return self.game.cast[self.id]

    @property
    def sheet(self):
        return self.character.sheet

    @property
    def labels(self):
        return [
            self._label(b)
            for prompt in self.character.prompts
            for b in prompt.buttons
            if not b.closed and b != END_TURN
        ]

    def _label(self, button):
        names = {id: each.name for id, each in self.game.cast.items()}
        return qualified(with_names(button.label, names), button.price)

    @property
    def shown(self):
        return " · ".join(
            [
                *self.sheet.states(),
                *(e.describe(numbers=True) for e in self.sheet.effects if e.kind != "timer"),
                *self.sheet.in_force(),
                *self.sheet.details(),
            ]
        )

    def set(self, **fields):
        sheet = type(self.sheet).model_validate(self.sheet.model_dump() | fields)
        self.game.cast[self.id] = self.character.replace(sheet=sheet)
        return self

    def do(self, action, faces="", at=None, gm=False):
        return self.game.run([step_for(self.character, action, at and at.id)], faces, gm)

    def press(self, label, faces="", gm=False):
        for prompt in self.character.prompts:
            for button in prompt.buttons:
                if self._label(button).startswith(label) and not button.closed:
                    assert gm or not button.gm, f"{label} is the GM's button"
                    step = Step(
                        who=self.id, action=button.action, target=button.target, answers=prompt.key
                    )
                    return self.game.run([step], faces, gm)
        raise AssertionError(f"no {label} among {self.labels}")

    def refused(self, why, action, **how):
        with pytest.raises(Refusal) as caught:
            self.do(action, **how)
        assert why in caught.value.message
        return [self._label(button) for button in caught.value.buttons]

    def odds(self, topic, opponent=None, **query):
        forecast = RULEBOOK.forecasts_for(self.sheet)[topic]
        case = Case(self.game.referee(), self.character, opponent and opponent.character)
        charts = forecast.charts(case, forecast.query(**query))
        return [
            {label: c[0] if len(c) == 1 else tuple(c) for label, c in chart.rows}
            for chart in charts
        ]

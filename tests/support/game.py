"""The rules alone, with no table around them. Every die must be scripted."""

from datetime import UTC, datetime

import pytest

from bot.rules.cards.spreadsheet import built_in
from bot.rules.catalog import PLAYABLE
from bot.rules.character import Character
from bot.rules.extra import Extra
from bot.rules.happenings import Join, Round, TimePasses
from bot.rules.model import Span
from bot.rules.odds import Case, Query
from bot.rules.play import Step, play, typed_step
from bot.rules.refusal import Refusal
from bot.rules.roller import Roller
from bot.rules.situation import Combat, Fighter, Situation
from tests.support.characters import OPTIONS


def _unscripted(sides):
    raise AssertionError(f"the rule rolled a d{sides} that the test did not expect")


class Told:
    def __init__(self, events):
        self.events = events
        self.outcomes = [event.text for event in events if event.title]
        self.outcome = next((e.text for e in events if e.throw), next(iter(self.outcomes), None))
        self.text = "\n".join(f"{e.title} {e.text} {e.working}" for e in events)


class Game:
    def __init__(self, moon="half", **house):
        self.cast, self.moon, self.house, self.combat, self.number = {}, moon, house, None, 0

    def add(self, system, name=None, **fields):
        """`fields` are options of `/sheet new` where there is one, and sheet fields otherwise."""
        if system == "extra":
            sheet = Extra(**fields)
        else:
            entry = PLAYABLE[system]
            options = {k: fields.pop(k) for k in [*fields] if k in (*entry.asks, *entry.may_ask)}
            sheet = entry.sheet.new(OPTIONS[system] | options)
        id = len(self.cast) + 1
        self.cast[id] = Character(id=id, name=name or f"C{id}", owner=id, sheet=sheet)
        return Player(self, id).set(**fields) if system != "extra" else Player(self, id)

    def situation(self, gm=False):
        roster = [
            Fighter(id=c.id, name=c.name, side=c.seat.side, standing=c.standing)
            for c in self.cast.values()
            if c.fighting
        ]
        return Situation(
            number=self.number,
            at=datetime(2026, 1, 1, tzinfo=UTC),
            moon=self.moon,
            by_gm=gm,
            house=self.house,
            combat=self.combat,
            roster=tuple(roster),
            cards=built_in(),
        )

    def run(self, steps, faces="", gm=False):
        self.number += 1
        roller = Roller(_unscripted, str(faces))
        result = play(self.cast, steps, self.situation(gm), roller)
        assert not roller.unused, f"the rule did not roll {roller.unused}"
        self.cast = result.cast
        for character in self.cast.values():
            assert Character.model_validate_json(character.model_dump_json()) == character
        return Told(result.events)

    def fight(self, *party, foes=(), neutral=(), faces=""):
        self.combat = Combat(id=1, channel=1, opener=0, sky=self.moon, house=dict(self.house))
        sides = {"party": party, "foes": foes, "neutral": neutral}
        joins = [Step(who=p.id, action=Join(side=side)) for side, ps in sides.items() for p in ps]
        return self.run(joins, faces)

    def round(self, faces=""):
        self.combat = self.combat and self.combat.but(round=self.combat.round + 1)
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
        return [button.label for prompt in self.character.prompts for button in prompt.buttons]

    @property
    def shown(self):
        return " · ".join([*self.sheet.states(), *self.sheet.in_force(), *self.sheet.details()])

    def set(self, **fields):
        sheet = type(self.sheet).model_validate(self.sheet.model_dump() | fields)
        self.game.cast[self.id] = self.character.but(sheet=sheet)
        return self

    def do(self, action, faces="", at=None, gm=False):
        return self.game.run([typed_step(self.character, action, at and at.id)], faces, gm)

    def press(self, label, faces="", gm=False):
        for prompt in self.character.prompts:
            for button in prompt.buttons:
                if button.label.startswith(label):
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
        return [button.label for button in caught.value.buttons]

    def odds(self, topic, opponent=None, **query):
        case = Case(
            Query(**query), self.game.situation(), self.character, opponent and opponent.character
        )
        charts = PLAYABLE[self.sheet.system].forecasts[topic].charts(case)
        return [
            {label: c[0] if len(c) == 1 else tuple(c) for label, c in chart.rows}
            for chart in charts
        ]

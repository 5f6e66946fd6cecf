"""Random histories of play, override and undo, over all five systems."""

import random
from dataclasses import replace

import pytest

from bot.rules.catalog import PLAYABLE
from bot.rules.character import Character
from bot.rules.happenings import Leave
from bot.rules.refusal import Refusal
from bot.rules.situation import Clock, Combat
from bot.store import schema
from bot.store.rows import Rows
from bot.table.caller import Caller
from bot.table.combat import EndCombat, JoinCombat, NextRound, StartCombat
from bot.table.entry import Logged
from bot.table.override import Override
from bot.table.playing import Play, Press
from bot.table.request import Question
from bot.table.service import Table
from bot.table.sheets import DeleteSheet, Give, NewSheet, Rename
from bot.table.story import PASSAGES, PassTime
from bot.table.undo import Undo
from bot.ui.results import answer
from tests.support.characters import OPTIONS
from tests.support.random_play import any_action
from tests.support.server import new_guild_id


class History:
    def __init__(self, database, seed):
        self.random = random.Random(seed)
        self.table = Table(database, lambda sides: self.random.randint(1, sides))
        self.gm = Caller(new_guild_id(), 1, (10,), interaction=0, manager=True)
        self.world, self.log = {}, []

    async def read(self):
        def everything(connection):
            rows = Rows(connection, self.gm.server)
            world = {("clocks", 0): Clock()}
            for row in rows.all(schema.characters):
                character = world["characters", row.character_id] = Character.model_validate_json(
                    row.doc
                )
                assert (row.name, row.owner_id) == (character.name, character.owner)
                assert row.combat_channel == (character.seat and character.seat.channel)
            world |= {
                ("combats", r.channel_id): Combat.model_validate_json(r.doc)
                for r in rows.all(schema.combats)
            }
            world |= {
                ("clocks", r.table_id): Clock(night=r.night, session=r.session)
                for r in rows.all(schema.tables)
            }
            return world, sorted(rows.all(schema.actions), key=lambda row: row.number)

        self.world, self.log = await self.table.database.read(everything)

    async def do(self, request, channel=None):
        """Carry it out, saying yes to any question. Returns the entry, or None if refused."""
        caller = replace(self.gm, places=(channel or self.random.choice([10] * 9 + [11]),))
        before, entry = self.world, None
        for _ in range(3):
            try:
                done, audience = await self.table.submit(caller, request)
                assert answer(done, audience).reply.panels[0]
                entry = done.entry if done.logged else None
                break
            except Refusal as refusal:
                if not (isinstance(refusal, Question) and refusal.options):
                    break
                request = self.random.choice(refusal.options).request
        await self.read()
        assert entry or self.world == before, "a refusal changed something"
        return entry

    @property
    def characters(self):
        return [thing for (kind, _), thing in self.world.items() if kind == "characters"]

    @property
    def marks(self):
        return {
            row.number: row.replaced_by for row in self.log if row.undoable and not row.undone_by
        }

    def new_sheet(self, system):
        sheet = PLAYABLE[system].sheet.new(OPTIONS[system])
        return NewSheet(
            name=f"N{self.random.randrange(40)}", sheet=sheet, npc=self.random.random() < 0.3
        )

    def any_play(self):
        pick = self.random.choice
        if not self.characters or self.random.random() < 0.02:
            return self.new_sheet(pick([*OPTIONS]))
        who, other = pick(self.characters), pick(self.characters)
        if who.prompts and self.random.random() < 0.5:
            prompt = pick(who.prompts)
            index = self.random.randrange(len(prompt.buttons))
            return Press(who=who.id, offered_in=prompt.action, key=prompt.key, index=index)
        if self.random.random() < 0.6:
            action = any_action(self.random, who.sheet)
            return Play(action=action, who=who.id, target=other.id if action.offensive else None)
        return pick(
            [
                *[NextRound(), JoinCombat(who=who.id)] * 5,
                *[
                    StartCombat(),
                    EndCombat(),
                    NextRound(who=who.id),
                    Play(action=Leave(), who=who.id),
                ],
                JoinCombat(who=pick(["Rat", who.name]), count=2),
                PassTime(span=pick(PASSAGES)),
                pick([DeleteSheet(who=who.id), Give(who=who.id, to=2)]),
                Rename(who=who.id, name=f"N{self.random.randrange(40)}"),
            ]
        )

    def any_override(self):
        rolled = [Logged.of(row).entry for row in self.log[-12:] if row.rolls]
        if not rolled:
            return Override()
        entry = self.random.choice(rolled)
        position = self.random.randrange(len(entry.rolls))
        outcome = self.random.choice(entry.rolls[position].throw.options or ["3"])
        return Override(action=entry.number, roll=str(position + 1), outcome=outcome)

    def check(self):
        """What still stands is one unbroken chain from nothing to the present."""
        replayed = {("clocks", 0): Clock()}
        for row in self.log:
            if row.undoable and not row.undone_by:
                entry = Logged.of(row).entry
                for kind in ("characters", "combats", "clocks"):
                    for id, was in getattr(entry.before, kind).items():
                        assert replayed.get((kind, id)) == was, (
                            f"#{row.number} rests on what is gone"
                        )
                        replayed[kind, id] = getattr(entry.after, kind)[id]
        assert {key: thing for key, thing in replayed.items() if thing} == self.world
        assert all(by in self.marks for by in self.marks.values() if by)
        for character in self.characters:
            assert not character.seat or ("combats", character.seat.channel) in self.world
            assert character.seat or not character.temporary

    async def begin(self):
        for system in OPTIONS:
            await self.do(self.new_sheet(system))


@pytest.mark.parametrize("seed", range(8))
async def test_undoing_any_sequence_restores_everything_exactly(database, seed):
    history = History(database, seed)
    await history.begin()
    trail = []
    for _ in range(70):
        before = history.world, history.marks
        overruling = history.random.random() < 0.2
        entry = await history.do(history.any_override() if overruling else history.any_play())
        trail += [(entry.number, before)] if entry and entry.undoable else []
    assert len(trail) > 25
    for number, before in reversed(trail):
        assert await history.do(Undo(action=number))
        assert (history.world, history.marks) == before


@pytest.mark.parametrize("seed", range(100, 108))
async def test_play_override_and_undo_in_any_order_keep_every_invariant(database, seed):
    history = History(database, seed)
    await history.begin()
    for step in range(120):
        match history.random.randrange(10):
            case 0:
                await history.do(Undo(action=history.random.choice(history.log[-15:]).number))
            case 1 | 2:
                await history.do(history.any_override())
            case _:
                await history.do(history.any_play())
        if step % 4 == 3:
            history.check()
    assert {"gm undo", "gm override"} <= {row.kind for row in history.log}

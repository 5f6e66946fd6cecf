"""A server on which seeded random play goes on, straight on the table's service."""

import random
from dataclasses import replace
from datetime import UTC, datetime

from bot.rules.base.errors import Refusal
from bot.rules.common.advancement import SpendXp
from bot.rules.common.awards import Award
from bot.rules.common.combat import Leave
from bot.rules.common.states import SetState
from bot.rules.common.turns import GiveOrders
from bot.rules.engine.situation import Clock
from bot.table.commands.acting import Play
from bot.table.commands.characters import DeleteSheet, Give, NewSheet, Rename
from bot.table.commands.combat import EndCombat, NextRound, StartCombat
from bot.table.commands.encounters import SaveEncounter, StartEncounter
from bot.table.commands.joining import JoinCombat
from bot.table.commands.party import CallForRoll, GiveAward
from bot.table.commands.play import Press, TypedCommand
from bot.table.commands.request import TableQuestion
from bot.table.commands.scenes import SetScene
from bot.table.commands.time import PASSAGES, PassTime
from bot.table.commands.turns import EndTheTurn, SetOrders
from bot.table.commands.volleys import Volley
from bot.table.history.reading import log_of, with_sheets
from bot.table.history.recorder import PlayOptions
from bot.table.permissions import Caller
from bot.table.rewriting.override import Override
from bot.table.rewriting.rolls import rolls_of
from bot.table.rewriting.undo import Undo
from bot.table.service import GameService
from bot.table.stock import stock_foes
from bot.ui.render.results import response_to
from tests.support.characters import OPTIONS
from tests.support.commands import Typed
from tests.support.random_play import AIMED, any_action, equipped, likely_command
from tests.support.server import new_guild_id

NOW = datetime(2026, 1, 3, tzinfo=UTC)


class History:
    def __init__(self, database, seed):
        self.random = random.Random(seed)
        self.table = GameService(database, lambda sides: self.random.randint(1, sides), lambda: NOW)
        self.gm = Caller(new_guild_id(), 1, (10,), interaction=0, manager=True)
        self.world, self.log, self.asked = {}, [], ""

    async def read(self):
        def everything(uow):
            world = {("clocks", 0): uow.clock}
            for character in uow.store.characters.page(0, met_in=None, skip=0, limit=999):
                world["characters", character.id] = character
                assert character in uow.store.characters.named(character.name)
                if character.seat:
                    assert character in uow.store.characters.seated_in(character.seat.channel)
            world |= {("combats", c): uow.changes.combat(c) for c in (10, 11)}
            log = list(log_of(uow).following(0, 9_999))
            return {key: thing for key, thing in world.items() if thing}, log

        self.world, self.log = await self.look(everything)

    async def look(self, look):
        return (await self.table.view(self.gm, look)).value

    async def do(self, request, channel=None, press="Confirm"):
        """Carry it out, saying yes to any question. Returns the entry, or None if refused."""
        caller = replace(self.gm, places=(channel or self.random.choice([10] * 9 + [11]),))
        if self.takes_an_npcs_name(request):
            caller = replace(caller, manager=False)
        before, entry, self.asked = self.world, None, ""
        for _ in range(4):
            try:
                played, reader = await self.table.submit(caller, request)
                self.played, self.response = played, response_to(played, reader)
                assert self.response.reply.panels[0]
                receipt = played.receipt
                entry = receipt.action.entry if receipt.logged else None
                break
            except Refusal as refusal:
                self.refusal = refusal.message
                if not (isinstance(refusal, TableQuestion) and refusal.answers):
                    break
                self.asked += refusal.message
                ruling = isinstance(request, Undo | Override)
                labelled = {answer.label: answer for answer in refusal.answers}
                answer = labelled.get(press) if ruling else None
                request = (answer or self.random.choice(refusal.answers)).request
        await self.read()
        assert entry or self.world == before, "a refusal changed something"
        return entry

    def takes_an_npcs_name(self, request):
        """Only a player can do that, and only if they have not met the NPC."""
        is_new = isinstance(request, NewSheet) and not request.npc
        return is_new and any(each.npc and each.name == request.name for each in self.characters)

    @property
    def characters(self):
        return [thing for (kind, _), thing in self.world.items() if kind == "characters"]

    @property
    def standing(self):
        """The events of each action that stands, by its number."""
        return {e.number: e.events for row, e in self.log if row.undoable and not row.undone_by}

    def new_sheet(self, system):
        sheet = equipped(system)
        return NewSheet(
            name=f"N{self.random.randrange(40)}", sheet=sheet, npc=self.random.random() < 0.3
        )

    def any_play(self):
        pick, chance = self.random.choice, self.random.random
        if not self.characters or chance() < 0.02:
            return self.new_sheet(pick([*OPTIONS]))
        who, other = pick(self.characters), pick(self.characters)
        if (
            owing := [c for c in self.characters if any(p.owed for p in c.prompts)]
        ) and chance() < 0.3:
            who = pick(owing)
        options = PlayOptions(secret=chance() < 0.1)
        if who.prompts and chance() < 0.5:
            prompt = pick(who.prompts)
            index = self.random.randrange(len(prompt.buttons))
            return Press(who=who.id, offered_in=prompt.action, key=prompt.key, index=index)
        if chance() < 0.25:
            command, typed = likely_command(self.random, who.sheet)
            typed |= {"target": other.name} if command in AIMED and other is not who else {}
            return TypedCommand(command=command, typed=typed, who=who.id, options=options)
        if chance() < 0.45:
            action = any_action(self.random, who.sheet)
            if not isinstance(action, Typed):
                return Play(action=action, who=who.id)
            typed = action.options | ({"target": other.name} if action.command in AIMED else {})
            return TypedCommand(command=action.command, typed=typed, who=who.id, options=options)
        extras = {"attack": 6, "damage": "3", "health": 7, "soak": 2, "initiative": 4}
        return pick(
            [
                *[NextRound(), JoinCombat(who=who.id)] * 5,
                StartCombat(),
                EndCombat(),
                NextRound(who=who.id),
                Play(action=Leave(), who=who.id),
                JoinCombat(who=who.name, count=2),
                *[JoinCombat(who=f"Rat{len(self.log)}", count=2, figures=extras), Volley()] * 2,
                JoinCombat(stock=pick([*stock_foes()]), who=f"Foe{len(self.log)}x", count=2),
                *[SaveEncounter(name="Ambush"), StartEncounter(name="Ambush")] * 2,
                CallForRoll(pool=pick(["wits + brawl", "dx"])),
                GiveAward(award=Award(xp=2), who=pick([None, who.id]), whole_scene=chance() < 0.5),
                GiveAward(award=Award(xp=9, glory=pick([-3, 10]), temporary=True), who=who.id),
                *[Play(action=SpendXp(trait=pick(["wits", "Sailing"]), price=1), who=who.id)] * 2,
                EndTheTurn(who=who.id),
                SetOrders(orders=GiveOrders(defence=pick(["dodge", "take", "ask"])), who=who.id),
                *[PassTime(span=pick(PASSAGES))] * 2,
                PassTime(span=pick(PASSAGES[2:]), days=pick([2, 7, 40])),
                *[SetScene(add=who.name), SetScene(add=other.name, remove=who.name)],
                Play(action=SetState(**{pick(["impose", "clear"]): "umbra"}), who=who.id),
                pick([DeleteSheet(who=who.id), Give(who=who.id, to=2)]),
                Rename(who=who.id, name=f"N{self.random.randrange(40)}"),
            ]
        )

    async def any_override(self, reach=12):
        recent = self.log[-reach:]
        rolled = [
            each
            for each in recent
            if each.entry.asked and each.heading.rolls and not each.heading.undone_by
        ]
        if not rolled:
            return Override()
        stored = self.random.choice(rolled)
        rolls = await self.look(lambda uow: rolls_of(uow, stored))
        if not (rolls or stored.entry.cast):  # A bare roll stands if its roller's making is undone.
            return Override()
        assert len(rolls) == len(stored.entry.rolls), "a replay makes the same rolls"
        roll = self.random.choice(rolls)
        outcome = self.random.choice([*roll.labels.values()] or ["3"])
        request = Override(action=stored.entry.number, roll=roll.record.key)
        if roll.adjustable and self.random.random() < 0.3:
            return request.replace(**{sorted(roll.adjustable)[0]: self.random.randint(2, 8)})
        if (
            self.random.random() < 0.2
            and roll.record.faces[:1]
            and roll.record.faces[0].die == "d10"
        ):
            return request.replace(options=PlayOptions(faces="10 9 1"))
        return request.replace(outcome=outcome)

    def first_clocks(self):
        return {("clocks", 0): Clock()}

    async def check(self):
        """What still stands is one unbroken chain from nothing to the present."""
        chain = self.first_clocks()
        for action in await self.look(lambda uow: with_sheets(uow, self.log)):
            entry = action.entry
            if entry.ruling and entry.undoable and not action.undone_by:
                assert entry.ruling.of in self.standing, f"#{entry.number} overrides what is gone"
            if entry.ruling or action.undone_by:
                continue
            sides = {
                "characters": (action.before, action.after),
                "combats": (entry.before.combats, entry.after.combats),
                "clocks": (entry.before.clocks, entry.after.clocks),
            }
            for kind, (before, after) in sides.items():
                for id, was in before.items():
                    assert chain.get((kind, id)) == was, f"#{entry.number} rests on what is gone"
                    chain[kind, id] = after[id]
        assert {key: thing for key, thing in chain.items() if thing} == self.world
        for character in self.characters:
            assert not character.seat or ("combats", character.seat.channel) in self.world
            assert character.seat or not character.temporary

    async def begin(self):
        for system in OPTIONS:
            await self.do(self.new_sheet(system))

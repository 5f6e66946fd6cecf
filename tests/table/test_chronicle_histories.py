"""Random histories at two tables, one of which approves sheets, with a player and a GM."""

import os
from dataclasses import replace

import pytest

from bot.rules.common.advancement import SpendXp
from bot.rules.common.editing import Edit
from bot.rules.engine.situation import Clock
from bot.rules.sheets.comparing import needing_approval
from bot.table.commands.acting import Play
from bot.table.commands.approving import Approve, SendBack, Submit, Withdraw
from bot.table.commands.settings import SetRule, SetTable
from bot.table.commands.time import PASSAGES, PassTime
from bot.table.rewriting.undo import Undo
from tests.support.histories import History

APPROVING, OTHER = 10, 11
MARKED_BY_A_TEST = {"Harano", "Hauglosk"}


class Chronicle(History):
    """One member is by turns a player and a GM, so they own every character."""

    async def begin(self):
        await self.do(SetTable(place=OTHER, name="#other"))
        await self.do(SetRule(rule="sheets", value="approved"), APPROVING)
        await super().begin()

    async def read(self):
        await super().read()
        self.world["clocks", OTHER] = await self.look(lambda uow: uow.store.tables.clock(OTHER))

    def first_clocks(self):
        return super().first_clocks() | {("clocks", OTHER): Clock()}

    async def caught_up(self):
        """A character may meet a night at once or when next used, and no one can tell which."""

        def present(uow):
            at = {0: uow.at_table(APPROVING, 0), OTHER: uow.at_table(OTHER, OTHER)}
            at[0].number = at[OTHER].number = 0  # A button is numbered by the action under way.
            return {c.id: at[c.table].referee().caught_up(c) for c in self.characters}

        return await self.look(present)

    async def as_a_player(self, request, channel):
        gm, self.gm = self.gm, replace(self.gm, manager=False)
        try:
            return await self.do(request, channel)
        finally:
            self.gm = gm

    def any_paperwork(self):
        pick = self.random.choice
        drafts = [each for each in self.characters if each.approval.is_a_draft]
        waiting = [each for each in drafts if each.approval.waiting]
        who = pick([*self.characters, *drafts * 3, *waiting * 9])
        asked = {"who": who.id, "asked_in": pick(who.approval.waiting or [1])}
        return pick(
            [
                self.new_sheet("apocalypse").replace(npc=False),
                *[Submit(who=who.id), Withdraw(**asked)],
                *[Play(action=SpendXp(trait="Sailing", price=1), who=who.id)] * 2,
                Play(action=Edit(field=pick(["xp", "notes", "Sailing"]), value="3"), who=who.id),
            ]
        ), pick([Approve(**asked), Approve(**asked), SendBack(**asked)])


@pytest.mark.parametrize("seed", range(400, 400 + int(os.environ.get("RAGEBOT_SEEDS", 2))))
async def test_tables_keep_their_own_time_and_approved_sheets_stay_as_they_were(database, seed):
    history = Chronicle(database, seed)
    await history.begin()
    for _ in range(50):
        channel = history.random.choice([APPROVING, OTHER])
        paperwork, verdict = history.any_paperwork()
        for request in (paperwork, history.any_play()):
            before = {each.id: each for each in history.characters}
            await history.as_a_player(request, channel)
            for now in history.characters:
                if (was := before.get(now.id)) and not now.approval.is_a_draft:
                    assert {*needing_approval(was.sheet, now.sheet)} <= MARKED_BY_A_TEST, request
        await history.do(verdict, APPROVING)
        await history.do(history.any_play(), channel)
        if history.random.random() < 0.15:
            away = await history.look(
                lambda uow: [c for c in history.characters if uow.whereabouts.table_of(c) == 0]
            )
            await history.do(PassTime(span=history.random.choice(PASSAGES[2:])), OTHER)
            assert all(each in history.characters for each in away)
        if history.random.random() < 0.2:
            before = await history.caught_up()
            recent = [n for n in history.standing if history.log[n - 1].entry.asked][-15:]
            undo = Undo(action=history.random.choice(recent[1:]), only_this_press=True)
            if (ruling := await history.do(undo, channel)) and history.characters:
                await history.check()
                assert await history.do(Undo(action=ruling.number), channel)
                assert await history.caught_up() == before
    await history.check()
    assert {"sheet submit", "gm approve", "gm undo"} <= {row.kind for row, _ in history.log}

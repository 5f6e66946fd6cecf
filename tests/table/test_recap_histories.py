"""A recap keeps to its length whatever was played, and reads the logs of earlier releases."""

import os
from functools import partial

import pytest

from bot.rules.engine.events import Event, EventKind
from bot.store.database import Database
from bot.store.migrate import migrate
from bot.store.repositories.characters import Identity
from bot.table.history.entry import Entry
from bot.table.history.reading import LoggedAction
from bot.table.history.story import Deed, Fight, Story
from bot.table.history.visibility import Viewer
from bot.table.permissions import Caller
from bot.table.queries.recap import MOST_FIGHTS, Recap, recap
from bot.table.service import GameService, Reader
from bot.ui.render import recap as render
from bot.ui.render.reply import messages
from tests.store.test_frozen_formats import CAMPAIGN, FORMAT_2, copy_of
from tests.support.histories import NOW, History
from tests.support.loopback import GUILD, TABLE
from tests.table.test_histories import any_ruling

PLAYER = Viewer(2, channel=10)


def told(found):
    (message,) = messages(render.recap(found, Reader(PLAYER, plain=True)))
    assert len(message["content"].split()) <= 300
    return message["content"]


@pytest.mark.parametrize("seed", range(int(os.environ.get("RAGEBOT_SEEDS", "3"))))
async def test_any_history_is_told_in_300_words(database, seed):
    history, recaps = History(database, seed), set()
    await history.begin()
    player = Caller(history.gm.server, 2, (10,), interaction=0)
    for step in range(120):
        ruling = step % 15 == 14
        await history.do(await any_ruling(history, 12) if ruling else history.any_play())
        if step % 6 == 5:
            anyone = history.random.choice(history.characters).id
            for caller, who in ((history.gm, None), (history.gm, anyone), (player, None)):
                found, _ = await history.table.view(caller, partial(recap, who=who, channel=None))
                recaps.add(told(found))
    assert len(recaps) > 10 and not any("upgrade" in each for each in recaps)


@pytest.mark.parametrize("word", ["a ", "_", "🐺", "_🐺* "])
def test_the_fullest_story_is_told_in_300_words(word):
    ids = range(1, 200)
    names = {id: f"{word * 50}"[:46] + str(id) for id in ids}
    story = Story(PLAYER, about=1, played=True, has_secrets=True, has_old_play=True)
    story.cast = {id: Identity(id, names[id], id, id > 100) for id in ids}
    story.players, story.met = dict.fromkeys(ids[:100]), dict.fromkeys(ids[100:])
    story.fallen = {id: id % 2 for id in ids}
    story.fights = [Fight(10, n, 999, fallen=story.fallen) for n in ids]
    for counter in (story.frenzies, story.scars, story.renown):
        counter.update({id: 500 if id % 2 else -500 for id in ids})
    story.botches.update({Deed(id, names[n]): 500 for id in ids for n in ids[:9]})
    story.reasons, story.ranks = dict.fromkeys(n * 6 for n in names.values()), dict.fromkeys(ids, 5)
    awards = {
        id: dict.fromkeys(("XP", "Glory", "Honor", "Wisdom"), -999_000 - id // 3) for id in ids
    }
    fights = [(each, ids[150:]) for each in story.fights[-MOST_FIGHTS:]]
    deeds, berserkers = story.botches, {*[*names][::2]}
    assert "Rank 5" in told(
        Recap(story, names, fights, deeds, deeds, berserkers, awards, True, 500)
    )


def test_ranks_and_renown_are_told_but_not_an_npcs():
    cast = {1: Identity(1, "Mara", 2, False), 2: Identity(2, "Elder", 1, True)}
    kinds = {EventKind.RENOWN: 1, EventKind.RANK: 2}
    events = [Event(kind=kind, who=id, amount=n) for kind, n in kinds.items() for id in cast]
    entry = Entry(number=1, at=NOW, kind="rank", user=1, roller=1, events=events)
    story = Story(PLAYER)
    story.add(LoggedAction(entry, 10, cast))
    text = told(
        Recap(
            story,
            {1: "Mara", 2: "Elder"},
            [],
            story.powers,
            story.failed_powers,
            set(),
            {},
            False,
            0,
        )
    )
    assert "Mara gained permanent Renown. Mara reached Rank 2." in text


@pytest.mark.parametrize("frozen", [CAMPAIGN, FORMAT_2 / "ragebot.db"], ids=["1", "2"])
async def test_play_from_an_earlier_format_is_told_in_part(frozen, tmp_path):
    async with copy_of(frozen, tmp_path) as url:
        database = Database(url)
        try:
            await migrate(database)
            table = GameService(database, lambda sides: 1, lambda: NOW)
            gm = Caller(GUILD, 1, (GUILD + TABLE,), interaction=0, manager=True)
            found, _ = await table.view(gm, partial(recap, who=None, channel=None))
        finally:
            await database.close()
    text = told(found)
    assert " played." in text and "fight" in text and "only in part" in text

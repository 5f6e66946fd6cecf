"""Random histories of play, override and undo, over all six systems."""

import pytest

from bot.rules.base.spans import Span
from bot.table.commands.override import Override
from bot.table.commands.play import TypedCommand
from bot.table.commands.time import PassTime
from bot.table.commands.undo import Undo
from tests.support.histories import History


@pytest.mark.parametrize("seed", range(3))
async def test_undoing_any_sequence_restores_everything_exactly(database, seed):
    history = History(database, seed)
    await history.begin()
    trail = []
    for _ in range(70):
        before = history.world, history.marks
        overruling = history.random.random() < 0.2
        entry = await history.do(await history.any_override() if overruling else history.any_play())
        trail += [(entry.number, before)] if entry and entry.undoable else []
    assert len(trail) > 25
    for number, before in reversed(trail):
        assert await history.do(Undo(action=number))
        assert (history.world, history.marks) == before


@pytest.mark.parametrize("seed", range(100, 104))
async def test_play_override_and_undo_in_any_order_keep_every_invariant(database, seed):
    history = History(database, seed, may_refund=True)
    await history.begin()
    for step in range(120):
        match history.random.randrange(10):
            case 0 | 3:
                await history.do(Undo(action=history.random.choice(history.log[-15:]).entry.number))
            case 1 | 2:
                await history.do(await history.any_override())
            case _:
                await history.do(history.any_play())
        if step % 4 == 3:
            await history.check()
    assert {"gm undo", "gm override"} <= {row.kind for row, _ in history.log}


@pytest.mark.parametrize("seed", range(200, 204))
async def test_an_undo_changes_only_whom_it_names_and_a_redo_puts_it_all_back(database, seed):
    history, undone = History(database, seed), 0
    await history.begin()
    for _ in range(25):
        for _ in range(3):
            overruling = history.random.random() < 0.2
            await history.do(await history.any_override() if overruling else history.any_play())
        target = history.random.choice(history.log[-12:]).entry
        world, standing = history.world, history.marks.keys()
        if not target.undoable or not (undo := await history.do(Undo(action=target.number))):
            continue
        for key in world.keys() | history.world.keys():
            was, now = world.get(key), history.world.get(key)
            if key[0] == "characters" and was != now and key[1] not in target.after.characters:
                assert (was or now).name in history.asked
        undone += 1
        if history.random.random() < 0.6:
            assert await history.do(Undo(action=undo.number))
            assert (history.world, history.marks.keys()) == (world, standing)
        await history.check()
    assert undone > 8


@pytest.mark.parametrize("seed", range(300, 302))
async def test_strangers_who_share_only_story_time_are_never_undone_together(database, seed):
    history = History(database, seed)
    await history.begin()
    own = {character.id: [] for character in history.characters}
    for _ in range(80):
        who = history.random.choice(history.characters)
        others = [character for character in history.characters if character is not who]
        match history.random.randrange(8):
            case 0:
                await history.do(PassTime(span=history.random.choice([Span.SCENE, Span.HOUR])), 10)
                continue
            case 1 | 2 if own[who.id]:
                number = history.random.choice(own[who.id])
                await history.do(history.random.choice([Undo, Override])(action=number), 10)
            case _:
                command = history.random.choice(["rage", "frenzy", "control", "wound"])
                typed = {"amount": 1} if command == "wound" else {}
                entry = await history.do(TypedCommand(command=command, typed=typed, who=who.id), 10)
                own[who.id] += [entry.number] if entry else []
        assert all(character in history.characters for character in others)
    assert {"gm undo", "gm override"} <= {heading.kind for heading, _ in history.log}
    await history.check()

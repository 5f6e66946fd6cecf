"""Random histories of play, override and undo, over all six systems."""

import os
from functools import partial

import pytest

from bot.rules.common.awards import Award
from bot.table.commands.party import CallForRoll, GiveAward
from bot.table.commands.play import TypedCommand
from bot.table.commands.time import PASSAGES, PassTime
from bot.table.history.kept_dice import KeptDice
from bot.table.rewriting import rewrite, timeline
from bot.table.rewriting.override import Override
from bot.table.rewriting.rolls import rolls_of
from bot.table.rewriting.undo import Undo
from tests.support.brute_force import played_from_nothing
from tests.support.histories import History


async def played(database, seed, steps):
    history = History(database, seed)
    await history.begin()
    for _ in range(steps):
        await history.do(history.any_play())
    return history


async def any_ruling(history, reach):
    if history.random.random() < 0.45:
        return await history.any_override(reach)
    recent = [e for row, e in history.log[-reach:] if not row.undone_by]
    return Undo(action=history.random.choice(recent).number, only_this_press=True)


async def caught_up(history):
    """A character may meet a night at once or when next used, and no one can tell which."""

    def present(uow):
        uow.number = 0  # A button is numbered by the action under way.
        things = history.world.items()
        return {key: uow.present(each) if key[0] == "characters" else each for key, each in things}

    return await history.look(present), history.standing


def without_left_faces(world):
    """Faces that an override had to spare wait on a prompt, and brute force is given none."""
    return {
        key: thing.replace(prompts=tuple(p.replace(faces="") for p in thing.prompts))
        if key[0] == "characters"
        else thing
        for key, thing in world.items()
    }


async def agrees_with_brute_force(database, seed, rulings):
    """Give how many later actions the rewrites changed or took."""
    history, reached = await played(database, seed, 60), 0
    first = {each.entry.number: each for each in history.log}
    faces = {n: {e.roll.key: e.roll.faces for e in each.entry.rolls} for n, each in first.items()}
    left_out, overrides = set(), {}
    for _ in range(rulings):
        request = await history.any_override(50)
        if history.random.random() < 0.5 or not request.action:
            playing = [n for n in history.standing if first.get(n) and first[n].entry.asked]
            request = Undo(action=history.random.choice(playing[6:]), only_this_press=True)
        if isinstance(request, Override) and request.outcome:
            rolls = await history.look(partial(rolls_of, stored=history.log[request.action - 1]))
            roll = next((each for each in rolls if each.record.key == request.roll), None)
            assert roll, "an earlier rewrite lost the roll"
            pinned = request.replace(outcome=roll.read(request.outcome)) if roll.labels else request
        else:
            pinned = request
        if not (ruling := await history.do(request)) or ruling.ruling.of != request.action:
            continue
        if isinstance(request, Undo):
            left_out |= {n for n in ruling.ruling.taken if n not in ruling.ruling.later}
        else:
            overrides.setdefault(request.action, []).append(pinned)
        for _, entry in history.log:
            first.setdefault(entry.number, history.log[entry.number - 1])
            for roll in (event.roll for event in entry.rolls if entry.asked):
                # Only dice that a roll never had before may be new.
                had = faces[entry.number].get(roll.key, ())
                typed = getattr(request, "roll", None) == roll.key and request.options.faces
                same_dice = [f.die for f in had[:1]] == [f.die for f in roll.faces[:1]]
                if same_dice and not (typed and entry.number == request.action):
                    assert had[: len(roll.faces)] == roll.faces[: len(had)]
                if typed or len(roll.faces) > len(had) or not same_dice:
                    faces[entry.number][roll.key] = roll.faces
        log = [first[n] for n in sorted(first)]
        second, refused = await played_from_nothing(database, log, left_out, overrides, faces)
        assert refused == {n for n in ruling.ruling.later if first[n].entry.asked}
        assert without_left_faces(history.world) == second.world
        for number, events in history.standing.items():
            told = [each for each in events if not each.text.startswith("Entered but")]
            assert not first[number].entry.asked or told == [*second.standing[number]]
        await history.check()
        left_out |= refused
        reached += len(refused) + len(ruling.ruling.changed)
    return reached


@pytest.mark.parametrize("seed", range(int(os.environ.get("RAGEBOT_SEEDS", 4))))
async def test_a_rewrite_agrees_with_playing_it_all_again(database, seed):
    await agrees_with_brute_force(database, seed, rulings=4)


def _ignore_sheets(patch):
    patch.setattr(rewrite, "character_subject", lambda id: "nobody")


def _ignore_the_combat(patch):
    patch.setattr(timeline.Timeline, "unsettled_channels", frozenset())


def _roll_again(patch):
    patch.setattr(KeptDice, "of", classmethod(lambda cls, events: cls()))


@pytest.mark.parametrize("damage", [_ignore_sheets, _ignore_the_combat, _roll_again])
async def test_brute_force_notices_a_broken_replay(database, monkeypatch, damage):
    damage(monkeypatch)
    with pytest.raises(AssertionError):
        for seed in range(12):
            await agrees_with_brute_force(database, seed, rulings=4)


@pytest.mark.parametrize("seed", range(100, 100 + int(os.environ.get("RAGEBOT_SEEDS", 4))))
async def test_any_ruling_can_be_reversed_at_once_and_then_made_again(database, seed):
    history, made = await played(database, seed, 40), 0
    for _ in range(10):
        for _ in range(4):
            await history.do(history.any_play())
        before = await caught_up(history)
        press = history.random.choice(["Confirm"] * 3 + ["Take back all since"])
        if not (ruling := await history.do(await any_ruling(history, 30), press=press)):
            continue
        after, made = await caught_up(history), made + 1
        await history.check()
        reversal = await history.do(Undo(action=ruling.number))
        assert reversal, history.refusal
        assert await caught_up(history) == before
        if history.random.random() < 0.7:
            assert await history.do(Undo(action=reversal.number))
            assert await caught_up(history) == after
        await history.check()
    assert made > 5


@pytest.mark.parametrize("seed", range(200, 202))
async def test_undoing_any_sequence_from_its_end_restores_everything_exactly(database, seed):
    history, trail = await played(database, seed, 0), []
    for _ in range(60):
        before = history.world, history.standing
        overruling = history.random.random() < 0.2
        entry = await history.do(await history.any_override() if overruling else history.any_play())
        trail += [(entry.number, before)] if entry and entry.undoable else []
    assert len(trail) > 25
    for number, before in reversed(trail):
        assert await history.do(Undo(action=number, only_this_press=True))
        assert (history.world, history.standing) == before


@pytest.mark.parametrize("seed", range(300, 302))
async def test_strangers_who_share_only_time_calls_and_awards_never_change_each_other(
    database, seed
):
    history = await played(database, seed, 0)
    own = {character.id: [] for character in history.characters}
    shared = [PassTime(span=span) for span in PASSAGES]
    shared += [CallForRoll(pool="3"), GiveAward(award=Award(xp=1))]
    for _ in range(60):
        who = history.random.choice(history.characters)
        others = [character for character in history.characters if character is not who]
        match history.random.randrange(8):
            case 0 | 3:
                await history.do(history.random.choice(shared), 10)
                continue
            case 1 if own[who.id]:
                await history.do(Undo(action=history.random.choice(own[who.id])), 10)
            case 2:
                roll = TypedCommand(command="roll", typed={"dice": "d6"}, who=who.id)
                own[who.id].append((await history.do(roll, 10)).number)
                for number in own[who.id][-3:]:
                    await history.do(Override(action=number), 10)
                await history.do(Override(action=number, outcome="4"), 10)
            case _:
                command = history.random.choice(["rage", "frenzy", "control", "wound"])
                typed = {"amount": 1} if command == "wound" else {}
                entry = await history.do(TypedCommand(command=command, typed=typed, who=who.id), 10)
                own[who.id] += [entry.number] if entry else []
        assert all(character in history.characters for character in others)
    assert {"gm undo", "gm override"} <= {heading.kind for heading, _ in history.log}
    await history.check()

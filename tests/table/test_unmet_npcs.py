"""Two servers whose GMs prepare different NPCs look the same to a player who has met neither."""

import random
import re

import pytest

from bot.rules.catalog import RULEBOOK
from tests.support.characters import OPTIONS
from tests.support.loopback import SIDE_ROOM
from tests.support.probing import all_suggestions, probes, unhurried
from tests.support.random_play import equipped, likely_command
from tests.support.server import in_the_open

# The first of each pair is in no combat, and the second is in another channel's.
HIDDEN = (("Traitor", "Spy"), ("Stranger", "Mole"))
GUESSES = ["Traitor", "Spy", "Trai", "traitor (NPC)", "Spy (foes)"]


def preparations(chance, system):
    """List what a GM does behind the screen. `{}` stands for the NPC's name."""
    states = [*RULEBOOK.playable[system].every_state, "Cursed"]
    command, options = likely_command(chance, equipped(system))
    return [
        *[("gm state", {"set": chance.choice(states), "reason": "{} is ready"}) for _ in range(2)],
        ("gm award", {"xp": 2, "reason": "{} sold them out"}),
        ("gm give", {}),
        ("sheet set", {"field": "xp", "value": "+1"}),
        ("combat set", {"initiative": 7}),
        ("combat down", {}),
        ("orders", {"defence": "take"}),
        ("wound", {"amount": 1, "secret": True}),
        ("round", {"secret": True}),
        *[(command, options | {"secret": True})] * (command not in ("attack", "card", "challenge")),
    ]


async def answered(gm, command, **options):
    reply = await gm(command, **options)
    answers = [each for each in reply.labels if each.startswith(("As an NPC", "Impose", "Confirm"))]
    return await gm.click(reply, answers[0]) if reply.private and answers else reply


async def prepare(server, name, command, options):
    options = {k: v.format(name) if isinstance(v, str) else v for k, v in options.items()}
    if command == "gm give":
        options["member"] = server.ana.member
    return await answered(server.gm, command, character=name, **options)


async def look_up(world, server, system):
    ana, last = server.ana, int(re.search(r"#(\d+)", (await server.gm("log")).text)[1])
    asked = [("log", {"action": number}) for number in range(1, last + 1)]
    asked += [("log", {"view": view}) for view in ("tonight", "dice", "recap")]
    asked += [(command, {}) for command in ("log", "sheet list", "privacy export", "combat status")]
    asked += [(command, {"character": "Rival"}) for command in ("sheet show", "log")]
    replies = [await unhurried(world, ana(command, **options)) for command, options in asked]
    seen = [(*ask, r.text, r.labels, r.files) for ask, r in zip(asked, replies, strict=True)]
    seen += (await all_suggestions(world, ana, system, GUESSES[0])).items()
    return [str(each).replace(str(server.id), "") for each in seen]


async def all_that_ana_sees(world, server, system, hidden):
    chance, gm, seen = random.Random(system), server.gm, []
    server.dice.__init__()

    async def watch(label, work, *, own=False):
        reply = await unhurried(world, work)
        reply = reply if own else in_the_open(reply)
        seen.append(str((label, reply.text, reply.labels)))

    await server.ana.new(system, "Hero")
    await server.ben.new(system, "Rival")
    for name in hidden:
        await watch("new", gm.new(system, name, npc=True))
    await gm.at(SIDE_ROOM).ok("combat start")
    await gm.at(SIDE_ROOM).ok("combat join", character=hidden[1])
    blow = "attack" if "attack" in RULEBOOK.playable[system].command_named else "challenge"
    await gm.at(SIDE_ROOM)(blow, character=hidden[1], target="Rival")
    steps = [(nth, *each) for nth in (0, 1) for each in preparations(chance, system)]
    chance.shuffle(steps)
    for nth, command, options in steps:
        await watch((command, nth), prepare(server, hidden[nth], command, options))
        if chance.random() < 0.2:
            await watch("override", answered(gm, "gm override", faces="2"))
        if chance.random() < 0.2:
            await watch("undo", answered(gm, "gm undo"))
        if chance.random() < 0.2:
            await watch("scene", gm("gm time", passed="scene"))
    for command, options in probes(chance, system, GUESSES):
        await watch((command, options), server.ana(command, **options), own=True)
    return seen + await look_up(world, server, system)


@pytest.mark.parametrize("system", OPTIONS)
async def test_a_player_cannot_tell_which_npcs_are_prepared(world, new_server, system):
    first, second = [
        await all_that_ana_sees(world, await new_server(), system, hidden) for hidden in HIDDEN
    ]
    differences = [pair for pair in zip(first, second, strict=False) if pair[0] != pair[1]]
    assert not differences, "\n".join(f"{a[:300]}\n{b[:300]}\n" for a, b in differences)
    assert len(first) == len(second)


async def test_an_attack_on_an_unmet_npc_reaches_no_sheet(gm, ana):
    await ana.new("heroes", "Hrolf")
    await gm.new("heroes", "Traitor", npc=True)
    before = await gm.sheet("Traitor")
    assert "Traitor (no sheet)" in (await ana.ok("attack", target="Traitor")).text
    assert "Traitor" not in (await ana("combat status")).text
    assert await gm.sheet("Traitor") == before
    await gm.ok("attack", character="Traitor", target="Hrolf")
    assert "Traitor" in (await ana("combat status")).text


async def test_the_gm_is_told_what_the_channel_is_not(gm, ana):
    await gm.new("heroes", "Traitor", npc=True)
    award = await gm.ok("gm award", character="Traitor", xp=2, reason="sold them out")
    assert "sold them out" in (await gm.follow_up(award)).text
    assert "sold them out" not in in_the_open(award).text


async def test_a_button_that_was_offered_behind_the_screen_is_pressed_there(gm, ana):
    await gm.new("apocalypse", "Traitor", npc=True)
    await gm("rage", character="Traitor", faces="9 9 9 9 2", secret=True)
    await gm.new("bluemountain", "Spy", npc=True)
    await gm.ok("gm state", character="Spy", set="berserk")
    for name in ("Traitor", "Spy"):
        sheet = await gm("sheet show", character=name)
        assert (await gm.click(sheet, sheet.labels[0])).private
        assert name not in (await ana("log")).text


async def test_a_character_changing_hands_is_news_if_a_player_has_it_on_either_side(gm, ana):
    await gm.new("heroes", "Traitor", npc=True)
    for npc in (False, True):
        given = await gm.ok("gm give", character="Traitor", member=ana.member, npc=npc)
        assert "Traitor" in in_the_open(given).text

"""Two histories that differ only in hidden numbers look the same to a player."""

import json
import random
import re
from collections import deque
from dataclasses import replace

import pytest

from bot.rules.catalog import RULEBOOK
from bot.rules.dice.dice import Sum
from bot.rules.dice.roller import Roller
from tests.support.characters import OPTIONS
from tests.support.commands import Typed
from tests.support.loopback import SIDE_ROOM
from tests.support.probing import all_suggestions, probes, unhurried
from tests.support.random_play import any_action
from tests.support.server import in_the_open

# Two NPCs for each system, with enough of everything that neither soon runs out.
NPCS = {
    "apocalypse": (
        {"rage": 8, "gnosis": 7, "willpower": 9, "brawl": 2, "strength": 2, "dodge": 1, "wits": 2},
        {"rage": 9, "gnosis": 9, "willpower": 8, "brawl": 4, "strength": 4, "dodge": 3, "wits": 4},
    ),
    "werewolf5": (
        {"stamina": 5, "composure": 5, "resolve": 4, "strength": 2, "brawl": 1, "athletics": 1},
        {"stamina": 5, "composure": 4, "resolve": 5, "strength": 4, "brawl": 3, "athletics": 4},
    ),
    "bluemountain": (
        {"willpower": 30, "primal_urge": 2, "rage_max": 7, "tmr": 8, "hp": 200},
        {"willpower": 34, "primal_urge": 9, "rage_max": 9, "tmr": 14, "hp": 250},
    ),
    "larp": ({"rage": 8, "gnosis": 7, "willpower": 9}, {"rage": 9, "gnosis": 9, "willpower": 8}),
    "dragonwarriors": (
        {"rank": 7, "intelligence": 8, "attack": 17, "defence": 9, "hp": 50, "armour": 1},
        {"rank": 9, "intelligence": 12, "attack": 23, "defence": 13, "hp": 60, "armour": 3},
    ),
    "heroes": (
        {"st": 25, "dx": 10, "iq": 8, "en": 20, "ar": 0, "move": 4},
        {"st": 30, "dx": 11, "iq": 11, "en": 25, "ar": 3, "move": 8},
    ),
}
EXTRAS = ({"attack": 5, "defence": 4, "armour": 1}, {"attack": 9, "defence": 8, "armour": 2})
PLAYER, NPC = "Hero", "Villain"


class Twin:
    """The first history records each roll's outcome. The second gets it from other hidden dice."""

    def __init__(self, monkeypatch):
        self.step, self.second, self.secret, self.rolls = 0, False, False, deque()
        real = Roller.roll

        def roll(roller, check):
            # A hero's damage dice are hidden too, since they would give away the armour.
            armoured = ":damage:" in check.key and isinstance(check.die, Sum)
            hidden = self.secret or armoured or not check.key.startswith("1:")
            chance = random.Random(f"{self.step} {check.key} {hidden and self.second}")
            roller._chance = lambda sides: chance.randint(1, sides)
            own = real(roller, check)
            if not self.second:
                self.rolls.append(own)
            elif self.rolls and self.rolls[0].check.key == check.key:
                first = self.rolls.popleft()
                judged = replace(check, judge=lambda _: first.natural)
                return replace(own, check=judged, outcome=first.outcome)
            return own

        monkeypatch.setattr(Roller, "roll", roll)


def public_outcome(reply, board):
    """What must match for the two histories to count as the same in public."""
    headlines = [line for line in reply.text.splitlines() if line.startswith("##")]
    states = [line.partition(")")[2] for line in board.text.splitlines()]
    return (headlines, reply.labels) if not reply.private else (), states


async def everything_for(server, last):
    ana, seen = server.ana, []
    asked = [("log", {}), ("log", {"character": NPC}), ("log", {"character": PLAYER})]
    asked += [("log", {"view": view}) for view in ("tonight", "dice", "recap")]
    asked += [("log", {"action": n}) for n in range(1, last + 1)]
    asked += [("sheet show", {"character": name}) for name in (NPC, PLAYER, "Guard")]
    asked += [("sheet export", {"character": name}) for name in (NPC, PLAYER)]
    asked += [
        (command, {}) for command in ("sheet list", "privacy export", "combat status", "moon")
    ]
    asked += [("combat status", {"secret": True}), ("odds", {"target": NPC}), ("odds", {})]
    for command, options in asked:
        reply = await ana(command, **options)
        seen.append((command, options, reply.text, reply.labels, reply.files))
    for command, option in (
        ("attack", "target"),
        ("sheet show", "character"),
        ("gm override", "roll"),
    ):
        seen.append(await ana.suggestions(command, option))
    seen.append(await ana.suggestions("sheet set", "field", character=NPC))
    return [str(each).replace(str(server.id), "") for each in seen]


def any_move(chance, system, replies):
    """A member's name, then a button's label on an earlier reply, or a command and its options."""
    who = chance.choice([NPC, NPC, PLAYER, "Guard"])
    offers = [(n, label) for n, each in enumerate(replies) for label in each.labels][-6:]
    if offers and chance.random() < 0.35:
        return "press", chance.choice(offers)
    if chance.random() < 0.3:
        return chance.choice(
            [
                *[("round", {})] * 2,
                ("gm undo", {}),
                ("gm override", {"faces": "2"}),
                ("gm time", {"passed": "scene"}),
                ("roll", {"dice": "d20", "character": NPC}),
                ("attack", {"character": who, "target": NPC if who == PLAYER else PLAYER}),
                ("pool", {"size": 4, "character": "Guard"}),
            ]
        )
    sheet = RULEBOOK.playable[system].sheet.new(OPTIONS[system])
    # That a GM could add a card to a hand tells of its dots, but no player can make them try.
    while not isinstance(action := any_action(chance, sheet), Typed) or "hand" in action.command:
        pass
    options = {name: v for name, v in action.options.items() if name not in ("amount", "armour")}
    if action.command in ("wound", "heal"):
        options["amount"] = 1
    if action.command in ("attack", "card"):
        options["target"] = NPC if who == PLAYER else PLAYER
    return action.command, options | {"character": who, "secret": chance.random() < 0.15}


async def twin_fights(world, new_server, monkeypatch, system):
    """Open the same fight on two servers, against foes whose numbers differ."""
    servers, twin = [await new_server() for _ in range(2)], Twin(monkeypatch)

    async def in_both(do):
        twin.rolls.clear()
        twin.step += 1
        results = []
        for twin.second, server in enumerate(servers):
            results.append(await unhurried(world, do(server, twin.second)))
        return results

    await in_both(lambda server, _: server.ana.new(system, PLAYER))
    await in_both(lambda server, n: server.gm.new(system, NPC, npc=True, **NPCS[system][n]))
    await in_both(lambda server, _: server.gm.ok("combat start"))
    await in_both(lambda server, n: server.gm.ok("combat join", character="Guard", **EXTRAS[n]))
    await in_both(lambda server, _: server.gm.ok("combat join", character=NPC))
    await in_both(lambda server, _: server.ana.ok("combat join"))
    return servers, twin, in_both


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("system", NPCS)
async def test_a_player_cannot_tell_them_apart(world, new_server, monkeypatch, system, seed):
    servers, twin, in_both = await twin_fights(world, new_server, monkeypatch, system)
    chance, replies = random.Random(f"{system}{seed}"), ([], [])
    twin.secret = True
    await in_both(lambda server, n: server.gm("roll", dice=f"d20+{n}", secret=True, note=str(n)))
    await in_both(lambda s, n: s.gm.at(SIDE_ROOM).ok("roll", dice=f"d8+{n}", character=PLAYER))

    for _ in range(70):
        command, options = any_move(chance, system, replies[0])
        twin.secret = command != "press" and options.get("secret", False)

        async def move(server, n, command=command, options=options):
            if command == "press":
                return await server.gm.click(replies[n][options[0]], options[1])
            return await server.gm(command, **options)

        pair = await in_both(move)
        boards = await in_both(lambda server, _: server.ana("combat status"))
        outcomes = [*map(public_outcome, pair, boards)]
        assert outcomes[0] == outcomes[1], "these histories part in public: choose another seed"
        first, second = (in_the_open(reply) for reply in pair)
        assert (first.text, first.labels) == (second.text, second.labels)
        assert boards[0].text == boards[1].text
        for kept, reply in zip(replies, pair, strict=True):
            kept.append(reply)

    last = int(re.search(r"#(\d+)", (await servers[0].gm("log")).text)[1])
    seen = await in_both(lambda server, _: everything_for(server, last))
    for first, second in zip(*seen, strict=True):
        assert first == second
    sheets = await in_both(lambda server, _: server.gm.sheet(NPC))
    assert last > 25 and json.dumps(sheets[0]) != json.dumps(sheets[1])


@pytest.mark.parametrize("system", NPCS)
async def test_refusals_and_suggestions_tell_a_player_nothing(
    world, new_server, monkeypatch, system
):
    _, _, in_both = await twin_fights(world, new_server, monkeypatch, system)
    own = [{"character": NPC, "field": name, "value": "3"} for name in ("Tracking", "Torture")]
    if "own_traits" in RULEBOOK.playable[system].sheet.model_fields:
        asked = await in_both(lambda server, n: server.gm("sheet set", **own[n]))
        await in_both(lambda server, n: server.gm.click(asked[n], "Add"))

    differences, refused = [], 0
    for command, options in probes(random.Random(system), system, [NPC, "Guard"]):
        pair = await in_both(lambda server, _, c=command, o=options: server.ana(c, **o))
        if any(reply.private for reply in pair):
            refused += 1
            first, second = ((reply.text, reply.labels) for reply in pair)
            differences += [(command, options, first, second)] * (first != second)
        else:  # What was played is taken back, so that each probe meets the same table.
            await in_both(lambda server, _: server.gm.rules("gm undo"))
    first, second = await in_both(lambda server, _: all_suggestions(world, server.ana, system, NPC))
    assert not differences and first == second
    assert refused > 10 and any(first.values())

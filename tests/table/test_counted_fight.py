"""Four Garou fight six riflemen and a Dancer, and every message and input is counted.

The house rules are the defaults, so initiative is rolled each round. No player has a standing
order. Everyone acts when the board says so, and ends their turn if it has not passed by itself.
A round includes the press that starts the next.
Lining up, before the first, is not counted.
"""

import re
from typing import NamedTuple

import pytest

from tests.support import loopback
from tests.support.server import Actor
from tests.table.test_fights import posted
from tests.table.test_volley import blows, line_up

MOST_MESSAGES, MOST_INPUTS, MOST_OF_THE_GMS, MOST_BUTTONS = 15, 22, 4, 8
PACK = ("Mara", "Jax", "Winter", "Oak")
GAROU = """Name: {name}
Breed: Homid
Auspice: Ahroun
Tribe: Get of Fenris
Rank: 2
Form: Crinos
Strength 3, Dexterity 3, Stamina 3
Charisma 2, Manipulation 2, Appearance 2
Perception 3, Intelligence 2, Wits 3
Athletics 3, Brawl 3
Rage 5, Gnosis 3, Willpower 5
Gifts: Razor Claws, Resist Pain"""


class Count(NamedTuple):
    messages: int
    inputs: int
    of_the_gms: int


class Fight:
    def __init__(self, server, now, monkeypatch, *, typed):
        self.typed = typed
        self.server, self.gm, self.now, self.board = server, server.gm, now, None
        self.pack = {
            name: Actor(server.discord, loopback.Member(710 + n, name.lower(), guild=server.id))
            for n, name in enumerate(PACK)
        }
        # Inputs are counted as Discord delivers them, so that none can be left out.
        self.replies, send = [], server.discord.send

        async def counted(event):
            self.replies.append(reply := await send(event))
            return reply

        monkeypatch.setattr(server.discord, "send", counted)

    def so_far(self):
        members = [int(each.event["member"]["user"]["id"]) for each in self.replies]
        return Count(len(posted(self.server)), len(members), members.count(self.gm.id))

    async def line_up(self):
        for name, player in self.pack.items():
            await player.paste(GAROU.format(name=name), system="apocalypse")
        await self.pack["Jax"]("hand add", card="Body Blow")
        self.board = await self.gm.ok("combat start")
        for player in self.pack.values():
            await player.click(await self.now(self.board), "Join")
        await self.gm.ok("combat join", stock="Rifleman", count=6)
        await self.gm.ok("combat join", stock="Dancer")

    async def channel(self):
        """Each public message as it stands, the latest first."""
        await self.now(self.board)
        return [loopback.Reply({}, messages=[each]) for each in reversed(posted(self.server))]

    async def latest_with(self, label):
        return next(each for each in await self.channel() if label in each.labels)

    async def whose_turn(self):
        found = re.search(r"▶ \*\*(.+?)\*\*", (await self.now(self.board)).text)
        return found and found[1]

    async def a_rifleman(self):
        lines = re.findall(r"\*\*(Rifleman \d)\*\*(.*\n.*)", (await self.now(self.board)).text)
        standing = (name for name, state in lines if not re.search("Incap|down|Dead", state))
        return max(standing, default="Dancer")

    async def defend(self):
        """Everyone dodges the Dancer. Only Oak tries to dodge bullets, which is much harder."""
        while owing := re.search(
            r"\*\*(\w+)\*\*.* owes a defence", (await self.now(self.board)).text
        ):
            name, player = owing[1], self.pack[owing[1]]
            asking = next(
                each
                for each in await self.channel()
                if any(label.startswith(("Defend", "Take it")) for label in each.labels)
            )
            if opens := [x for x in asking.labels if x in ("Defend", f"Defend ({name})")]:
                asking = await player.click(asking, opens[0])
            while "Take it" in asking.labels:
                dodges = name == "Oak" or "Dancer" in asking.text
                wanted = ["Dodge the rest", "Dodge"] if dodges else ["Take the rest"]
                label = next(
                    (x for w in wanted for x in asking.labels if x.startswith(w)), "Take it"
                )
                asking = await player.click(asking, label)

    async def stay_active(self):
        for name, player in self.pack.items():
            label = f"Rage to stay active ({name})"
            if offers := [each for each in await self.channel() if label in each.labels]:
                await player.click(offers[0], label)

    async def play(self, turns):
        """Play a round in the board's order. Riflemen go in together, when one's turn comes."""
        turns = dict(turns)
        while name := await self.whose_turn():
            key = name.split()[0]
            key = "first rifleman" if key == "Rifleman" and "first rifleman" in turns else key
            await turns.pop(key)(self, self.pack.get(name, self.gm))
            await self.defend()
            await self.stay_active()
            if name in self.pack and await self.whose_turn() == name:
                await self.pack[name].click(await self.latest_with("End turn"), "End turn")

    async def next_round(self):
        self.board = await self.gm.click(await self.latest_with("Next round"), "Next round")

    async def panel_of(self, member):
        return await member.click(await self.latest_with("Act"), "Act")


def strikes(*, with_rage=0, at=None, weapon="Claw"):
    """The Act panel buys an action if it must, but someone who types has to say so."""

    async def turn(fight, player):
        if fight.typed:
            defended = re.search("▶.*defending", (await fight.now(fight.board)).text)
            for blow in range(1 + with_rage):
                options = {"target": at or await fight.a_rifleman(), "weapon": weapon}
                await player.ok("attack", extra=bool(blow or defended), **options)
            return
        panel = await fight.panel_of(player)
        if not any(each.startswith(weapon) for each in panel.selects):
            panel = await player.choose(panel, "With what", weapon)
        for _ in range(1 + with_rage):
            await player.choose(await fight.now(panel), "at whom", at or await fight.a_rifleman())

    return turn


def gift_and_claws(name, *, extra):
    async def turn(fight, player):
        await player.ok("use", name=name)
        await player.ok("attack", target=await fight.a_rifleman(), extra=extra)

    return turn


async def card(fight, player):
    await player.ok("card", name="Body Blow", target="Dancer")


async def frenzy(fight, player):
    fight.server.load(9, 9, 9, 9, 2, 2)  # The taunt makes Rage 6, and four successes are a frenzy.
    await player.click(await player.ok("rage", trigger="taunt"), "Berserk")
    await player.ok("attack", target=await fight.a_rifleman())


async def break_free(fight, player):
    panel = await fight.panel_of(player)
    fight.server.load(*[9] * 9)
    await player.choose(panel, "Something else", "Break free")


async def volley(fight, gm):
    call = (await fight.channel())[0]
    await gm.click(call if "All attack" in call.labels else await fight.panel_of(gm), "All ")


async def burst(fight, gm):
    await gm.ok("attack", character=await fight.whose_turn(), target="Oak", fire="burst")


def dancer(weapon, target, *faces):
    async def turn(fight, gm):
        fight.server.load(*faces)
        await gm.ok("attack", character="Dancer", target=target, weapon=weapon)

    return turn


ROUNDS = (
    {
        "Mara": gift_and_claws("Razor Claws", extra=True),
        "Jax": card,
        "Winter": gift_and_claws("Resist Pain", extra=False),
        "Oak": break_free,
        "Dancer": dancer("hold", "Oak", *[9] * 8),
        "Rifleman": volley,
    },
    {
        "Mara": strikes(),
        "Jax": strikes(with_rage=1, at="Dancer"),
        "Winter": frenzy,
        "Oak": strikes(weapon="Grapple"),
        "Dancer": dancer("claw", "Mara"),
        "first rifleman": burst,
        "Rifleman": volley,
    },
    {
        "Mara": strikes(with_rage=1, at="Dancer"),
        "Jax": strikes(),
        "Winter": strikes(at="Dancer"),
        "Oak": strikes(),
        "Dancer": dancer("bite", "Jax"),
        "Rifleman": volley,
    },
)


# The aim is 22 inputs. Players who make their plain attacks from Act miss it in the second round,
# since each must open the panel first, and choose any change of weapon there.
@pytest.mark.parametrize(
    ("typed", "most_inputs"), [(True, MOST_INPUTS), (False, 26)], ids=["typed", "from Act"]
)
async def test_four_garou_against_six_riflemen_and_a_dancer(
    server, now, monkeypatch, typed, most_inputs
):
    fight, counts = Fight(server, now, monkeypatch, typed=typed), []
    edits = len(server.discord.edits)
    await fight.line_up()
    for turns in ROUNDS:
        before = fight.so_far()
        await fight.play(turns)
        await fight.next_round()
        await fight.channel()
        counts.append(Count(*(b - a for a, b in zip(before, fight.so_far(), strict=True))))
    print(*counts, sep="\n")

    story = "\n".join(each.text for each in await fight.channel())
    for happened in (
        "Assault rifle, burst · at Oak",
        "## Oak: Held",
        "Oak · Break free\n## Breaks free",
        "Oak · Grapple · at Rifleman",
        "Card: **Body Blow**",
        "to difficulty, Razor Claws −1",
        "Winter · Gift used\n## Resist Pain",
        "Jax: An extra action, for 1 Rage",
        "Frenzy: **Berserk frenzy**",
        "Mara · Dodge:",
        "Oak · Dodge:",
    ):
        assert happened in story
    assert all(f"Rifleman {n}" in story for n in range(1, 7))
    options = (each.event["data"].get("options", ()) for each in fight.replies)
    assert not {o["name"] for given in options for o in given} & {"modifier", "difficulty", "faces"}

    # These are all the messages, public and private, as they were sent and after each edit.
    sent = [message for reply in fight.replies for message in reply.messages]
    shown = [*sent, *server.posts(), *server.discord.edits[edits:]]
    assert max(len(loopback.Reply({}, messages=[each]).buttons) for each in shown) <= MOST_BUTTONS
    messages, inputs, of_the_gms = map(max, zip(*counts, strict=True))
    assert messages <= MOST_MESSAGES and inputs <= most_inputs and of_the_gms <= MOST_OF_THE_GMS


async def test_the_gm_s_call_sends_them_all_in_but_only_in_its_round(server, gm, ana):
    board = await line_up(server, 2, jax=False)
    await gm.ok("combat set", character="Mara", initiative=40)
    call = await ana.ok("turn")
    assert (await ana.click(call, "All attack")).private
    assert len(blows(await gm.click(call, "All attack"))) == 2
    await gm.click(board, "Next round")
    late = await gm.click(call, "All attack")
    assert late.private and "was for round 1" in late.text


async def test_one_foe_s_call_offers_no_volley(server, gm, ana):
    await line_up(server, 1, jax=False)
    await gm.ok("combat set", character="Mara", initiative=40)
    assert (await ana.ok("turn")).labels == ["Act"]


@pytest.mark.parametrize("guards", [7, 8])
async def test_more_than_eight_answers_are_a_select(server, ana, now, guards):
    await line_up(server, guards, jax=False)
    asked = await ana.refused("At whom", "attack")  # Someone with no sheet is one more answer.
    if guards == 7:
        assert len(asked.labels) == 8 and not asked.selects
        return
    assert not asked.labels
    blow = await ana.choose(asked, "Choose one", "Guard 8")
    assert "at Guard 8" in blow.text and not blow.private
    assert not (await now(asked)).selects

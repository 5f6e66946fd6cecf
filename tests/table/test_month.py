"""A month on a play-by-post server: 40 players, three GMs, and six threads at once.

No number is kept outside the bot. The sums here are only what the rules say it should hold.
"""

import asyncio
import re
from dataclasses import dataclass

from tests.support.loopback import SCENES, SIDE_ROOM
from tests.support.made_by_the_book import JUNO, MARA
from tests.support.server import Actor

PLAYERS, SESSIONS = 40, 4


@dataclass
class Scene:
    gm: Actor
    players: dict[str, Actor]  # The keys are their characters' names.
    xp: int  # This scene's GM gives this much a session, and no other gives the same.
    is_apocalypse: bool

    @property
    def absent(self):
        """This player makes a character, and then misses every session but the first."""
        return [*self.players][-1]


def cast(server):
    gms = [server.gm.but(id=server.gm.id + 100 + n, name=f"gm {n}") for n in range(3)]
    scenes = [Scene(gms[n % 3].at(t), {}, n + 2, n < 4) for n, t in enumerate(SCENES)]
    for n in range(PLAYERS):
        player = server.ana.but(id=server.ana.id + 200 + n, name=f"player {n}")
        scenes[n % 6].players[f"Wolf{n:02}"] = player.at(SCENES[n % 6])
    return gms, scenes


async def create(scene):
    """Characters are made in a channel that everyone shares."""
    system, block = ("apocalypse", MARA) if scene.is_apocalypse else ("werewolf5", JUNO)
    for name, player in scene.players.items():
        player = player.at(SIDE_ROOM)
        await player.paste(block, name=name, system=system)
        assert "Over" not in (await player("sheet check")).text
        await player.refused("is a draft", "attack", target="a shadow")
        await player.click(await player("sheet submit"), "Submit")


async def review(gm):
    """Approve until nothing waits. Another GM may get to any of it first."""
    while "Approve" in (waiting := await gm("gm review")).labels:
        await gm.click(waiting, "Approve")


async def open_thread(scene):
    await scene.gm.click(await scene.gm("gm table"), "Only this thread")
    for name, player in scene.players.items():
        await player("sheet use", character=name)


async def session(scene, number):
    gm, names = scene.gm, set(scene.players)
    await gm.ok("gm time", passed="session")
    for name, player in scene.players.items():
        if number == 1 or name != scene.absent:
            await player.ok("pool", size="wits")
    await gm.ok("pool", size="wits", character=scene.absent)
    called = await gm.ok("gm call", pool="wits")
    assert set(re.findall(r"Wolf\d\d", called.text)) == names
    await gm.ok("gm award", xp=scene.xp, reason=f"Session {number}")
    if scene.is_apocalypse:
        await gm.ok("gm award", character=min(names), glory=5)
    recap = await scene.players[min(names)]("log", view="recap")
    assert set(re.findall(r"Wolf\d\d", recap.text)) <= names and min(names) in recap.text


async def spend(scene):
    for name, player in scene.players.items():
        if name != scene.absent:
            await player.confirmed("xp spend", trait="stealth" if scene.is_apocalypse else "drive")


async def rank_up(scene):
    """An Ahroun starts with Glory 2 and Honor 1, and needs 4, 1 and a Wisdom for Rank 2."""
    gm, name = scene.gm, min(scene.players)
    for _ in range(2):  # Four sessions gave 20 temporary Glory.
        await gm.click(await gm("sheet show", character=name), "Rite of Accomplishment")
    earned = await gm.ok("gm award", character=name, wisdom=1, permanent=True)
    await gm.click(earned, next(label for label in earned.labels if label.startswith("Grant")))
    sheet = await gm.sheet(name)
    assert (sheet["rank"], sheet["glory"], sheet["temporary_glory"]) == (2, 4, 0)


async def test_a_month_holds(server):
    gms, scenes = cast(server)

    def in_every_scene(play, *rest):
        return asyncio.gather(*(play(scene, *rest) for scene in scenes))

    await gms[0].ok("gm rules", rule="sheets", value="approved")
    await in_every_scene(create)
    await asyncio.gather(*map(review, gms))
    await in_every_scene(open_thread)
    for number in range(1, SESSIONS + 1):
        await in_every_scene(session, number)
    await in_every_scene(spend)
    await asyncio.gather(*map(review, gms))
    await asyncio.gather(*(rank_up(scene) for scene in scenes if scene.is_apocalypse))

    # One scene takes a week's downtime, while the next is left hurt and under a Gift.
    rested, busy = scenes[:2]
    for scene in (rested, busy):
        player = scene.players[min(scene.players)]
        await player.ok("use", name="Resist Pain")
        await player.ok("wound", amount=5, kind="aggravated")
    await rested.gm.ok("gm time", passed="night", days=7)
    await gms[2].at(SIDE_ROOM).ok("gm time", passed="night", days=7)
    for scene, wounds in ((rested, 0), (busy, 5)):
        sheet = await scene.gm.sheet(min(scene.players))
        assert (sheet["aggravated"], bool(sheet["effects"])) == (wounds, bool(wounds))

    for scene in scenes:
        # Stealth 2 to 3 costs twice 2 in the Apocalypse, and Drive 1 to 2 thrice 2 in the 5th.
        trait, rating, price = ("stealth", 3, 4) if scene.is_apocalypse else ("drive", 2, 6)
        for name, player in scene.players.items():
            sheet, spent = await player.sheet(), name != scene.absent
            earned = scene.xp * (SESSIONS if spent else 1)
            assert (sheet["xp"], sheet[trait]) == (earned - price * spent, rating - (not spent))
        ledger = (await scene.players[min(scene.players)]("xp log")).text
        assert all(f"Session {number}" in ledger for number in range(1, SESSIONS + 1))

"""One fresh Discord server, with a GM and two players, to play in through real commands."""

import itertools
import json
import random
from collections import deque
from dataclasses import replace

from tests.support import loopback
from tests.support.characters import OPTIONS

_guilds = itertools.count(300_000_000_000)


def new_guild_id():
    return next(_guilds) << 22


def in_the_open(reply):
    """Only those of a reply's messages that the whole channel has got so far."""
    public = [message for message in reply.messages if not message["flags"] & loopback.EPHEMERAL]
    return replace(reply, messages=public)


class LoadedDice:
    """Faces that a test has lined up, and then seeded ones."""

    def __init__(self):
        self.faces = deque()
        self.random = random.Random(0)

    def __call__(self, sides):
        face = self.faces.popleft() if self.faces else self.random.randint(1, sides)
        assert 1 <= face <= sides, f"a d{sides} cannot show {face}"
        return face


class Actor:
    def __init__(self, discord, member):
        self.discord, self.member, self.id = discord, member, member.id

    def but(self, **changes):
        return Actor(self.discord, replace(self.member, **changes))

    def at(self, channel):
        return self.but(channel=channel)

    async def __call__(self, command, /, **options):
        reply = await self.discord.slash(self.member, command, **options)
        assert "Something went wrong" not in reply.text
        return reply

    async def ok(self, command, /, **options):
        """A command that must have a public result."""
        reply = await self(command, **options)
        assert not reply.messages[0]["flags"] & loopback.EPHEMERAL, reply.text
        return reply

    async def refused(self, why, command, /, **options):
        reply = await self(command, **options)
        assert reply.private and why in reply.text, reply.text
        return reply

    async def click(self, reply, label):
        pressed = await self.discord.click(self.member, reply, label)
        assert "Something went wrong" not in pressed.text
        return pressed

    async def choose(self, reply, placeholder, *labels):
        chosen = await self.discord.choose(self.member, reply, placeholder, *labels)
        assert "Something went wrong" not in chosen.text
        return chosen

    async def fill(self, reply, *texts):
        filled = await self.discord.fill(self.member, reply, *texts)
        assert "Something went wrong" not in filled.text
        return filled

    async def review(self, block, **options):
        return await self.fill(await self("sheet import", **options), block)

    async def paste(self, block, **options):
        """Paste a stat block, and confirm its review if there is one."""
        return await self._past_review(await self.review(block, **options))

    async def upload(self, file, **options):
        return await self._past_review(await self("sheet import", file=file, **options))

    async def _past_review(self, reply):
        return await self.click(reply, "Confirm") if "Confirm" in reply.labels else reply

    async def confirmed(self, command, /, **options):
        return await self.click(await self(command, **options), "Confirm")

    async def rules(self, command, /, **options):
        """Undo or override, and confirm the preview if there is one."""
        reply = await self(command, **options)
        reply = await self.click(reply, "Confirm") if "Confirm" in reply.labels else reply
        assert not reply.private, reply.text
        return reply

    async def follow_up(self, reply):
        """The second message of a reply."""
        await self.discord.until(lambda: reply.messages[1:], seconds=5)
        return replace(reply, messages=reply.messages[1:2])

    async def forge(self, custom_id, **message):
        event = self.discord.forged_click_event(self.member, custom_id, **message)
        return await self.discord.wait(await self.discord.send(event))

    async def suggestions(self, command, option, typed="", /, **filled):
        choices = await self.discord.autocomplete(self.member, command, option, typed, **filled)
        return {choice["value"]: choice["name"] for choice in choices}

    async def new(self, system, name, **options):
        return await self.ok(f"sheet new {system}", name=name, **OPTIONS[system] | options)

    async def sheet(self, character=None):
        reply = await self("sheet export", **({"character": character} if character else {}))
        assert reply.files, reply.text
        return json.loads(reply.files["sheet.json"])


class Server:
    def __init__(self, discord, guild=loopback.GUILD, dice=None):
        self.discord, self.id, self.dice = discord, guild, dice
        members = (loopback.GM, loopback.PLAYER, loopback.RIVAL)
        self.gm, self.ana, self.ben = (Actor(discord, replace(m, guild=guild)) for m in members)

    def load(self, *faces):
        """The next faces that the bot will roll."""
        self.dice.faces.extend(faces)

    def posts(self, channel=loopback.TABLE):
        return [p for p in self.discord.posts if p["channel_id"] == str(self.id + channel)]

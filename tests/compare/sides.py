"""One checkout's bot on a stand-in for Discord, and all that can be seen of it from outside."""

import asyncio
import json
import re
import sys
from dataclasses import dataclass, field, replace
from pathlib import Path

from tests.compare.steps import BUTTON, controls, is_private
from tests.support.limits import display_texts, embed_texts
from tests.support.loopback import GM, Discord

LAUNCHER = Path(__file__).with_name("launcher.py")
FOOT = re.compile(r"^(?:-# )?((?:#\d+ · )*#\d+)", re.MULTILINE)
PATIENCE_S = 60


class Side:
    """A bot's process. Its database outlasts a restart, even as another checkout."""

    def __init__(self, discord: Discord):
        self.discord = discord

    async def start(self, checkout):
        socket, connections = self.discord.folder / "control", []
        async with await asyncio.start_unix_server(lambda *ends: connections.append(ends), socket):
            env = {"PYTHONPATH": str(checkout), "PYTHONHASHSEED": "0"}
            arguments = map(str, (LAUNCHER, checkout, socket))
            self._process = await self.discord.spawn(sys.executable, *arguments, env=env)
            await self.discord.until(lambda: connections, seconds=600)
        self._reader, self._writer = connections[0]

    async def stop(self):
        self._writer.close()
        await asyncio.wait_for(self._process.wait(), PATIENCE_S)
        await self.discord.stop_bots()

    async def settle(self, seed=""):
        """Wait for every edit, return the dice that were drawn, and seed the next ones."""
        self._writer.write(f"{seed}\n".encode())
        if not (line := await asyncio.wait_for(self._reader.readline(), PATIENCE_S)):
            raise RuntimeError(f"the bot exited: {self.discord.log.read_text()[-2000:]}")
        return json.loads(line)


def text_of(message):
    texts = (message.get("content"), *embed_texts(message), *display_texts(message))
    return "\n".join(filter(None, texts))


def numbers_in(message):
    feet = " ".join(FOOT.findall(text_of(message)))
    return [int(number) for number in re.findall(r"\d+", feet)]


def wording_of(message):
    lines = text_of(message).splitlines()
    for control in controls(message):
        lines.append(f"[{control.get('label') or control.get('placeholder')}]")
        for option in control.get("options", ()):
            lines.append(f"({option['label']}) {option.get('description') or ''}".rstrip())
    return lines


def facts_of(message):
    parts = controls(message)
    return {
        "deleted": message.get("deleted", False),
        "private": is_private(message),
        "channel": int(message["channel_id"]) % (1 << 22),
        "action numbers": numbers_in(message),
        "buttons": sum(each["type"] == BUTTON for each in parts),
        "options in each select": [len(each["options"]) for each in parts if "options" in each],
        "pings": sorted((message.get("allowed_mentions") or {}).get("users", ())),
    }


def is_refusal(reply):
    """A refusal or a question is private bare text, with no action's number."""
    first = reply.messages[0] if reply.messages else {}
    bare = first.get("content") and not (reply.files or reply.edited or numbers_in(first))
    return bool(bare and reply.private)


@dataclass
class Seen:
    """What one step did on one side."""

    facts: dict
    changed: set[int] = field(default_factory=set)  # Messages go by the order of their posting.
    wording: list[str] = field(default_factory=list)


class Seat:
    """One server on one side. Only one seat of a side is played at a time."""

    def __init__(self, side, guild):
        self.side, self.discord, self.guild = side, side.discord, guild
        self.messages = {}  # The stand-in keeps these up to date.
        self.posted = {}  # Each message as it was last seen, with those that were deleted.
        self.shown = []  # Every state of every message, in the same order on both sides.
        self.reply = None

    async def take(self, step, seed):
        self.discord.messages = self.messages
        await self.side.settle(seed)
        try:
            self.reply = reply = await step.take(self)
        except (LookupError, TimeoutError) as error:
            await self.side.settle()
            return Seen({"could not be done": repr(error)})
        dice = await self.side.settle()
        self.discord.messages = {}  # A look between steps leaves no message here.
        faults, self.discord.faults = self.discord.faults, []
        facts = {
            "refused": is_refusal(reply),
            "private": reply.private,
            "dice": dice,
            "boxes in the form": len(reply.boxes),
            "files": len(reply.files),
            "crashed": "Something went wrong" in reply.text,
            "rejected by Discord": faults,
        }
        seen = Seen(facts, self._changes())
        facts["messages so far"] = len(self.posted)
        seen.wording = [line for box in reply.boxes for line in box.get("value", "").splitlines()]
        for name, data in reply.files.items():
            if not name.endswith((".json", ".zip")):
                seen.wording += data.decode(errors="replace").splitlines()
        return seen

    def _changes(self):
        gone = {
            id: was | {"deleted": True, "components": []}
            for id, was in self.posted.items()
            if id not in self.messages and "deleted" not in was
        }
        before, self.posted = self.posted, self.posted | self.messages | gone
        now = enumerate(self.posted.items())
        return {at for at, (id, message) in now if before.get(id) is not message}

    def read(self, seen, changed):
        """Add the messages that either side posted or edited, as they now stand on this one."""
        posted = list(self.posted.values())
        for at in sorted(each for each in changed if each < len(posted)):
            self.shown.append(posted[at])
            seen.facts |= {f"message {at}: {k}": v for k, v in facts_of(posted[at]).items()}
            seen.wording += wording_of(posted[at])

    async def sheets(self, names):
        async def export(name):
            reply = await self.discord.slash(gm, "sheet export", character=name)
            return json.loads(next(iter(reply.files.values()))) if reply.files else {}

        gm = replace(GM, guild=self.guild)
        return {name: await export(name) for name in names}

    async def suggestions(self, who, command, option, **filled):
        """The values that Discord would offer a member for an option, with their labels."""
        name, *path = command.split()
        spec = self.discord.commands[name]
        for word in (*path, option):
            spec = next(each for each in spec["options"] if each["name"] == word)
        offered = spec.get("choices") or await self.discord.autocomplete(
            who, command, option, **filled
        )
        return {each["value"]: each["name"] for each in offered}

"""Every reader, panel and autocomplete gets its worst input, while another server rolls dice.

Each input is sent at a tenth of its limit, at its limit, and at ten times that.
"""

import asyncio
import itertools
import json
import random
import resource
import sys
import time
from functools import partial
from pathlib import Path
from typing import NamedTuple

from bot.rules.sheets.reader.findings import MOST_ENTRIES
from bot.rules.sheets.reader.lines import LONGEST_BLOCK, LONGEST_LINE, MOST_LINES
from bot.rules.systems.apocalypse.cards.spreadsheet import MAX_CARDS
from bot.rules.systems.apocalypse.foundry import MOST_ITEMS
from bot.table.transfer.sheet_files import MAX_FILE_BYTES, MOST_OWN_VALUES, MOST_VALUES
from tests.bench.measures import manager, running
from tests.support.characters import OPTIONS
from tests.support.limits import nodes
from tests.support.server import new_guild_id

SCALES = (0.1, 1, 10)
MEMORY_CAP, TIME_CAP_S = 2 << 30, 20
QUICK_S = 0.02  # A time under this is mostly noise, so growth is measured from here.
NOTABLE_WAIT_S = 0.15  # Each input that causes a longer wait is printed.
OPTION_LENGTHS = (200, 2_000, 20_000)  # Two of these are limits, and Discord's own is 6,000.
LONGEST_BOX = 4_000

ACCENTS = "\u0301\u0316"  # Unicode sorts these two into the opposite order.
LIGATURE = "\ufdfa"  # Unicode spells this out as 18 characters.
# Each line has a start, a part that is repeated to fill it, and an end.
LINES = {
    "letters": ("", "a", ""),
    "short words": ("", "a ", "!"),
    "columns": ("", "a\t", ""),
    "a Gift's brackets": ("Gifts: a ", "(a) ", ""),
    "accents": ("a", ACCENTS, ""),
    "ligatures": ("", LIGATURE, ""),
    "underscores": ("a " * 12, "_", ""),
    "dots": ("", "●", "!a"),
    "emphasis": ("", "*a ", ""),
    "forum tags": ("", "[a=", ""),
    "brackets": ("", "a (", ""),
    "labels": ("", "Rage: ", ""),
    "labels in brackets": ("a: (", " Rage:", ""),
    "ratings": ("", "Strenght 1 ", ""),
    "gear": ("Gear: ", "a,", ""),
    "specialties": ("Specialties: ", "skills ", ": a"),
    "a weapon's figures": ("a" * 30 + "(d8,", "1", ""),
}
TEXTS = {"letters": "a", "digits": "1", "commas": ",", "traits": "dex ", "accents": ACCENTS}
TEXTS |= {"ligatures": LIGATURE}
ROLLS = ("d6+", "(", "(((((((((d6)))))))))+", "50d9999r1,", "[a] ")


class Cost(NamedTuple):
    seconds: float
    wait: float  # The other server's slowest /roll took this long.
    megabytes: float


def filled(start, part, end, length):
    return start + (part * int(length))[: max(0, int(length) - len(start + end))] + end


def block(line, length):
    width = min(LONGEST_LINE, int(length))  # A tenth of the limit is less than one longest line.
    return "\n".join([filled(*line, width - 1)] * (int(length) // width))


def look_alikes(count):
    """These names are the slowest to compare with a run of letters a."""
    letters = random.Random(0)
    return ["ab" * 14 + "".join(letters.choices("aaaaaab", k=19)) + f"{n:03}" for n in range(count)]


def own_export(**fields):
    pools = {f"{p}{end}": 1 for p in ("rage", "gnosis", "willpower") for end in ("", "_max")}
    head = {"format": 2, "name": "A", "system": "apocalypse", "auspice": "ahroun", "breed": "homid"}
    return json.dumps(
        head | {"form": "homid"} | pools | fields, ensure_ascii=False, separators=",:"
    ).encode()


def foundry_actor(items=(), **system):
    body = {"attributes": {"strength": {"value": 2}}, "health": {"damage": {"lethal": 0}}, **system}
    return json.dumps({"name": "A", "type": "Mortal", "system": body, "items": items}).encode()


def unaffordable_healing(count, **figures):
    power = {"cost": "9 gnosis", "effect": "heal 1"} | figures
    return [power | {"name": name} for name in look_alikes(count)]


def sheet_files(scale):
    size, values = int(MAX_FILE_BYTES * scale) - 1_000, int(MOST_VALUES * scale) - 100
    for name, line in LINES.items():
        yield f"a stat block of {name}", block(line, LONGEST_BLOCK * scale).encode()
    yield "a stat block of one line", b"a" * int(LONGEST_BLOCK * scale)
    yield "a stat block of short lines", b"a a a a a a a a a!\n" * int(MOST_LINES * scale)
    yield "a stat block of slips", b"Intimidatoin 1\n" * int(MOST_ENTRIES * scale)
    yield "a file of encoded nulls", b"\xc0\x80" * (size // 2)
    yield "JSON notes of accents", own_export(notes=ACCENTS * (size // 4))
    yield "a JSON name of ligatures", own_export(own_traits={LIGATURE * (size // 3): 1})
    yield "a JSON choice of ligatures", own_export(form=LIGATURE * (size // 3))
    fields = {f"f{n}": 0 for n in range(int(MOST_OWN_VALUES * scale) - 100)}
    yield "unknown JSON fields", own_export(**fields)
    yield "JSON traits", own_export(own_traits=fields)
    yield "JSON powers", own_export(powers=unaffordable_healing(int(100 * scale)))
    yield "nested JSON", b"[" * values
    gift = {"type": "Power", "system": {"type": "wod.types.gift"}}
    gifts = [gift | {"name": f"Gift {n}"} for n in range(int(MOST_ITEMS * scale))]
    yield "Foundry items", foundry_actor(gifts)
    yield (
        "Foundry abilities",
        foundry_actor(attributes={"strength": {"value": 2}} | _blanks(values // 2)),
    )
    yield "a Foundry tribe", foundry_actor(tribe="a" * size)


def _blanks(count):
    return {f"a{n}": {} for n in range(count)}


def card_files(scale):
    size, head = int(MAX_FILE_BYTES * scale) - 1_000, "name,ability,rage,damage,note\n"
    cards = range(int(MAX_CARDS * scale))
    yield "plain cards", head + "".join(f"Card {n},brawl,1,1,A note\n" for n in cards)
    yield (
        "cards of ligatures",
        head + "".join(f"{LIGATURE * 45}{n},brawl,1,1,{ACCENTS * 99}\n" for n in cards),
    )
    yield "empty rows of cards", head + ",,,,,,,,,\n" * int(99_000 * scale)
    yield "empty cells of cards", head + "a,brawl,1,1" + "," * size
    yield "a card of accents", head + f"{ACCENTS * int(64_000 * scale)},brawl,1,1"
    headings = (",".join(f"h{row}-{n}" for n in range(int(500 * scale))) for row in range(48))
    yield "rows of headings", "\n".join(headings)


def text_options(spec, path=()):
    """Yield each command's path, one of its text options, and its other required options."""
    path, options = (*path, spec["name"]), spec.get("options", [])
    for option in options:
        if option["type"] in (1, 2):
            yield from text_options(option, path)
        elif option["type"] == 3 and not option.get("choices"):
            required = [o for o in options if o.get("required") and o is not option]
            yield " ".join(path), option, required


def plain_value(option, member):
    if choices := option.get("choices"):
        return choices[0]["value"]
    return {3: "1", 4: 1, 5: True, 6: member, 7: member.guild + 1, 8: member.guild}[option["type"]]


class Bench:
    def __init__(self, discord):
        self.discord, self.pid = discord, discord.bots[0].pid
        self.costs = {}  # Each input has a list of costs, one for each scale.
        resource.prlimit(self.pid, resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))

    def megabytes(self, field):
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(status.split(f"{field}:")[1].split()[0]) / 1024

    def reset_peak_memory(self):
        Path(f"/proc/{self.pid}/clear_refs").write_text("5")

    async def measure(self, name, event):
        discord, wait = self.discord, 0
        self.reset_peak_memory()
        before, began = self.megabytes("VmRSS"), time.perf_counter()
        reply = await discord.send(event)
        while not (wait and reply.answered.is_set()):
            assert time.perf_counter() - began < TIME_CAP_S, f"{name} took too long"
            rolled = await discord.slash(manager(OTHER_SERVER), "roll", dice="d20")
            wait = max(wait, rolled.answered_s)
        assert "Something went wrong" not in reply.text, name
        assert "commands a minute" not in reply.text, name
        cost = Cost(reply.answered_s, wait, self.megabytes("VmHWM") - before)
        self.costs.setdefault(name, []).append(cost)
        if wait > NOTABLE_WAIT_S:
            print(f"{name}: {cost.seconds:.2f} s, and others wait {wait:.2f} s", file=sys.stderr)
        return reply

    async def command(self, name, who, command, /, **options):
        return await self.measure(name, self.discord.slash_event(who, command, **options))

    async def autocomplete(self, name, who, command, option, typed, /, **filled):
        event = self.discord.slash_event(who, command, **{option: typed}, **filled) | {"type": 4}
        next(node for node in nodes(event["data"]) if "value" in node)["focused"] = True
        await self.measure(name, event)

    async def form(self, name, who, command, text):
        """The form is sent with as many boxes as the text needs, even more than Discord allows."""
        opened = await self.discord.slash(who, command)
        boxes = [text[at : at + LONGEST_BOX] for at in range(0, len(text), LONGEST_BOX)]
        rows = [{"type": 18, "component": {"type": 4, "custom_id": "0", "value": b}} for b in boxes]
        data = {"custom_id": opened.form["custom_id"], "components": rows}
        await self.measure(name, self.discord._event(who, 5, data))

    async def ok(self, who, command, /, **options):
        reply = await self.discord.slash(who, command, **options)
        assert not reply.private, reply.text
        return reply

    async def files(self, scale):
        for name, data in sheet_files(scale):
            await self.command(name, manager(new_guild_id()), "sheet import", file=("f", data))
        for name, text in card_files(scale):
            file = ("f", text.encode())
            await self.command(name, manager(new_guild_id()), "gm cards import", file=file)

    async def forms(self, scale):
        who = manager(new_guild_id())
        await self.ok(who, "sheet new apocalypse", name="A", **OPTIONS["apocalypse"])
        for name, line in LINES.items():
            text = block(line, LONGEST_BLOCK)
            await self.form(f"pasted {name}", who, "sheet import", text[: int(8_000 * scale)])
            text = block(line, max(LONGEST_LINE, 20_000 * scale))[: int(20_000 * scale)]
            await self.form(f"an edit of {name}", who, "sheet edit", text)

    async def rolls(self, scale):
        for part in ROLLS:
            dice = "d6+" + part * int(190 * scale / len(part)) + "d6"
            await self.command(f"/roll of {part}", manager(new_guild_id()), "roll", dice=dice)

    async def panels(self, scale):
        """Limits stop a sheet or a combat from being any larger, so these stop at their limit."""
        wordy = {"pool": "+".join(["dex"] * 8), "effect": "heal 1" + ", +1 dice bra" * 7}
        kinds = itertools.product(("apocalypse", "werewolf5"), ({}, wordy))
        for system, figures in kinds if scale <= 1 else ():
            who, name = manager(new_guild_id()), f"{system} {'wordy ' if figures else ''}powers"
            await self.ok(who, f"sheet new {system}", name="A", **OPTIONS[system])
            sheet = json.loads((await self.discord.slash(who, "sheet export")).files["sheet.json"])
            sheet["powers"] = unaffordable_healing(int(100 * scale), cost="9 willpower", **figures)
            sheet["own_traits"] = dict.fromkeys(look_alikes(int(50 * scale)), 1)
            sheet["gear"] = [{"name": f"W{n}", "ability": "melee"} for n in range(int(50 * scale))]
            sheet |= {"name": "B", "npc": True} | HURT[system]
            file = ("f", json.dumps(sheet).encode())
            await self.command(f"a sheet of {name}", who, "sheet import", file=file)
            board = await self.ok(who, "combat start")
            await self.ok(who, "combat join", character="B", count=int(60 * scale))
            await asyncio.sleep(1.5)  # The board is redrawn meanwhile.
            panel = await self.measure(
                f"Act with {name}", self.discord.click_event(who, board, "Act")
            )
            assert panel.selects, panel.text

    async def crowded_server(self):
        """It has 1,000 characters and cards, and its member has a full sheet, all named alike."""
        guild, names = new_guild_id(), look_alikes(1_000)
        for name in names[1:]:
            await self.ok(manager(guild), "sheet new heroes", name=name, **OPTIONS["heroes"])
        cards = "name,ability,rage,damage\n" + "".join(f"{name},brawl,1,1\n" for name in names)
        await self.ok(manager(guild), "gm cards import", file=("f", cards.encode()))
        return guild

    async def full_sheet(self, guild):
        who, traits = manager(guild), dict.fromkeys(look_alikes(50), 1)
        data = own_export(name=str(who.id), powers=unaffordable_healing(100), own_traits=traits)
        await self.ok(who, "sheet import", file=("f", data))
        return who

    async def options(self, guild):
        found = [each for spec in self.discord.commands.values() for each in text_options(spec)]
        for command, group in itertools.groupby(found, key=lambda each: each[0]):
            who = await self.full_sheet(guild)  # A new member stays under the rate limit.
            for _, option, required in group:
                await self.option(who, command, option, required)
            self.discord.forget_replies()

    async def option(self, who, command, option, required):
        key, others = option["name"], {o["name"]: plain_value(o, who) for o in required}
        texts = [("a near name", "a" * 50), ("a long near name", "a" * 100)]
        if key not in ("character", "note", "faces") or command == "pool":  # These are shared.
            for (kind, part), length in itertools.product(TEXTS.items(), OPTION_LENGTHS):
                texts.append((kind, filled("", part, "x", length)))
        for kind, text in texts:
            name = f"/{command} {key}: {kind}"
            await self.command(name, who, command, **{key: text}, **others)
        if option.get("autocomplete"):
            complete = partial(self.autocomplete, f"completing /{command} {key}", who, command, key)
            for scale in (0.01, *SCALES):
                await complete(filled("", ACCENTS if scale > 0.1 else "a", "", 5_000 * scale))


HURT = {"apocalypse": {"bashing": 1}, "werewolf5": {}}
OTHER_SERVER = new_guild_id()


def growth(costs):
    """Return the most that ten times the input multiplied the time."""
    steps = itertools.pairwise(cost.seconds for cost in costs)
    return max((larger / max(smaller, QUICK_S) for smaller, larger in steps), default=1)


async def costs():
    async with running() as discord:
        bench = Bench(discord)
        await bench.ok(manager(new_guild_id()), "sheet import", file=("f", own_export()))
        for part in (bench.files, bench.forms, bench.rolls, bench.panels):
            for scale in SCALES:
                await part(scale)
            discord.forget_replies()
        await bench.options(await bench.crowded_server())
    return bench.costs

"""A plausible session, chosen from its seed and from what the old side shows."""

import random
import re
from contextlib import suppress
from dataclasses import dataclass, replace

from tests.compare import tables
from tests.compare.sides import numbers_in, text_of
from tests.compare.steps import AppsMenu, Fill, Press, Slash, controls, is_private
from tests.compare.tables import FEW, FOE, OFFERED, YES
from tests.support import loopback


class NothingOffered(Exception):
    """A move needs a value that the old side does not have just now."""


@dataclass
class Character:
    name: str
    system: str
    owner: loopback.Member
    npc: bool = False


class Script:
    def __init__(self, seed, old, *, overruling):
        self.random, self.old, self.overruling = random.Random(seed), old, overruling
        members = (loopback.GM, loopback.PLAYER, loopback.RIVAL)
        self.gm, ana, ben = (replace(each, guild=old.guild) for each in members)
        self.system = main = tables.SYSTEMS[seed % len(tables.SYSTEMS)]
        mixed = [self.random.choice(tables.SYSTEMS) for _ in range(2)] if seed % 3 == 2 else []
        cy = replace(ben, id=ben.id + 1, name="guest")
        roles = zip(
            tables.NAMES, (main, main, main, *mixed), (ana, ben, self.gm, cy, self.gm), strict=False
        )
        self.cast = [Character(*role, npc=role[2] is self.gm) for role in roles]
        self.names = [each.name for each in self.cast]
        self.readers = {}  # This has the member who caused each message.
        self.questions, self.lapsed = set(), set()
        self.numbers, self.fresh, self.refused = [], range(0), False
        self.made = 0  # Undoing an action up to this number would take a sheet away.
        self._steps = self._session()

    async def next_step(self):
        return await anext(self._steps)

    def saw(self, step, seen):
        """Take note of a step's result, and return the names of the sheets that it mentions."""
        self.fresh = range(self.fresh.stop, len(self.old.shown))
        self.refused = seen.facts.get("refused", True)
        for message in (self.old.shown[at] for at in self.fresh):
            self.readers.setdefault(message["id"], step.who)
            self.numbers += [n for n in numbers_in(message) if n not in self.numbers]
        if self.refused:
            self.questions |= {message["id"] for message in self.old.reply.messages}
            return []
        said = f"{step} {self.old.reply.text}"
        return [name for name in self.names if name in said]

    def forget_questions(self):
        """A private question or a form may expire at an upgrade."""
        self.lapsed |= self.questions
        if self.old.reply:
            self.old.reply.form = {}

    # Choosing

    def _chance(self, of):
        return self.random.random() < of

    def _weighted(self, rows):
        return self.random.choices(rows, [row[0] for row in rows])[0][1:]

    def _recent(self, things):
        """Mostly one of the last few, and now and then any."""
        back = int(self.random.expovariate(0.5 if self._chance(0.85) else 0.03))
        return things[-1 - back % len(things)]

    async def _slash(self, who, command, table=(), character=None, **options):
        if character:
            options["character"] = character.name
        known = {"character": options["character"]} if "character" in options else {}
        for name, values in dict(table).items():
            if name.endswith("?") and not self._chance(0.25):
                continue
            name = name.removesuffix("?")
            if values == OFFERED:
                values = await self.old.suggestions(who, command, name, **known)
            elif values == FOE:
                values = await self._foes(character)
            if not values:
                raise NothingOffered
            options[name] = self.random.choice([*values])
        if character and not character.npc and who is character.owner and self._chance(0.6):
            del options["character"]
        return Slash(who, command, options, system=character.system if character else "table")

    async def _fighters(self):
        """Those who are standing have a side after their name, and nothing else."""
        offered = await self.old.suggestions(self.gm, "combat down", "character")
        return [name for name, label in offered.items() if re.search(r"\([a-z]+\)$", label)]

    async def _foes(self, of):
        players = [each.name for each in self.cast if not each.npc]
        others = [name for name in await self._fighters() if name != of.name]
        others = others or [name for name in players if name != of.name]
        foes = [name for name in others if (name in players) == of.npc]
        return foes if foes and self._chance(0.85) else others

    def _player_of(self, character):
        return self.gm if self._chance(0.1) else character.owner

    # The shape of a session

    async def _session(self):
        for character in self.cast:
            async for step in self._make(character):
                yield step
        self.made = max(self.numbers, default=0)
        while True:
            for scene in (self._interlude, self._fight):
                async for step in scene():
                    yield step
                    for _ in range(4):
                        if not (answer := self._answer()):
                            break
                        remedied = self.refused and isinstance(answer, Slash)
                        yield answer
                        if remedied and not self.refused and isinstance(step, Slash):
                            yield step

    async def _make(self, character):
        who, system, name = character.owner, character.system, character.name
        npc = {"npc": True} if character.npc else {}
        if system in tables.STAT_BLOCKS and self._chance(0.35):
            block = tables.STAT_BLOCKS[system].format(name=name).encode()
            options = {"file": ("sheet.txt", block), "system": system, **npc}
            yield Slash(who, "sheet import", options, system=system)
        else:
            new = f"sheet new {system}"
            step = await self._slash(who, new, tables.SHEETS[system], name=name, **npc)
            yield replace(step, system=system)
        if system in tables.COSTS:
            power = ("power add", tables.POWER | {"cost": tables.COSTS[system]})
            cards = [("hand add", {"card": OFFERED})] * 2 * (system == "apocalypse")
            for command, table in (power, power, *[("gear add", {"name": OFFERED})] * 2, *cards):
                with suppress(NothingOffered):
                    secret = {"secret?": YES}
                    yield await self._slash(who, command, table | secret, character)

    async def _interlude(self):
        beats = [(4, self._move), (3, self._aside), (3, self._ruling), (2, self._edit)]
        beats += [(3, self._orders)]
        async for step in self._play(beats, self.random.randint(3, 9)):
            yield step

    async def _fight(self):
        if await self._fighters():
            yield Slash(self.gm, "combat end", {})
        yield Slash(self.gm, "combat start", {})
        for character in self.cast:
            table = {"secret?": YES} | ({"count?": [2]} if character.npc else {})
            if self._chance(0.85):
                yield await self._slash(character.owner, "combat join", table, character)
        yield await self._extras()
        beats = [
            (50, self._move),
            (10, self._round),
            (4, self._turn),
            (10, self._act),
            (7, self._extra_attacks),
            (8, self._any_button),
            (7, self._aside),
            (3, self._orders),
            (5, self._ruling),
            (3, self._state),
            (3, self._rearrange),
            (1, self._extras),
            (1, self._edit),
        ]
        async for step in self._play(beats, self.random.randint(25, 60)):
            yield step
        yield Slash(self.gm, "combat end", {})
        for character in self.cast:
            if self._chance(0.3):
                yield await self._slash(self.gm, "heal", {"amount": [4, 20]}, character)

    async def _play(self, beats, count):
        for _ in range(count):
            (beat,) = self._weighted([*beats, (self.overruling * len(beats) * 0.6, self._overrule)])
            with suppress(NothingOffered):
                yield await beat(self.random.choice(self.cast))

    # Beats, each of which is handed a character to use if it needs one

    async def _move(self, character):
        command, table = self._weighted(tables.MOVES[character.system])
        who, options = self._player_of(character), {}
        if self._chance(0.1):
            options["secret"] = True
        if self._chance(0.04):
            options["note"] = "with *feeling*"
        if who is self.gm and self._chance(0.15):
            faces = ["win", "tie lose"] if character.system == "larp" else ["1 1", "6 6", "5 4 6"]
            options["faces"] = self.random.choice(faces)
        if self._chance(0.02) and "target" not in table:
            who = who.at(loopback.SIDE_ROOM)
        return await self._slash(who, command, table, character, **options)

    async def _orders(self, character):
        if not (orders := tables.ORDERS.get(character.system)):
            raise NothingOffered
        option = self.random.choice([*orders])
        return await self._slash(character.owner, "orders", {option: orders[option]}, character)

    async def _aside(self, character):
        return await self._slash(character.owner, *self._weighted(tables.ASIDES), character)

    async def _ruling(self, _):
        if self._chance(0.3):
            rule, values = self.random.choice([*tables.HOUSE_RULES.items()])
            return await self._slash(self.gm, "gm rules", {"value": values}, rule=rule)
        if self.numbers and self._chance(0.15):
            who = self.random.choice(self.cast).owner
            return Slash(who, "log", {"action": self._recent(self.numbers)})
        return await self._slash(self.gm, *self._weighted(tables.RULINGS))

    async def _edit(self, character):
        if self._chance(0.25):
            return await self._slash(self.gm, "sheet edit", {}, character)
        table = {"field": tables.FIELDS[character.system], "value": ["+1", "+1", "-1", "3"]}
        return await self._slash(self.gm, "sheet set", table, character)

    async def _state(self, character):
        own = {"set": ["Dazed"], "rounds?": FEW, "effect?": ["-2 dice", "+1 difficulty"]}
        table = self.random.choice([{"set": OFFERED}, {"set": OFFERED}, {"clear": OFFERED}, own])
        return await self._slash(self.gm, "gm state", table, character)

    async def _round(self, _):
        return self._on_the_board(self.gm, -2) if self._chance(0.3) else Slash(self.gm, "round", {})

    async def _turn(self, _):
        return self._on_the_board(self.gm, -4) if self._chance(0.5) else Slash(self.gm, "turn", {})

    async def _act(self, character):
        return self._on_the_board(character.owner, -5)

    async def _extras(self, _=None):
        figures = tables.EXTRA_FIGURES.get(self.system, tables.EXTRA_FIGURES["any other"])
        table = figures | {"count": FEW, "health": range(5, 14), "side?": ["neutral", "foes"]}
        name = self.random.choice(tables.EXTRAS)
        step = await self._slash(self.gm, "combat join", table | {"secret?": YES})
        return replace(step, options={"character": name, **step.options}, system="extra")

    async def _extra_attacks(self, target):
        if not (extras := [name for name in await self._fighters() if name not in self.names]):
            return await self._extras()
        options = {"character": self.random.choice(extras), "target": target.name}
        return Slash(self.gm, "attack", options, system=f"extra at {target.system}")

    async def _rearrange(self, character):
        anyone = {"character": await self._fighters()}
        command, table = self.random.choice(
            [
                ("combat status", {"secret?": YES}),
                ("combat set", anyone | {"initiative": range(1, 20)}),
                ("combat set", anyone | {"side": ["party", "foes", "neutral"]}),
                ("combat down", anyone | {"down?": [False]}),
                ("combat leave", anyone),
                ("combat join", {"character": [character.name]}),
            ]
        )
        return await self._slash(self.gm, command, table)

    async def _overrule(self, _):
        if not (numbers := [each for each in self.numbers if each > self.made]):
            raise NothingOffered
        if self._chance(0.15):
            shown = enumerate(self.old.shown)
            results = [at for at, each in shown if max(numbers_in(each), default=0) > self.made]
            menu = self.random.choice(["Undo", "Override"])
            return AppsMenu(self.gm, menu, self._recent(results))
        which = {"action": self._recent(numbers)} if self._chance(0.6) else {}
        if self._chance(0.4):
            return Slash(self.gm, "gm undo", which)
        outcomes = await self.old.suggestions(self.gm, "gm override", "outcome", **which)
        if not outcomes:
            raise NothingOffered
        ways = [{"outcome": outcomes}] * 5 + [{}, {"faces": ["1 1", "6 6 6"]}]
        ways += [{"modifier": tables.MODIFIER}, {"difficulty": tables.DIFFICULTY}]
        return await self._slash(self.gm, "gm override", self.random.choice(ways), **which)

    # Pressing

    def _pressable(self, places):
        shown = self.old.shown
        return [at for at in places if controls(shown[at]) and shown[at]["id"] not in self.lapsed]

    def _press(self, at, position=None, who=None):
        message = self.old.shown[at]
        parts = controls(message)
        if position is None:
            # What matters most comes first, and a board's End would cut most fights short.
            weights = [0.1 if p.get("label") == "End" else 0.8**n for n, p in enumerate(parts)]
            weights = [
                w * (3 if "options" in p else 1) for w, p in zip(weights, parts, strict=True)
            ]
            (position,) = self.random.choices(range(len(parts)), weights)
        control, picks = parts[position], []
        label = control.get("label") or control["placeholder"]
        if options := control.get("options"):
            most = min(control.get("max_values", 1), len(options), 3)
            picks = sorted(self.random.sample(range(len(options)), self.random.randint(1, most)))
            label += ": " + ", ".join(options[each]["label"] for each in picks)
        about = self._about(label, text_of(message))
        if is_private(message):
            who = self.readers[message["id"]]
        elif not who:
            who = about.owner if about and label != "GM's view" and self._chance(0.6) else self.gm
        who = who.at(int(message["channel_id"]) - who.guild)
        name = "select" if picks else "All attack" if re.match(r"All \d", label) else "button"
        system = about.system if about else "table"
        return Press(who, name, at, position % len(parts), picks, label, system=system)

    def _about(self, label, text):
        owing = " ".join(re.findall(r"(\w+)\W* owes", text))
        named = re.findall(r"\w+", f"{label} {owing} {text}")
        return next((each for word in named for each in self.cast if each.name == word), None)

    def _on_the_board(self, who, position):
        """A board ends with Act, End turn, Join, Next round and End."""
        for at in reversed(range(len(self.old.shown))):
            if [each.get("label") for each in controls(self.old.shown[at])][-5:-4] == ["Act"]:
                return self._press(at, position, who)
        raise NothingOffered

    async def _any_button(self, _):
        """It may be on a message as that was shown long ago."""
        if not (places := self._pressable(range(len(self.old.shown)))):
            raise NothingOffered
        return self._press(self._recent(places))

    def _answer(self):
        """What a member would most likely do about the reply that has just come."""
        if self.old.reply.form:
            return Fill(self.gm, "form", f"XP: {self.random.randint(1, 9)}")
        replied = {message["id"] for message in self.old.reply.messages}
        for at in self._pressable(self.fresh):
            message = self.old.shown[at]
            if message["id"] not in replied:
                continue
            parts = controls(message)
            volley = [n for n, p in enumerate(parts) if re.match(r"All \d", p.get("label", ""))]
            if volley and self._chance(0.4):
                return self._press(at, volley[0])
            asks = message["id"] in self.questions or any("options" in each for each in parts)
            if self._chance(0.85 if asks or " owes" in text_of(message) else 0.15):
                return self._press(at)
        return self._remedy(self.old.reply.text) if self.refused and self._chance(0.8) else None

    def _remedy(self, refusal):
        """The GM clears what is in the way, so that a session does not run aground."""
        for pattern, command, options in tables.REMEDIES:
            if found := re.search(pattern, refusal):
                return Slash(self.gm, command, found.groupdict() | options)
        return None

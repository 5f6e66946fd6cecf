"""What a member can do, in terms that mean the same on both sides."""

from dataclasses import dataclass, field

from tests.support.limits import nodes
from tests.support.loopback import EPHEMERAL, Member

BUTTON, SELECT = 2, 3


def controls(message):
    return [n for n in nodes(message.get("components")) if n.get("type") in (BUTTON, SELECT)]


def is_private(message):
    return bool(message.get("flags", 0) & EPHEMERAL)


@dataclass
class Step:
    who: Member
    name: str  # The totals are kept under this.
    system: str = field(default="table", kw_only=True)


@dataclass
class Slash(Step):
    options: dict

    def __str__(self):
        options = "".join(f" {name}:{value!r}" for name, value in self.options.items())
        return f"{self.who.name} in channel {self.who.channel}: /{self.name}{options}"

    async def take(self, seat):
        return await seat.discord.slash(self.who, self.name, **self.options)


@dataclass
class Press(Step):
    """A button or a select, by its position in a message as that was once shown."""

    shown: int
    position: int
    picks: list[int]
    label: str  # This is the old side's, and only for the report.

    def __str__(self):
        return f"{self.who.name}: {self.name} {self.position} ({self.label})"

    async def take(self, seat):
        discord, then = seat.discord, seat.shown[self.shown]
        control = controls(then)[self.position]
        event = discord.forged_click_event(self.who, control["custom_id"])
        event["message"] = seat.messages.get(then["id"], then)
        if self.picks:
            values = [control["options"][at]["value"] for at in self.picks]
            event["data"] |= {"component_type": SELECT, "values": values}
        return await discord.wait(await discord.send(event))


@dataclass
class Fill(Step):
    """The form that the last step opened, with a line added to whatever it holds."""

    text: str

    def __str__(self):
        return f"{self.who.name}: fills the form with {self.text[:60]!r}"

    async def take(self, seat):
        held = seat.reply.boxes[0].get("value") or ""
        return await seat.discord.fill(self.who, seat.reply, f"{held}\n{self.text}".strip())


@dataclass
class AppsMenu(Step):
    shown: int

    def __str__(self):
        return f"{self.who.name}: {self.name} from a message's Apps menu"

    async def take(self, seat):
        return await seat.discord.menu(self.who, self.name, seat.shown[self.shown])

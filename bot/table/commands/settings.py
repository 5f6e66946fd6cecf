"""Undo can set back the moon and a house rule. The other settings are set back by hand."""

from typing import ClassVar

from bot.rules.base.errors import Refusal, pick
from bot.rules.base.text import keyword_in, slug
from bot.rules.engine.situation import Phase
from bot.table.commands.request import Answer, Receipt, Request, TableQuestion, confirm
from bot.table.history.entry import Category
from bot.table.history.recorder import Recorder
from bot.table.house_rules import AUDIT_CHANNEL, OFF, house_rules_of
from bot.table.stored_settings import moon_key, rule_key
from bot.table.unit_of_work import UnitOfWork

_SYNONYMS = {"true": "on", "yes": "on", "false": OFF, "no": OFF, "gms": "gm", "gmonly": "gm"}


class Setting(Request):
    @property
    def kind(self) -> str:
        return self.ask

    def logged(
        self, uow: UnitOfWork, title: str, text: str, *notes: str, private: bool = False
    ) -> Receipt:
        recorder = Recorder(uow, self.options.replace(secret=private))
        recorder.announce(title, text)
        for note in notes:
            recorder.say(note)
        return Receipt(recorder.record(self.kind, Category.SETTING), private=private)


class SetMoon(Setting):
    ask: ClassVar = "gm moon"
    phase: Phase | None

    def apply(self, uow: UnitOfWork) -> Receipt:
        uow.rights.require_gm("set the moon")
        uow.changes.put_setting(moon_key(uow.table), self.phase)
        uow.settings = uow.settings.replace(moon=self.phase)
        moon = uow.moon(uow.changes.combat(uow.caller.channel))
        how = "It stays so until /gm moon changes it." if self.phase else "It follows the real sky."
        return self.logged(uow, "The moon", f"{moon.label} moon", how)


class SetRole(Setting):
    ask: ClassVar = "gm role"
    role: int | None
    name: str = ""

    def apply(self, uow: UnitOfWork) -> Receipt:
        if not uow.caller.manager:
            raise Refusal("Setting the GM role needs the Manage Server permission.")
        if self.role == uow.caller.server:
            raise Refusal("That would make everyone a GM. Choose a role that only GMs have.")
        uow.store.server.set_gm_role(self.role)
        also = "Anyone with Manage Server is a GM."
        return self.logged(uow, "GM role", self.name if self.role else "None", also)


class SetRule(Setting):
    ask: ClassVar = "gm rules"
    rule: str
    value: str | None = None
    channel: int | None = None
    channel_name: str = ""

    def apply(self, uow: UnitOfWork) -> Receipt:
        uow.rights.require_gm("change a house rule")
        if not self.rule:
            raise Refusal("Say which house rule in the rule option. Bare, /gm rules lists them.")
        rules = house_rules_of(uow.games)
        rule = rules[pick(keyword_in(self.rule), {name: name for name in rules}, "rule")]
        typed = _SYNONYMS.get(slug(self.value or ""), self.value or "")
        if rule is not AUDIT_CHANNEL:
            value = shown = pick(typed, {value: value for value in rule.values}, rule.name)
        elif self.channel:
            value, shown = str(self.channel), f"#{self.channel_name}"
        elif slug(typed) == "here":
            value, shown = str(uow.caller.channel), "this channel"
        else:
            value = shown = pick(typed, {OFF: OFF, "here": "here"}, f"{rule.name}, without channel")
        uow.changes.put_setting(rule_key(uow.table, rule.name), value)
        uow.settings = uow.settings.replace(house=uow.settings.house | {rule.name: value})
        notes = [f"{rule.about}."]
        if (now := rule.of(uow.house_in_force())) != value:
            notes.append(f"It starts with the next combat. The one here goes on under {now}.")
        return self.logged(uow, "House rule", f"{rule.name}: {shown}", *notes)


class SetTable(Setting):
    ask: ClassVar = "gm table"
    place: int
    name: str
    remove: bool = False
    confirmed: bool = False
    # In a thread, the GM may mean its channel. This is that channel's id and name.
    or_its_channel: tuple[int, str] | None = None

    def apply(self, uow: UnitOfWork) -> Receipt:
        uow.rights.require_gm("set up a table")
        exists = uow.store.tables.clock(self.place) is not None
        if self.or_its_channel:
            return self._thread_or_channel(*self.or_its_channel, exists=exists).apply(uow)
        if self.remove:
            if not exists:
                raise Refusal(f"{self.name} has no table of its own to remove.")
            if not self.confirmed:
                question = f"Drop {self.name}'s own moon, story time and house rules? Sheets stay."
                raise confirm(question, self.replace(confirmed=True))
            uow.store.tables.remove(self.place)
            return self.logged(uow, "Table", f"{self.name} shares the server's table again")
        if exists:
            raise Refusal(f"{self.name} is already its own table. Use remove to dissolve it.")
        # The new table starts as a copy of the one that it leaves.
        uow.store.tables.add(self.place, uow.settings, uow.clock)
        for each in uow.changes.characters(uow.store.scenes.members(self.place)):
            if not each.npc:
                # A choice that was made only for this channel is among the table's already.
                uow.store.members.choose_if_none(each.owner, self.place, each.id)
        moon = "moon, " if uow.games.has_a_moon else ""
        return self.logged(
            uow,
            "Table",
            f"{self.name} is its own table",
            f"It has its own {moon}story time, house rules and active characters.",
            "Those in its scene play on. Others pick their character there with /sheet use.",
        )

    def _thread_or_channel(self, channel: int, name: str, *, exists: bool) -> "SetTable":
        thread = self.replace(or_its_channel=None)
        whole = thread.replace(place=channel, name=name)
        if exists or self.remove:
            return thread if exists else whole
        answers = [Answer("Only this thread", thread), Answer("The whole channel", whole)]
        raise TableQuestion("Should only this thread have a table, or its whole channel?", answers)


class SetPlainText(Setting):
    ask: ClassVar = "plaintext"
    enabled: bool | None = None

    def apply(self, uow: UnitOfWork) -> Receipt:
        uow.prefers_plain = not uow.prefers_plain if self.enabled is None else self.enabled
        uow.store.members.set_plain_text(uow.caller.user, uow.prefers_plain)
        text = f"Plain text is {'on' if uow.prefers_plain else 'off'} for you"
        return self.logged(uow, "Your replies", text, private=True)

"""Settings. They are logged, but set back by hand and not by undo."""

from bot.rules.moon import Phase
from bot.rules.refusal import Refusal, pick
from bot.rules.words import keyword_in, slug
from bot.store import schema
from bot.table.desk import Desk
from bot.table.entry import Category
from bot.table.house import AUDIT_CHANNEL, HOUSE_RULES, OFF, TableSettings
from bot.table.journal import Journal
from bot.table.request import Done, Request, confirm

_SYNONYMS = {"true": "on", "yes": "on", "false": OFF, "no": OFF, "gms": "gm", "gmonly": "gm"}


class Setting(Request):
    def done(self, desk: Desk, title: str, text: str, *notes: str, private: bool = False) -> Done:
        journal = Journal(desk, self.manner.but(secret=private))
        journal.announce(title, text)
        for note in notes:
            journal.say(note)
        return Done(journal.record(self.ask, Category.SETTING), private=private)


def add_table(desk: Desk, table: int) -> None:
    """A new table begins as a copy of the one that it is carved from."""
    row = {"table_id": table, "settings": desk.settings.model_dump_json(), **dict(desk.clock)}
    desk.rows.insert(schema.tables, row)


def _save(desk: Desk, settings: TableSettings) -> None:
    desk.settings = settings
    row = {"table_id": desk.table, "settings": settings.model_dump_json()}
    desk.rows.update(schema.tables, ("table_id",), row)


class SetMoon(Setting):
    ask: str = "gm moon"
    phase: Phase | None

    def apply(self, desk: Desk) -> Done:
        desk.require_gm("set the moon")
        _save(desk, desk.settings.but(moon=self.phase))
        moon = desk.moon(desk.ledger.combat(desk.caller.channel))
        how = "It stays so until /gm moon changes it." if self.phase else "It follows the real sky."
        return self.done(desk, "The moon", f"{moon.label} moon", how)


class SetRole(Setting):
    ask: str = "gm role"
    role: int | None
    name: str = ""

    def apply(self, desk: Desk) -> Done:
        if not desk.caller.manager:
            raise Refusal("Setting the GM role needs the Manage Server permission.")
        if self.role == desk.caller.server:
            raise Refusal("That would make everyone a GM. Choose a role that only GMs have.")
        desk.rows.update(schema.servers, (), {"gm_role": self.role})
        also = "Anyone with Manage Server is a GM."
        return self.done(desk, "GM role", self.name if self.role else "None", also)


class SetRule(Setting):
    ask: str = "gm rules"
    rule: str
    value: str | None = None
    channel: int | None = None
    channel_name: str = ""

    def apply(self, desk: Desk) -> Done:
        desk.require_gm("change a house rule")
        rule = HOUSE_RULES[pick(keyword_in(self.rule), {n: n for n in HOUSE_RULES}, "rule")]
        typed = _SYNONYMS.get(slug(self.value or ""), self.value or "")
        if rule is not AUDIT_CHANNEL:
            value = shown = pick(typed, {value: value for value in rule.values}, rule.name)
        elif self.channel:
            value, shown = str(self.channel), f"#{self.channel_name}"
        elif slug(typed) == "here":
            value, shown = str(desk.caller.channel), "this channel"
        else:
            value = shown = pick(typed, {OFF: OFF, "here": "here"}, f"{rule.name}, without channel")
        _save(desk, desk.settings.but(house=desk.settings.house | {rule.name: value}))
        return self.done(desk, "House rule", f"{rule.name}: {shown}", f"{rule.about}.")


class SetTable(Setting):
    ask: str = "gm table"
    place: int
    name: str
    remove: bool = False
    confirmed: bool = False

    def apply(self, desk: Desk) -> Done:
        desk.require_gm("set up a table")
        exists = desk.rows.one(schema.tables, table_id=self.place)
        if self.remove:
            if not exists:
                raise Refusal(f"{self.name} has no table of its own to remove.")
            if not self.confirmed:
                question = f"Drop {self.name}'s own moon, story time and house rules? Sheets stay."
                raise confirm(question, self.but(confirmed=True))
            desk.rows.delete(schema.tables, table_id=self.place)
            desk.rows.delete(schema.actives, table_id=self.place)
            return self.done(desk, "Table", f"{self.name} shares the server's table again")
        if exists:
            raise Refusal(f"{self.name} is already its own table. Use remove to dissolve it.")
        add_table(desk, self.place)
        return self.done(
            desk,
            "Table",
            f"{self.name} is its own table",
            "It has its own moon, story time, house rules and active characters, threads included.",
            "Players pick their character there with /sheet use, or make one with /sheet new.",
        )


class SetPlainText(Setting):
    ask: str = "plaintext"
    enabled: bool | None = None

    def apply(self, desk: Desk) -> Done:
        desk.prefers_plain = not desk.prefers_plain if self.enabled is None else self.enabled
        desk.rows.put(schema.members, user_id=desk.caller.user, plain_text=desk.prefers_plain)
        text = f"Plain text is {'on' if desk.prefers_plain else 'off'} for you"
        return self.done(desk, "Your replies", text, private=True)

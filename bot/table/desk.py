"""One caller's view of one server, for the length of a transaction."""

from collections.abc import Iterable
from datetime import datetime

from bot.rules.cards.card import Card
from bot.rules.cards.spreadsheet import built_in
from bot.rules.character import Character
from bot.rules.house import HouseRule
from bot.rules.moon import Phase, phase_at
from bot.rules.play import caught_up
from bot.rules.refusal import Refusal
from bot.rules.roller import Chance
from bot.rules.situation import Clock, Combat, Situation
from bot.rules.words import fold, quoted, unlabelled
from bot.store import schema
from bot.store.context import context
from bot.store.rows import Rows
from bot.table.caller import Caller
from bot.table.house import SHEETS, settings_from
from bot.table.ledger import Ledger

Who = str | int | None
"""A character by name or by id; None is the caller's active one."""

NO_CHARACTER = (
    "You have no character here yet. Make one with /sheet new, "
    "choosing your game's system from the list."
)


class Desk:
    def __init__(self, rows: Rows, caller: Caller, at: datetime, chance: Chance) -> None:
        self.rows = rows
        self.caller = caller
        self.at = at
        self.chance = chance
        self.ledger = Ledger(rows)
        row = context(rows, caller.user, caller.interaction, caller.places)
        self.known_server = row is not None
        self.counting_down = bool(row and row.left_at)
        self.repeated = bool(row and row.seen)
        self.gm = caller.manager or bool(row and row.gm_role in caller.roles)
        self.prefers_plain = bool(row and row.plain_text)
        self.table: int = row.table_id if row else 0
        self.settings = settings_from(row.settings if row else "{}")
        self.clock = Clock(night=row.night, session=row.session) if row else Clock()
        self.number: int = ((row.last_action if row else 0) or 0) + 1
        active = self.ledger.note_character(row.active) if row and row.active else None
        self.active = active if active and self.controls(active) else None
        if row and row.active_combat:
            self.ledger.note_combat(row.active_combat)

    def rule(self, rule: HouseRule) -> str:
        return rule.of(self.settings.house)

    # Who may do what

    def require_gm(self, doing: str) -> None:
        if not self.gm:
            raise Refusal(
                f"Only a GM can {doing}. A GM has Manage Server, or the role set with /gm role."
            )

    def controls(self, character: Character) -> bool:
        return self.gm or (character.owner == self.caller.user and not character.npc)

    def require_sheet_rights(self, character: Character | None = None) -> None:
        if self.rule(SHEETS) == "gm":
            self.require_gm("make, edit, import or delete sheets at this table")
        if character and character.fighting:
            self.require_gm(f"edit or delete {character.name} during a combat")

    # Finding characters

    def called(self, name: str) -> Character | None:
        """By name, or by an autocomplete label such as "Orc (foes)"."""
        if found := self.ledger.named(name):
            return found
        bare, _, tag = name.removesuffix(")").removesuffix(", down").rpartition(" (")
        found = self.ledger.named(bare)
        return found if found and tag in ("NPC", found.seat and found.seat.side) else None

    def find(self, who: Who) -> Character:
        """Anyone's character."""
        if who is None:
            if not self.active:
                raise Refusal(f"{NO_CHARACTER} If you have one, pick it with /sheet use.")
            return self.active
        if isinstance(who, str):
            found = self.called(who)
        else:
            found = self.ledger.character(who) if who <= schema.LARGEST_NUMBER else None
        if not found:
            missing = f"called {quoted(who)}" if isinstance(who, str) else "for that any more"
            raise Refusal(f"There is no character {missing}. See /sheet list.")
        return found

    def mine(self, who: Who) -> Character:
        """A character that the caller may act as."""
        if not self.controls(character := self.find(who)):
            whose = "a GM" if character.npc else "its owner or a GM"
            raise Refusal(f"{character.name} is not yours. Only {whose} can do that.")
        return character

    def mine_if_any(self, who: Who) -> Character | None:
        """Like `mine`, for commands that also serve a member with no active character."""
        return self.active if who is None else self.mine(who)

    def present(self, character: Character) -> Character:
        """The character as it stands in this table's night and session."""
        behind = character.as_of < self.clock.night
        return caught_up(character, self.situation()) if behind else character

    # The situation

    def combat_of(self, character: Character | None) -> Combat | None:
        seat = character.fighting if character else None
        return self.ledger.combat(seat.channel) if seat else None

    def moon(self, combat: Combat | None) -> Phase:
        return self.settings.moon or (combat.sky if combat else phase_at(self.at))

    def situation(self, combat: Combat | None = None) -> Situation:
        return Situation(
            number=self.number,
            at=self.at,
            moon=self.moon(combat),
            by_gm=self.gm,
            clock=self.clock,
            house=self.settings.house,
            combat=combat,
        )

    def own_cards(self) -> dict[str, Card]:
        return {r.name_key: Card.model_validate_json(r.doc) for r in self.rows.all(schema.cards)}

    def cards(self, names: Iterable[str | None]) -> dict[str, Card]:
        found = {}
        for key in {fold(each) for name in names if name for each in (name, unlabelled(name))}:
            row = self.rows.one(schema.cards, name_key=key)
            if card := Card.model_validate_json(row.doc) if row else built_in().get(key):
                found[key] = card
        return found

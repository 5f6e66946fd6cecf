"""A unit of work is one caller's view of one server, for the length of a transaction."""

from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import datetime
from functools import cached_property
from typing import TypeVar, cast

from bot.rules.base.errors import Refusal
from bot.rules.base.mentions import characters_mentioned, with_names
from bot.rules.base.text import quoted, series
from bot.rules.catalog import POWERS, RULEBOOK
from bot.rules.common.moon import phase_at
from bot.rules.common.shared_powers import GameEntry
from bot.rules.dice.roller import Chance, Roller
from bot.rules.engine.content import Consulted, Library, ServerPowers
from bot.rules.engine.context import Resolution
from bot.rules.engine.play import Referee, Step
from bot.rules.engine.registry import Rulebook
from bot.rules.engine.situation import Combat, Phase, Situation
from bot.rules.sheets.character import Character
from bot.rules.sheets.house_rules import HouseRule
from bot.rules.sheets.library import Entries
from bot.store.repositories.characters import Identity
from bot.store.repositories.context import Context
from bot.store.schema import LARGEST_NUMBER
from bot.store.store import Store
from bot.table.changes import Changes
from bot.table.house_rules import HOUSE_RULES, SHEETS
from bot.table.names import Names
from bot.table.permissions import Caller, Rights
from bot.table.whereabouts import Whereabouts

Who = str | int | None  # This is a character's name or id, or None for the caller's active one.

NO_CHARACTER = (
    "You have no character here yet. Make one with /sheet new, "
    "choosing your game's system from the list."
)
NONE_ACTIVE = "You have no active character at this table. Choose one with /sheet use."


T = TypeVar("T")


class NeedsPreparing(Exception):
    """The service must run this long work in a read, and then try the request again."""

    def __init__(self, work: "Callable[[UnitOfWork], object]") -> None:
        self.work = work


class UnitOfWork:
    is_rerun = False  # In a rewrite, an action is played again and saves nothing itself.

    def __init__(
        self,
        store: Store,
        caller: Caller,
        at: datetime,
        chance: Chance,
        context: Context | None = None,
        games: Rulebook = RULEBOOK,  # A rewrite plays the past again, whatever is offered now.
    ) -> None:
        self.games = games
        self.store = store
        self.caller = caller
        self.at = at
        self.chance = chance

        context = context or store.context(caller.user, caller.interaction, caller.places)
        self.context = context
        self.prepared_work: object = None
        self.changes = Changes(store, context, caller.channel)
        self.table = context.table
        self.settings = context.settings
        self.clock = context.clock
        self.prefers_plain = context.plain_text
        self.number = context.last_action + 1  # A new action would get this number.

        self.gm = caller.manager or context.gm_role in caller.roles
        self.met_in = None if self.gm else caller.channel  # Players know only the NPCs here.
        self.rights = Rights(caller.user, self.gm, self.rule(SHEETS) == "gm")
        active = context.active.character if context.active else None
        self.active = active if active and self.rights.controls(active) else None

    @cached_property
    def whereabouts(self) -> Whereabouts:
        return Whereabouts(self.store, self.changes, self.caller.channel, self.table)

    @property
    def names(self) -> Names:
        return Names(self.store, self.changes, self.caller.channel, self.met_in, self.knows_of)

    def prepared(self, work: "Callable[[UnitOfWork], T]") -> T:
        """Give the result of work that only reads, but is too long to hold up other servers for."""
        if self.prepared_work is None:
            raise NeedsPreparing(work)
        return cast(T, self.prepared_work)

    def new_character_id(self) -> int:
        return self.store.server.next_character_id()

    def roller(self, entered: str) -> Roller:
        return Roller(self.chance, entered)

    def play(
        self, referee: Referee, cast: Sequence[Character], steps: Sequence[Step], dice: Roller
    ) -> Resolution:
        return referee.play({each.id: each for each in cast}, steps, dice)

    def at_table(self, channel: int, table: int) -> "UnitOfWork":
        """Look at another channel, from no member's point of view."""
        no_one = Caller(self.caller.server, 0, (channel, table))
        return UnitOfWork(self.store, no_one, self.at, self.chance, games=self.games)

    def rule(self, rule: HouseRule) -> str:
        return rule.of(self.settings.house)

    def find(self, who: Who, *, own_first: bool = False) -> Character:
        """Find a character, whoever owns it, or refuse."""
        if who is None:
            if not self.active:
                raise Refusal(NONE_ACTIVE if self.own_characters(1) else NO_CHARACTER)
            return self.active
        if isinstance(who, str):
            # A GM can act as anyone, so owning one of several that fit settles nothing.
            owner = self.caller.user if own_first and not self.gm else None
            found = self.names.meant_by(who, rather_owned_by=owner)
        else:
            found = self.changes.character(who) if who <= LARGEST_NUMBER else None
        if not found:
            if not isinstance(who, str):
                raise Refusal("There is no character for that any more. See /sheet list.")
            near = [*self.names.like(who).values()]
            hint = f"Did you mean {series(near)}?" if near else "See /sheet list."
            raise Refusal(f"There is no character called {quoted(who)}. {hint}")
        return found

    def knows_of(self, character: Character) -> bool:
        return self.gm or self.is_met_here(character)

    def is_met_here(self, character: Character) -> bool:
        """A channel has met every player's character, and the NPCs in its scene or combat."""
        seat, here = character.seat, self.caller.channel
        return not character.npc or here in character.met_in or bool(seat and seat.channel == here)

    def playable(self, characters: Iterable[Character]) -> list[Character]:
        """Leave out those whose games the host does not offer."""
        return [each for each in characters if self.games.runs(each.sheet)]

    def require_playable(self, *characters: Character) -> None:
        for each in characters:
            if not self.games.runs(each.sheet):
                raise Refusal(
                    f"{each.name} is a character for {self.not_offered(each.sheet.system)} "
                    "The sheet is kept, and /sheet export gives a copy."
                )

    def not_offered(self, game: str) -> str:
        """This ends a sentence such as "That is a character for …", and says what is offered."""
        offered = series((each.title for each in self.games.playable.values()), "and")
        title = RULEBOOK.playable[game].title
        return f"{title}, which this bot's host has turned off. It runs {offered}."

    def own_characters(self, limit: int) -> list[Identity]:
        return self.store.characters.search(owner=self.caller.user, met_in=self.met_in, limit=limit)

    def mine(self, who: Who) -> Character:
        """Find a character that the caller may act as, or refuse."""
        character = self.find(who, own_first=True)
        if not self.knows_of(character):  # An old button must not tell what it is called now.
            raise Refusal("That NPC is not yours. Only a GM can do that.")
        self.rights.require_control(character)
        return character

    def mine_if_any(self, who: Who) -> Character | None:
        """Return None, and do not refuse, if no one is named and no playable one is active."""
        if who is None:
            return self.active if self.active and self.games.runs(self.active.sheet) else None
        self.require_playable(character := self.mine(who))
        return character

    def present(self, character: Character) -> Character:
        """Bring the character up to this table's night and session, and the server's library."""
        stale = character.library_stamp < self.context.library_stamp
        if not stale and self._is_in_step(character):
            return character
        (character,), now = self.on_this_clock([character], self.situation())
        return Referee(RULEBOOK, now, self.library()).caught_up(character)

    def _is_in_step(self, character: Character) -> bool:
        return character.table == self.table and character.as_of >= self.clock.night

    def on_this_clock(
        self, cast: Iterable[Character], now: Situation, coming: Collection[int] = ()
    ) -> tuple[list[Character], Situation]:
        """Put newcomers on this table's clock, and note who keeps another table's time.

        `coming` are those whom the action under way brings to this table.
        """
        present, elsewhere = [], []
        for each in cast:
            if self._is_in_step(each):
                present.append(each)
            elif each.id not in coming and self.whereabouts.is_elsewhere(each):
                present.append(each)
                elsewhere.append(each.id)
            else:
                present.append(self._arrived(each))
        return present, now.replace(elsewhere=tuple(elsewhere)) if elsewhere else now

    def _arrived(self, character: Character) -> Character:
        """They get the nights that they missed at their old table, but not this one's past."""
        if character.table in (None, self.table):
            return character.replace(table=self.table)
        if left := self.whereabouts.clock_left_by(character):
            then = self.situation().replace(clock=left, table=character.table)
            character = Referee(RULEBOOK, then, self.library()).caught_up(character)
        return character.replace(table=self.table, as_of=max(character.as_of, self.clock.night))

    def names_in(self, texts: Iterable[str]) -> dict[int, str]:
        """Look up the present name of each character that these texts mention."""
        ids = {id for text in texts for id in characters_mentioned(text)}
        return {character.id: character.name for character in self.changes.characters(ids)}

    def with_names(self, text: str) -> str:
        return with_names(text, self.names_in([text]))

    def combat_of(self, character: Character | None) -> Combat | None:
        seat = character.seat if character else None
        return self.changes.combat(seat.channel) if seat else None

    def moon(self, combat: Combat | None) -> Phase:
        return self.settings.moon or (combat.sky if combat else phase_at(self.at))

    def house_in_force(self) -> dict[str, str]:
        """Return the house rules, with any that this channel's combat has fixed."""
        combat, house = self.changes.combat(self.caller.channel), self.settings.house
        held = (rule for rule in HOUSE_RULES.values() if combat and rule.held_in_combat)
        return house | {rule.name: rule.of(combat.house) for rule in held if combat}

    def situation(self, combat: Combat | None = None) -> Situation:
        return Situation(
            number=self.number,
            at=self.at,
            moon=self.moon(combat),
            by_gm=self.gm,
            table=self.table,
            clock=self.clock,
            house=self.settings.house,
            combat=combat,
        )

    @cached_property
    def _own_powers(self) -> dict[str, GameEntry]:
        """A rerun has its action's stamp, and so sees the library as it was then."""
        stamp = self.context.library_stamp
        return self.store.content.as_at(POWERS, stamp) if stamp else {}

    def shared_powers(self, game: str) -> Entries:
        own = self._own_powers.items()
        return {key.partition(" ")[2]: each.entry for key, each in own if each.game == game}

    def library(self, logged: Consulted | None = None) -> Library:
        powers = ServerPowers(self.context.library_stamp, self.shared_powers)
        return Library(self.store.content, logged, powers)

    def referee(self, combat: Combat | None = None) -> Referee:
        return Referee(RULEBOOK, self.situation(combat), self.library())

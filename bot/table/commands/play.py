"""These requests turn a typed command or a press into one character's action."""

from dataclasses import replace
from typing import ClassVar
from zlib import crc32

from pydantic import Field

from bot.rules.base.action import AnyAction, Button, Consequence, Offensive
from bot.rules.base.errors import Refusal
from bot.rules.catalog import RULEBOOK
from bot.rules.common.attacks import TARGETS
from bot.rules.common.belongings import AddPower
from bot.rules.common.named_dice import needs_the_sheet, roll_on_sheet
from bot.rules.common.named_pools import Unclear
from bot.rules.common.pools import Pool
from bot.rules.common.sheetless import RollDice
from bot.rules.engine.context import Resolution
from bot.rules.engine.events import NOBODY
from bot.rules.engine.play import NO_DICE, Step
from bot.rules.engine.trials import try_out
from bot.rules.sheets.character import Character
from bot.rules.sheets.effects import Change
from bot.store.repositories.log import Stored
from bot.table.commands.acting import Act, Play, Pressed, request_for
from bot.table.commands.characters import player
from bot.table.commands.request import Answer, Receipt, Request, TableQuestion
from bot.table.commands.sharing import SharePower
from bot.table.history.entry import Entry
from bot.table.history.exchanges import first_of
from bot.table.history.reading import log_of
from bot.table.history.recorder import PlayOptions
from bot.table.history.seen_characters import label_of
from bot.table.unit_of_work import UnitOfWork, Who


class TypedCommand(Request):
    """A typed command's meaning depends on the character's system."""

    ask: ClassVar = "typed command"
    command: str
    typed: dict[str, str | int | bool] = Field(default_factory=dict)
    who: Who = None

    def apply(self, uow: UnitOfWork) -> Receipt:
        if self.command == AddPower.command and self.typed.get("shared"):
            return SharePower(typed=self.typed, who=self.who, options=self.options).apply(uow)
        games = uow.games
        needs_a_sheet = self.command not in games.sheetless.command_named
        character = player(uow, self.who) if needs_a_sheet else uow.mine_if_any(self.who)
        if character and (named := self._roll_of_traits(character)):
            return named.apply(uow)
        system = games.system_for(character.sheet if character else None, self.command)
        action = games.read_command(system, self.command, self.typed)
        if character and system is not games.sheetless:
            return Play(action=action, who=character.id, options=self.options).apply(uow)
        who = character.id if character else None
        return RollWithoutSheet(action=action, who=who, options=self.options).apply(uow)

    def _roll_of_traits(self, character: Character) -> "Play | None":
        if self.command != RollDice.command:
            return None
        sheet, typed = character.sheet, str(self.typed.get("dice", ""))
        text, mark, comment = typed.partition("#")
        try:
            action = RULEBOOK.system_of(sheet).read_roll(sheet, text.strip())
            if not action and needs_the_sheet(typed, sheet):
                action = roll_on_sheet(typed, sheet)
                comment = ""  # The roll keeps its own.
        except Unclear as unclear:
            # What dice notation offers has the comment in it already.
            meant = {
                label: f"{dice.partition('#')[0]} {mark}{comment}".strip()
                for label, dice in unclear.meanings.items()
            }
            again = self.replace(who=character.id)
            answers = (Answer(k, again.replace(typed={"dice": v})) for k, v in meant.items())
            raise TableQuestion(unclear.message, answers) from None
        if not action:
            return None
        options = self.options.replace(note=self.options.note or comment.strip())
        return Play(action=action, who=character.id, options=options)


class RollWithoutSheet(Request):
    """Anyone can make this roll, with or without a character. It needs no sheet."""

    ask: ClassVar = "roll without sheet"
    action: AnyAction
    who: int | None = None

    def apply(self, uow: UnitOfWork) -> Receipt:
        recorder, cast, character = self.recorder(uow), [], None
        if self.who:
            recorder.file_under(self.who)
            character = uow.mine(self.who)
            recorder.note_playing(character)
            # An extra's pool is only a number, but its effects still count.
            if self.action.command == Pool.command and character.sheet.counts(Change(what="dice")):
                cast = [character]
        step = Step(who=cast[0].id if cast else NOBODY, action=self.action)
        recorder.run(cast, [step], uow.situation())
        return Receipt(replace(recorder.record(self.action.command), rolled_for=character))


class Spent(Refusal):
    """The button can no longer be pressed, so the message that shows it is out of date."""

    offered_in = 0  # This is the offering action's number, if the button was on its own message.


def checksum_of(label: str) -> int:
    return crc32(label.encode()) % 100_000


class Press(Request):
    ask: ClassVar = "press"
    who: int
    offered_in: int
    key: str
    index: int
    in_place: bool = False  # The button is on the message of the action that offered it.
    # No one edits a private message when a price changes, so it gives its label's checksum.
    shown: int | None = None

    def apply(self, uow: UnitOfWork) -> Receipt:
        self._check_if_it_is_the_gms(uow)
        character = uow.present(uow.mine(self.who))
        uow.require_playable(character)
        prompt = character.prompt(self.key)
        if not prompt or prompt.action != self.offered_in or self.index >= len(prompt.buttons):
            spent = Spent(
                "That button is spent: it was used or overruled, or its moment has passed. "
                f"/sheet show has the buttons that are open for {character.name}."
            )
            spent.offered_in = self.offered_in if self.in_place else 0
            raise spent
        button = prompt.buttons[self.index]
        if self.shown is not None and not self._is_as_shown(uow, button):
            raise Spent("That button has changed since it was shown.")
        if button.gm:
            uow.rights.require_gm(f"press {button.label}")
        offer = log_of(uow).one(self.offered_in)
        options = self._keeping_secrets(offer, uow.caller.user, character)
        if button.action.for_the_table:
            return request_for(button, character, options).apply(uow)
        if offer and character.id in offer.entry.unmet and not uow.is_met_here(character):
            options = options.replace(secret=True)  # What began behind the screen goes on there.
        begins_anew = isinstance(button.action, Offensive) and prompt.kind != TARGETS.id
        if self.in_place and offer and offer.entry.secret == options.secret and not begins_anew:
            options = options.replace(continues=first_of(offer.entry))
        return Act(who=self.who, pressed=Pressed.of(prompt, button), options=options).apply(uow)

    def _check_if_it_is_the_gms(self, uow: UnitOfWork) -> None:
        """Another player must not be told that the owner could press what only a GM can."""
        character = uow.changes.character(self.who)
        if not character or character.npc or uow.rights.controls(character):
            return
        prompt = character.prompt(self.key)
        offered = prompt.buttons if prompt and prompt.action == self.offered_in else ()
        if any(button.gm for button in offered[self.index : self.index + 1]):
            uow.rights.require_gm("press that")

    def _is_as_shown(self, uow: UnitOfWork, button: Button) -> bool:
        label = label_of(button, uow.names_in([button.label]))
        return not button.closed and checksum_of(label) == self.shown

    def _keeping_secrets(
        self, offer: Stored[Entry] | None, user: int, character: Character
    ) -> PlayOptions:
        """Keep the next step of a secret action secret. Someone else's answer to it is public."""
        if offer and offer.entry.secret and offer.entry.roller in (user, character.owner):
            keeper = 0 if character.npc else offer.entry.roller
            return self.options.replace(secret=True, keeps_secret_of=keeper)
        return self.options


def alike(uow: UnitOfWork, character: Character, action: int, order: str) -> list[Press]:
    """List the presses that would answer an action's blows as an order does, and spend no point."""
    offered = [
        (prompt, index, button)
        for prompt in character.prompts
        if prompt.is_a_blow and prompt.action == action
        for index, button in enumerate(prompt.buttons)
        if order and button.order == order and not button.closed
    ]
    attackers = uow.changes.characters({each.target for *_, each in offered if each.target})
    cast = {each.id: uow.present(each) for each in attackers} | {character.id: character}
    now = uow.situation(uow.combat_of(character))
    resolution = Resolution(RULEBOOK, now, uow.library(), NO_DICE, cast)
    presses = []
    for prompt, index, button in offered:
        refusal, cost, *_ = try_out(resolution, character.id, button, prompt.key)
        # A wound can take points too, but that is not spending them.
        if not refusal and (not cost or isinstance(button.action, Consequence)):
            presses.append(
                Press(
                    who=character.id, offered_in=action, key=prompt.key, index=index, in_place=True
                )
            )
    return presses


class PressAlike(Request):
    """Answer the next of a volley's blows in the way that was chosen for all the rest."""

    ask: ClassVar = "press alike"
    who: int
    offered_in: int
    order: str

    def apply(self, uow: UnitOfWork) -> Receipt:
        presses = alike(uow, uow.present(uow.mine(self.who)), self.offered_in, self.order)
        if not presses:
            raise Spent("No blow is left that can be answered so.")
        return presses[0].apply(uow)

"""The Act panel offers the moves that would work now, and makes the one that is chosen."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar, NamedTuple
from zlib import crc32

from bot.rules.base.action import Button, Offensive
from bot.rules.base.errors import Question, Refusal
from bot.rules.base.text import series
from bot.rules.catalog import RULEBOOK
from bot.rules.common.combat import MarkDown
from bot.rules.common.turns import ACTIONS, done_with_turn, has_acted, whose_turn
from bot.rules.engine.context import Resolution, RuleContext
from bot.rules.engine.play import NO_DICE
from bot.rules.engine.system import Move
from bot.rules.engine.trials import Trial, try_out
from bot.rules.sheets.character import FOES, NEUTRAL, Character
from bot.rules.sheets.sheet import Sheet
from bot.store.pacing import paced
from bot.table.changes import roster_of
from bot.table.commands.acting import Play
from bot.table.commands.combat import current, fighters
from bot.table.commands.request import Answer, Receipt, Request, TableQuestion
from bot.table.unit_of_work import UnitOfWork

MOST_AT_ONCE = 20
MOST_TRIALS = 300  # One press tries about this many pairs of a move and a target.
_PRICES = 100


class OpenMove(NamedTuple):
    move: Move
    cost: dict[str, int]
    takes_action: bool = False  # This is not set for an attack, which plainly does.

    @property
    def key(self) -> int:
        """A menu identifies a move by its label's checksum and the cost that was shown."""
        return crc32(self.move.label.encode()) * _PRICES + min(_PRICES - 1, sum(self.cost.values()))

    def is_named_by(self, key: int) -> bool:
        return self.key // _PRICES == key // _PRICES


def in_words(cost: Mapping[str, int]) -> str:
    return series((f"{points} {label}" for label, points in cost.items()), "and")


def _takes_action(character: Character, move: Move, trial: Trial) -> bool:
    if not trial.after or isinstance(move.action, Offensive):
        return False
    return ACTIONS.times_on(trial.after) > ACTIONS.times_on(character)


def _side_of(character: Character) -> str:
    return character.seat.side if character.seat else NEUTRAL


def targets_for(character: Character, everyone: Sequence[Character]) -> list[Character]:
    """List the other fighters with standing enemies first, led by the last one attacked."""
    seat = character.seat
    assert seat

    def nearness(other: Character) -> tuple[bool, ...]:
        side = _side_of(other)
        return not other.standing, side == seat.side, side == NEUTRAL, other.id != seat.target

    return sorted((each for each in everyone if each.id != character.id), key=nearness)


class Battlefield:
    """A battlefield holds a combat as it stands, to ask what each of its fighters could do."""

    def __init__(self, uow: UnitOfWork, expected: int | None) -> None:
        self.combat = current(uow, expected)
        self.fighters = [uow.present(each) for each in fighters(uow, self.combat)]
        self.situation = uow.situation(self.combat).replace(roster=roster_of(self.fighters))
        cast = {each.id: each for each in self.fighters}
        self._uow = uow
        self._resolution = Resolution(RULEBOOK, self.situation, uow.library(), NO_DICE, cast)

    def own(self, id: int) -> Character:
        if not (character := self._resolution.cast.get(id)):
            raise Refusal("That character has left this combat. Press Act again.")
        self._uow.rights.require_control(character)
        return character

    def moves(self, character: Character) -> Iterator[Move]:
        ctx: RuleContext[Sheet] = RuleContext(self._resolution, character.id)
        if self._uow.games.runs(character.sheet):
            yield from RULEBOOK.system_of(character.sheet).moves_of(ctx)
        if self._uow.gm:
            down = bool(character.seat and character.seat.down)
            yield Move("Stand up again" if down else "Mark down", MarkDown(down=not down))

    def trial(self, character: Character, move: Move, target: int | None) -> Trial:
        button = Button(label="", action=move.action, target=target, gm=self._uow.gm)
        return try_out(self._resolution, character.id, button)

    def open_moves(self, character: Character) -> list[OpenMove]:
        """Try each aimed move on the likeliest enemy, and then on friends, the hurt ones first."""
        others, moves = targets_for(character, self.fighters), [*paced(self.moves(character))]
        friends = [each for each in others if _side_of(each) == _side_of(character)]
        friends.sort(key=lambda each: not any(t.total(each.sheet) for t in each.sheet.tracks))
        tries = max(2, MOST_TRIALS // max(1, sum(move.aimed for move in moves)))
        likeliest = [each.id for each in (*others[:1], *friends)][:tries]
        found = []
        for move in paced(moves):
            trials = (self.trial(character, move, id) for id in (likeliest if move.aimed else [0]))
            works = (t for t in trials if not t.refusal or isinstance(t.refusal, Question))
            if trial := next(works, None):
                found.append(OpenMove(move, trial.cost, _takes_action(character, move, trial)))
        return found

    def enemies_of(self, character: Character) -> list[Character]:
        playable = self._uow.playable(self.fighters)
        others = (each for each in targets_for(character, playable) if each.standing)
        return [each for each in others if _side_of(each) not in (_side_of(character), NEUTRAL)]

    def aimed_moves(self, group: Sequence[Character]) -> list[OpenMove]:
        """List the moves that any of them could aim at an enemy. A volley asks about any cost."""
        found: dict[str, OpenMove] = {}
        tries = MOST_TRIALS
        for character in group:
            for enemy in self.enemies_of(character)[:1]:
                for move in paced(self.moves(character)):
                    if tries and move.aimed and move.label not in found:
                        tries -= 1
                        if not self.trial(character, move, enemy.id).refusal:
                            found[move.label] = OpenMove(move, {})
        return [*found.values()]

    def yet_to_act(self) -> list[Character]:
        """List the waiting NPCs on the side whose turn it is, or else the waiting foes."""
        done, now = done_with_turn(self.fighters), whose_turn(self.fighters)
        side = now.seat.side if now and now.npc and now.seat else FOES
        npcs = (c for c in self._uow.playable(self.fighters) if c.npc and _side_of(c) == side)
        waiting = [each for each in npcs if not each.down]
        # Those who have lost their turn are listed too, so that a volley says why it skips them.
        lost = [each for each in waiting if each.sheet.loses_turn and not has_acted(each)]
        return [each for each in waiting if each.id not in done][:MOST_AT_ONCE] + lost


class MakeMove(Request):
    ask: ClassVar = "move"
    combat: int
    who: int
    key: int
    target: int | None = None

    def apply(self, uow: UnitOfWork) -> Receipt:
        field = Battlefield(uow, self.combat)
        character = field.own(self.who)
        moves = (
            move for move in field.moves(character) if OpenMove(move, {}).is_named_by(self.key)
        )
        if not (move := next(moves, None)):
            raise Refusal(f"{character.name} can no longer do that. Press Act again.")
        play = Play(action=move.action, who=character.id, target=self.target)
        cost = field.trial(character, move, self.target).cost
        if sum(cost.values()) > self.key % _PRICES:  # The panel showed a lower cost.
            price = in_words(cost)
            raise TableQuestion(f"{move.label} now costs {price}.", [Answer(f"Pay {price}", play)])
        return play.apply(uow)

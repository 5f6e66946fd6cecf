"""A GM can call for a roll from the whole party, or give them all an award."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import ClassVar

from bot.rules.base.action import Action, Button
from bot.rules.base.errors import Refusal
from bot.rules.base.fields import typed_fields
from bot.rules.base.text import quoted, series
from bot.rules.catalog import RULEBOOK
from bot.rules.common.awards import Award
from bot.rules.common.named_dice import roll_on_sheet
from bot.rules.common.named_pools import Unclear, terms_in
from bot.rules.common.pools import Pool
from bot.rules.common.untrained import lacking, skills_named, with_untrained, without_untrained
from bot.rules.common.usual_tests import UsualTest
from bot.rules.dice.notation import has_dice
from bot.rules.engine.play import Step
from bot.rules.engine.trials import try_out
from bot.rules.sheets.character import Character
from bot.rules.sheets.sheet import Sheet
from bot.table.commands.request import Answer, Receipt, Request, TableQuestion
from bot.table.history.entry import Category
from bot.table.history.reading import log_of
from bot.table.scene import in_the_scene, players_at_hand
from bot.table.unit_of_work import UnitOfWork, Who

MOST_IN_A_PARTY = 60


def _too_many(size: int) -> str:
    return (
        f"That reaches {size} characters, and the limit is {MOST_IN_A_PARTY}. "
        "/gm scene sets who is here."
    )


def _check_size(size: int) -> None:
    if size > MOST_IN_A_PARTY:
        raise Refusal(_too_many(size))


def _party(uow: UnitOfWork, ids: Collection[int], problem: str) -> list[Character]:
    party = [each for each in uow.playable(uow.changes.characters(ids)) if not each.npc]
    if not party:
        raise Refusal(problem)
    _check_size(len(party))
    return party


def _meanings(refusal: Refusal) -> dict[str, str]:
    """Map each answer that a refusal offers to the roll that it stands for."""
    if isinstance(refusal, Unclear):
        return refusal.meanings
    return {b.label: size for b in refusal.buttons if (size := getattr(b.action, "size", None))}


def _takes_no_difficulty(action: Action) -> bool:
    return isinstance(action, UsualTest) and not action.takes_difficulty


class CallForRoll(Request):
    ask: ClassVar = "gm call"
    pool: str
    difficulty: int | None = None
    party: tuple[int, ...] = ()  # If empty, it is the players' characters in the scene.

    def apply(self, uow: UnitOfWork) -> Receipt:
        uow.rights.require_gm("call for a roll")
        active = self.party or [each.id for each in players_at_hand(uow)]
        _check_size(len(active))
        party = _party(uow, active, "No player has an active character at this table.")
        recorder = self.recorder(uow, party=tuple(each.id for each in party))
        steps, excused, rolling = [], [], []
        untrained: dict[int, list[str]] = {}
        skills = skills_named(self.pool, party)
        for character in party:
            try:
                step, lacks = self._step_and_lacks(uow, character, skills)
            except Refusal as refusal:
                excused.append((character, refusal))
            else:
                steps.append(step)
                rolling.append(with_untrained(character, lacks))
                untrained |= {character.id: lacks} if lacks else {}
        if not steps:
            raise self._nobody_can(excused)
        if self.difficulty is not None and all(_takes_no_difficulty(s.action) for s in steps):
            raise Refusal(
                "These characters' tests take no difficulty. Leave it out, or put a modifier such "
                "as -2 after the name."
            )
        at = f" at difficulty {self.difficulty}" if self.difficulty else ""
        recorder.announce("Group roll", f"{self.pool}{at}")
        after = recorder.run(rolling, steps, uow.situation()).cast
        for id, lacks in untrained.items():
            uow.changes.put_character(id, without_untrained(after[id], lacks))
            recorder.say(f"Has no {series(lacks)}, so that counts as 0.", id)
        for character, _ in excused:
            why = f"Is {character.down}" if character.down else "Has nothing to roll that with"
            recorder.say(f"{why}, so does not roll.", character.id)
        return Receipt(recorder.record(self.ask))

    def _action_for(self, sheet: Sheet) -> Action:
        system = RULEBOOK.system_of(sheet)
        action = system.read_roll(sheet, self.pool)
        if action and self.difficulty is None:
            return action
        if isinstance(action, UsualTest):
            return action.replace(difficulty=self.difficulty)
        if Pool.command in system.command_named and self._is_a_pool(sheet):
            options = {"size": self.pool, "difficulty": self.difficulty}
            given = {name: value for name, value in options.items() if value is not None}
            return system.read_command(Pool.command, given)
        if not has_dice(self.pool):
            raise Refusal(f"In {system.title}, call for a name or dice, not {quoted(self.pool)}.")
        if self.difficulty is not None:
            raise Refusal("Dice take no difficulty. Write the target in the roll: 1d20 >= 12.")
        return roll_on_sheet(self.pool, sheet)

    def _is_a_pool(self, sheet: Sheet) -> bool:
        with suppress(Refusal):
            return bool(terms_in(self.pool, sheet))  # 5d10 is a pool too.
        return not has_dice(self.pool)

    def _step_and_lacks(
        self, uow: UnitOfWork, character: Character, skills: Sequence[str]
    ) -> tuple[Step, list[str]]:
        with suppress(Refusal):
            return self._step_for(uow, character), []
        lacks = lacking(character, skills)
        return self._step_for(uow, with_untrained(character, lacks)), lacks

    def _step_for(self, uow: UnitOfWork, character: Character) -> Step:
        action = self._action_for(character.sheet)
        ctx = uow.referee().context_for(character)
        if refusal := try_out(
            ctx.resolution, character.id, Button(label="", action=action)
        ).refusal:
            raise refusal
        return Step(who=character.id, action=action)

    def _nobody_can(self, excused: Sequence[tuple[Character, Refusal]]) -> TableQuestion:
        refusal = max((why for _, why in excused), key=lambda why: bool(_meanings(why)))
        return TableQuestion(
            refusal.message,
            (Answer(label, self.replace(pool=pool)) for label, pool in _meanings(refusal).items()),
        )


class GiveAward(Request):
    ask: ClassVar = "gm award"
    award: Award
    who: Who = None
    # If this and `who` are empty, all who have played here this session get the award.
    party: tuple[int, ...] = ()
    whole_scene: bool = False  # It goes to those in the scene too, though they made no roll.

    def apply(self, uow: UnitOfWork) -> Receipt:
        uow.rights.require_gm("make an award")
        if self.award == Award():
            raise Refusal(
                f"Say what to award: {series(filter(uow.games.keeping, typed_fields(Award)))}."
            )
        if self.who is None:
            party = _party(uow, self.party or self._earners(uow), "Those characters are gone.")
            recorder = self.recorder(uow, party=tuple(each.id for each in party))
        else:
            party = [uow.find(self.who)]
            uow.require_playable(*party)
            recorder = self.recorder(uow, who=party[0].id)
        if party[1:]:
            recorder.announce("Awards", f"To {len(party)} characters")
        recorder.run(
            party, [Step(who=each.id, action=self.award) for each in party], uow.situation()
        )
        recorder.hide_unmet_npcs()
        return Receipt(recorder.record(self.ask, Category.SHEET))

    def _earners(self, uow: UnitOfWork) -> list[int]:
        earners = _played_since(uow, uow.clock.session)
        present = {each.id for each in in_the_scene(uow) if not each.npc}
        due = sorted(earners | present if self.whole_scene else earners)
        if 0 < len(due) <= MOST_IN_A_PARTY:
            return due
        earlier = () if due else _played_last_session(uow)
        groups = {"who played last session": earlier, "in the scene": present}
        no_one = "No player has played a character here this session. Name one in character."
        raise TableQuestion(
            _too_many(len(due)) if due else no_one,
            (
                Answer(f"Award the {len(ids)} {who}", self._to(ids, whole_scene=ids is present))
                for who, ids in groups.items()
                if 0 < len(ids) <= MOST_IN_A_PARTY
            ),
        )

    def _to(self, ids: Collection[int], *, whole_scene: bool) -> "GiveAward":
        return self.replace(party=tuple(sorted(ids)), whole_scene=whole_scene)


def _played_last_session(uow: UnitOfWork) -> Collection[int]:
    """A GM may begin the next session, and only then remember the awards."""
    if not (began := log_of(uow).one(uow.clock.session)):
        return ()
    return _played_since(uow, began.entry.clock_before.session)


def _played_since(uow: UnitOfWork, action: int) -> set[int]:
    played = uow.store.scenes.played_since(uow.caller.channel, action)
    return {each.id for each in uow.playable(uow.changes.characters(played)) if not each.npc}

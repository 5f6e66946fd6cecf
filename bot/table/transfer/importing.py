"""An import is made at once if nothing is in doubt, and otherwise waits on one review."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar, Self

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from bot.rules.base.errors import Refusal, checked_name
from bot.rules.base.model import Frozen
from bot.rules.base.text import NAME_LIMIT, clip, count, series, tidy
from bot.rules.catalog import RULEBOOK
from bot.rules.engine.system import System
from bot.rules.sheets.reading import Reading
from bot.rules.sheets.sheet import Sheet
from bot.rules.sheets.stand_ins import words_for
from bot.table.commands.characters import NewSheet, check_may_make
from bot.table.commands.request import Answer, Receipt, Request
from bot.table.transfer.fitting import Fitted, fit
from bot.table.transfer.matching import always_on_in, matched
from bot.table.transfer.review import Review, defaults_in, what_was_read
from bot.table.unit_of_work import UnitOfWork

LONGEST_REMARK = 600


class GameReading(Frozen):
    """This is a reading as one game, in a form that a question can store."""

    game: str
    values: dict[str, Any]
    current: dict[str, Any]
    remarks: tuple[str, ...]
    passed_over: tuple[str, ...]

    @classmethod
    def of(cls, reading: Reading, system: System[Any]) -> Self:
        if reading.fault:
            raise Refusal(f"As {system.title}: {reading.fault.message} Nothing was imported.")
        return cls(
            game=system.id,
            values=_plain(reading.values),
            current=_plain(reading.current),
            remarks=tuple(dict.fromkeys(reading.remarks)),
            passed_over=tuple(reading.passed_over),
        )

    @property
    def system(self) -> System[Any]:
        return RULEBOOK.playable[self.game]

    def fitted(self) -> Fitted:
        reading = Reading("", self.values, self.current, passed_over=[*self.passed_over])
        return fit(reading, self.system.sheet)

    def answered(self, given: Mapping[str, str]) -> Self:
        """Whatever an answer replaces was typed too, so it is kept in the notes."""
        label = self.system.sheet.field_label
        replaced = (f"{label(k)}: {self.values[k]}" for k in given if k in self.values)
        return self.replace(
            values=self.values | dict(given), passed_over=(*self.passed_over, *replaced)
        )


class ImportSheet(Request):
    ask: ClassVar = "sheet review"
    name: str
    readings: tuple[GameReading, ...]  # The first is the chosen game, and the rest came close.
    npc: bool = False
    game_guessed: bool = False
    confirmed: bool = False

    @property
    def sheet(self) -> Sheet:
        return self.readings[0].fitted().sheet

    def apply(self, uow: UnitOfWork) -> Receipt:
        check_may_make(uow, npc=self.npc)
        if any(each.game not in uow.games.playable for each in self.readings):
            return self._as_a_game_on_offer(uow).apply(uow)
        chosen, bad_name = self.readings[0], self._fault_in_name(uow)
        fitted = matched(chosen.fitted(), uow.shared_powers(chosen.game))
        doubts = self._doubts(fitted)
        if bad_name or fitted.missing or (doubts and not self.confirmed):
            raise self._review(fitted, doubts, bad_name)
        # The review showed the rest. An answer can change these, so they are said again.
        said = (title for title in ("Left out", "Defaults", "Unusual", "Cut") if title in doubts)
        remarks = tuple(clip(f"{title}: {doubts[title]}", LONGEST_REMARK) for title in said)
        made = NewSheet(name=self.name, sheet=fitted.sheet, npc=self.npc, remarks=remarks)
        return made.replace(imported=True, confirmed=True, options=self.options).apply(uow)

    def _as_a_game_on_offer(self, uow: UnitOfWork) -> Self:
        """A block is read as every game, so that one for a game that is turned off is known."""
        best = self.readings[0]
        readings = tuple(each for each in self.readings if each.game in uow.games.playable)
        if not readings:
            raise Refusal(
                f"That looks like a character for {uow.not_offered(best.game)} "
                "If it is a stat block for this bot, name its game in the system option."
            )
        guessed = readings[0] is not best or (self.game_guessed and len(readings) > 1)
        return self.replace(readings=readings, game_guessed=guessed)

    def filled_in(self, typed: Mapping[str, str]) -> Self:
        given = {field: tidy(text) for field, text in typed.items()}
        name, (chosen, *others) = given.pop("name", self.name), self.readings
        readings = [chosen.answered(given), *others]
        if name != self.name and len(self.name) > NAME_LIMIT:
            readings = [r.replace(passed_over=(self.name, *r.passed_over)) for r in readings]
        return self.replace(name=name, readings=tuple(readings), confirmed=True)

    def _fault_in_name(self, uow: UnitOfWork) -> str:
        if not self.name:
            return "It has no name."
        try:
            taken = uow.names.known_as(checked_name(self.name))
        except Refusal as refusal:
            return refusal.message
        return f"This server already has a {taken[0].name}." if taken else ""

    def _doubts(self, fitted: Fitted) -> dict[str, str]:
        chosen, sheet = self.readings[0], fitted.sheet
        game = [f"Took it for {chosen.system.title}."] if self.game_guessed else []
        asked = {name for group in fitted.missing for name in group}
        # A pool and its maximum were typed as one number, so are doubted once.
        unusual = {name.removesuffix("_max"): why for name, why in sheet.implausible()}
        cut = count(len(fitted.cut), "character")
        doubts = {
            "Guessed": " ".join(
                [*game, *chosen.remarks, *sheet.remarks_on(fitted.given), *fitted.guesses]
            ),
            "Always on": always_on_in(sheet),
            "Left out": "; ".join(fitted.left_out),
            "Defaults": ", ".join(defaults_in(fitted, chosen.system)),
            "Unusual": " ".join(why for name, why in unusual.items() if name not in asked),
            "To the notes": fitted.noted,
            "Cut": fitted.cut and f"The notes have no room for the last {cut}.",
        }
        return {title: text for title, text in doubts.items() if text}

    def _review(self, fitted: Fitted, doubts: dict[str, str], bad_name: str) -> Review:
        lacks = [series(map(fitted.sheet.field_label, group)) for group in fitted.missing]
        needed = f"{bad_name} Give its {series(lacks, 'and')}.".strip() if lacks else bad_name
        name = clip(tidy(self.name), NAME_LIMIT) or "No name yet"
        return Review(
            f"{name} · {self.readings[0].system.title}",
            read=what_was_read(fitted),
            doubts=doubts | ({"Needed": needed} if needed else {}),
            cut=fitted.cut,
            answers=[*self._answers(fitted, needs_name=bool(bad_name))],
        )

    def _answers(self, fitted: Fitted, *, needs_name: bool) -> Iterator[Answer]:
        model = type(fitted.sheet)
        blanks = ["name"] if needs_name else []
        blanks += [group[0] for group in fitted.missing if not words_for(model, group[0])]
        choices = next((group for group in fitted.missing if words_for(model, group[0])), ())
        for field in choices:
            for word, label in words_for(model, field).items():
                # The field's own default is what made the rules ask, so it is no answer.
                if word != model.model_fields[field].default:
                    yield Answer(label, self.filled_in({field: word}))
        if blanks:
            yield Answer("Give a name" if blanks == ["name"] else "Fill in", self, tuple(blanks))
        elif not choices:
            yield Answer("Confirm", self.replace(confirmed=True))
        for other in self.readings[1:]:
            readings = (other, *(each for each in self.readings if each is not other))
            switched = self.replace(readings=readings, game_guessed=False, confirmed=False)
            yield Answer(f"Read as {other.system.title}", switched)


def _plain(value: Any) -> Any:
    if isinstance(value, BaseModel):  # A power's plan is read again from its wording.
        return value.model_dump(mode="json", exclude_defaults=True, exclude={"plan"})
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [*map(_plain, value)]
    return to_jsonable_python(value)

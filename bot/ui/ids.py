"""Each class here is the id of one kind of button, select or form.

An id is written as its letter and then its fields in order, with colons between them: `r:7:2`.
Posted messages keep their ids for ever, so never change a letter or the order of its fields.
An id only points at something that is stored, and the table checks every press.
"""

from collections import defaultdict
from contextlib import suppress
from typing import Annotated, ClassVar

from pydantic import BaseModel, Field, ValidationError

Number = Annotated[int, Field(ge=0, lt=2**63)]  # The database holds nothing larger.
Numbers = tuple[Number, ...]  # A field of this type must come last.

_KINDS: dict[str, list[type["Id"]]] = defaultdict(list)


class Id(BaseModel):
    letter: ClassVar[str]

    def __init_subclass__(cls, letter: str = "") -> None:
        if letter:
            cls.letter = letter
            _KINDS[letter].append(cls)

    def __str__(self) -> str:
        parts = [self.letter]
        for _, value in self:
            for each in value if isinstance(value, tuple) else [value]:
                if each is not None:
                    parts.append(each if isinstance(each, str) else f"{each:d}")
        return ":".join(parts)


def read(text: str) -> Id | None:
    """Return None for an unknown id. Kinds that share a letter differ in their number of fields."""
    letter, *parts = text.split(":")
    for kind in _KINDS.get(letter, ()):
        *names, last = kind.model_fields
        values: dict[str, object] = dict(zip(kind.model_fields, parts, strict=False))
        if kind.model_fields[last].annotation == Numbers:
            values[last] = parts[len(names) :]
        elif len(parts) > len(values):
            continue
        with suppress(ValidationError):
            return kind.model_validate(values)
    return None


class Press(Id, letter="p"):
    who: Number
    offered_in: Number
    index: Number
    secret: bool
    key: str


class PressInPlace(Press, letter="k"):
    """This press is answered by editing its own message."""


class PressInDefence(Press, letter="P"):
    """This press edits its volley's message, and its own goes on to the next blow."""

    shown: Number = 0  # This is a checksum of its label, which has its price.


class Defend(Id, letter="D"):
    action: Number
    who: Number  # 0 means whichever character of the member's owes an answer.


class AnswerTheRest(Id, letter="R"):
    action: Number
    who: Number
    order: str


class Answer(Id, letter="a"):
    question: Number
    chosen: Numbers = ()  # A select leaves this empty, and sends its values instead.


class PickAnswer(Id, letter="A"):
    """This select holds some of a long question's answers."""

    question: Number
    first: Number  # The selects of one message need different ids.


class OpenBlanks(Id, letter="B"):
    """This answer opens a form first."""

    question: Number
    chosen: Number
    blanks: str  # These are the names of the form's fields, with commas between them.


class BlanksForm(OpenBlanks, letter="F"):
    opened: Number | None = None


class Details(Id, letter="d"):
    actions: Numbers


class GmsView(Details, letter="g"):
    """This button shows the details that only a GM may see."""


class PasteForm(Id, letter="i"):
    npc: bool
    system: str
    opened: Number | None = None  # Phones keep a form's text by its id, so each one's must differ.


class PasteKindForm(Id, letter="I"):
    """This is the form for pasting a block whose kind of character was given."""

    npc: bool
    system: str
    kind: str
    opened: Number | None = None


class EditForm(Id, letter="w"):
    who: Number
    version: Number
    opened: Number | None = None


class OpenEdit(Id, letter="W"):
    """This button opens the form that edits a sheet, as the sheet is by then."""

    who: Number


class Page(Id):
    page: Number


class SheetsPage(Page, letter="s"):
    """This button turns a page of the list of characters."""


class TallyPage(Page, letter="t"):
    """This button turns a page of the count of dice faces."""


class ContentPage(Page, letter="c"):
    content: str = "cards"  # The first release listed nothing else, so its ids do not say.


class LogPage(Page, letter="l"):
    who: Number  # Here and in DownloadNight, 0 means that none was chosen.
    channel: Number


class WholeSheet(Id, letter="whole"):
    who: Number


class LedgerPage(Page, letter="L"):
    who: Number


class DownloadNight(Id, letter="n"):
    who: Number
    channel: Number


class InCombat(Id):
    combat: Number


class Join(InCombat, letter="j"):
    board: Number | None = None  # The first release's boards were never edited, and have none.


class EndTurnOnBoard(InCombat, letter="v"):
    board: Number  # This is the action that the board was posted with, or 0.
    shown: Number  # This is the character whose turn the board showed.


class EndTurnOnPanel(InCombat, letter="v"):
    who: Number


class NextRound(InCombat, letter="r"):
    round: Number


class EndCombat(InCombat, letter="e"):
    """This button ends the combat."""


class ShowBoard(InCombat, letter="b"):
    """This button posts the board again, lower down the channel."""


class ShowEveryone(InCombat, letter="f"):
    """This button privately lists the fighters when they do not all fit on the board."""


class AllAttack(InCombat, letter="h"):
    """This button makes every NPC who has yet to act attack."""


class AllAttackInRound(InCombat, letter="H"):
    """This does the same from the GM's call, which stays in the channel after its round."""

    round: Number


class Act(InCombat, letter="m"):
    """This button opens the Act panel."""


class ChooseActors(InCombat, letter="u"):
    """This select's values are the characters that the Act panel should run."""


class ChooseWeapon(InCombat, letter="x"):
    who: Number


class ChooseGroupWeapon(InCombat, letter="X"):
    attackers: Numbers


class ChooseTarget(InCombat, letter="y"):
    move: Number
    attackers: Numbers


class ChooseMove(InCombat, letter="z"):
    who: Number


class MoreOptions(InCombat, letter="o"):
    """This is the value of a long select's last option, which turns it to another page."""

    menu: str  # This is the letter of the select's own id.
    page: Number
    move: Number
    actors: Numbers

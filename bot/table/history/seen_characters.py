"""A reader sees a character without the numbers and effects that are secret from them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.rules.base.action import Button
from bot.rules.base.audience import Audience
from bot.rules.base.mentions import with_names
from bot.rules.base.text import qualified
from bot.rules.catalog import RULEBOOK
from bot.rules.sheets.character import Character, Prompt
from bot.rules.sheets.display import Boxes, Gauge, Row, Section
from bot.rules.sheets.effects import EffectKind
from bot.rules.sheets.full_sheet import FullSheet
from bot.rules.sheets.sheet import Sheet
from bot.table.history.visibility import Viewer


class SeenPrompt(NamedTuple):
    key: str
    kind: str
    action: int
    labels: Mapping[int, str]  # These label the buttons that would work, keyed by position.
    owed: str
    gm_only: bool
    about: str  # This is set only when the prompt must be told from another like it.
    cause: str  # This says what the prompt is about, even when there is no other like it.
    is_a_blow: bool

    @property
    def debt(self) -> str:
        return f"{self.owed} ({cause})" if (cause := self.about or self.cause) else self.owed


@dataclass(frozen=True)
class SeenCharacter:
    id: int
    name: str
    owner: int
    npc: bool
    game: str
    controlled: bool  # The viewer may act as this character.
    gauges: Sequence[Gauge]
    boxes: Sequence[Boxes]
    portrait: str
    states: Sequence[str]
    in_force: Sequence[str]
    side: str | None  # This is None unless the character is fighting.
    initiative: int | None
    prompts: Sequence[SeenPrompt]


def as_known_to(viewer: Viewer, character: Character) -> Character:
    """Take the names off any effects that are secret from this reader."""
    effects = character.sheet.effects
    if all(viewer.may_know(effect.audience, character) for effect in effects):
        return character
    known = tuple(
        effect
        if viewer.may_know(effect.audience, character)
        else effect.replace(id=f"hidden {nth}", source=effect.public_name, by=0)
        for nth, effect in enumerate(effects)
    )
    return character.replace(sheet=character.sheet.replace(effects=known))


def see_character(character: Character, viewer: Viewer, names: Mapping[int, str]) -> SeenCharacter:
    """Show what the viewer may know of a character. `names` is for those its buttons mention."""
    sheet, seat = character.sheet, character.seat
    numbers = viewer.may_know(audience_of_numbers(character))
    controlled = viewer.may_know(Audience.OWNER, character)
    place_in_order = viewer.may_know(Audience.GMS if seat and seat.secret else Audience.EVERYONE)
    known = as_known_to(viewer, character).sheet.effects
    effects = [
        # A secret power's figures would name it as surely, to anyone who is not under it.
        each.describe(numbers=numbers and (controlled or each.audience is Audience.EVERYONE))
        for each in known
        if each.kind is not EffectKind.TIMER
    ]
    marked = ["down"] if seat and seat.down else []
    return SeenCharacter(
        id=character.id,
        name=character.name,
        owner=character.owner,
        npc=character.npc,
        game=RULEBOOK.system_of(sheet).title,
        controlled=controlled,
        gauges=sheet.gauges() if numbers else (),
        boxes=sheet.boxes() if numbers else (),
        portrait=portrait_of(character),
        states=[*dict.fromkeys([*sheet.states(), *effects, *marked])],
        in_force=sheet.in_force() if numbers else (),
        side=character.fighting.side if character.fighting else None,
        initiative=seat.initiative if seat and place_in_order else None,
        prompts=_see_prompts(character.prompts, names),
    )


def portrait_of(character: Character | None) -> str:
    return character.sheet.portrait if character and isinstance(character.sheet, FullSheet) else ""


def see_health(character: Character, viewer: Viewer) -> Gauge | None:
    known = viewer.may_know(audience_of_numbers(character))
    return character.sheet.health_left() if known else None


def see_sections(character: Character, viewer: Viewer, *, on_paper: bool = False) -> list[Section]:
    """Return the part of a sheet that only its owner and the GMs may see."""
    if not viewer.may_know(Audience.OWNER, character):
        return []
    approval = [*map(Row, character.approval.lines())]
    return [
        *sheet_sections(character.sheet, on_paper=on_paper),
        *([Section("Approval", approval)] if approval else []),
    ]


def sheet_sections(sheet: Sheet, *, on_paper: bool = False) -> list[Section]:
    headed = sheet.sections_on_paper() if on_paper else sheet.sections()
    sections = [Section("", [*map(Row, sheet.details())]), *headed]
    filled = (Section(title, [row for row in rows if row.label]) for title, rows in sections)
    return [section for section in filled if section.rows]


def label_of(button: Button, names: Mapping[int, str]) -> str:
    return qualified(with_names(button.label, names), button.price)


def _see_prompts(prompts: Sequence[Prompt], names: Mapping[int, str]) -> list[SeenPrompt]:
    alike = sum(prompt.stacks for prompt in prompts) > 1
    seen = []
    for prompt in prompts:
        buttons = enumerate(prompt.buttons)
        labels = {at: label_of(button, names) for at, button in buttons if not button.closed}
        about = ""
        if alike and prompt.stacks:
            twin = not prompt.about or sum(each.about == prompt.about for each in prompts) > 1
            about = with_names(prompt.about, names)
            about = f"{about} #{prompt.action}".lstrip() if twin else about
        if labels:
            seen.append(
                SeenPrompt(
                    prompt.key,
                    prompt.kind,
                    prompt.action,
                    labels,
                    prompt.owed,
                    prompt.gm_only,
                    about,
                    with_names(prompt.about, names),
                    prompt.is_a_blow,
                )
            )
    return seen


def audience_of_numbers(character: Character) -> Audience:
    return Audience.GMS if character.npc else Audience.EVERYONE


def button_labels(cast: Iterable[Character | None]) -> Iterator[str]:
    """Yield all the text of their buttons, which may mention other characters."""
    for prompt in (prompt for each in cast if each for prompt in each.prompts):
        yield prompt.about
        yield from (button.label for button in prompt.buttons)

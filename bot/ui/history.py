"""The log, as replies and as a download."""

from collections import Counter

from bot.rules.dice import THROW
from bot.rules.words import clip, holding
from bot.table.entry import Category, Logged
from bot.table.log import MAX_DOWNLOAD, LogPage
from bot.table.service import Audience
from bot.table.views import Page
from bot.ui import story
from bot.ui.keys import Verb, key, page_keys
from bot.ui.markup import text
from bot.ui.reply import Reply

MOST_FACES_LISTED = 100


def _marks(item: Logged) -> list[str]:
    entry = item.entry
    entered = any(face.entered for roll in entry.rolls if roll.throw for face in roll.throw.faces)
    marks = {
        "secret": entry.secret and entry.category is not Category.SETTING,
        "dice entered": entered,
        f"undone by #{item.undone_by}": item.undone_by,
        f"overridden by #{item.replaced_by}": item.replaced_by,
    }
    if entry.ruling and entry.category is Category.OVERRIDE:
        marks[f"overrides #{entry.ruling.of}, which was {entry.ruling.was}"] = True
    return holding(marks)


def _row(item: Logged, *, gm: bool) -> str:
    entry, first = item.entry, item.entry.lead
    working = first.working_for(gm=gm) if first else ""
    more = len(entry.rolls) - bool(first and first.throw)
    parts = [clip(entry.gist, 110), clip(working, 70), f"{more} more rolled" * bool(more)]
    row = f"**#{entry.number}** {text(' · '.join(filter(None, parts)))} · {story.by(entry)}"
    marks = _marks(item)
    return f"{row} · *{text(', '.join(marks))}*" if marks else row


def page(found: LogPage, audience: Audience) -> Reply:
    rows, scope = found.page, (found.character or 0, found.channel or 0)
    lines = [_row(item, gm=audience.gm) for item in rows.items] or ["Nothing has been played here."]
    keys = page_keys(rows.number, rows.more, Verb.LOG, *scope)
    keys += [key("Download tonight", Verb.NIGHT, *scope), key("Are the dice fair?", Verb.TALLY, 1)]
    footer = f"Page {rows.number}, newest first · /log action shows one in full"
    return Reply([lines], audience.plain, footer=footer, keys=keys)


def _in_full(item: Logged, *, gm: bool, plain: bool) -> list[str]:
    lines = story.lines(item.entry, reveal=gm, plain=plain) + story.ruling(item.entry)
    if item.entry.ruling and item.entry.ruling.later:
        lines.append(f"Also took back {', '.join(f'#{n}' for n in item.entry.ruling.later)}.")
    return lines + story.statuses(item.entry, reveal=gm, plain=plain)


def one(item: Logged, audience: Audience) -> Reply:
    lines = _in_full(item, gm=audience.gm, plain=audience.plain)
    footer = " · ".join([f"#{item.entry.number}", *_marks(item)[:3]])
    return Reply([lines], audience.plain, footer=footer if not audience.plain else text(footer))


def night(found: Page[Logged], audience: Audience) -> Reply:
    document = ["# A night's play"]
    if found.more:
        document.append(f"\nOnly the last {MAX_DOWNLOAD:,} actions are here.")
    for item in found.items:
        heading = [f"#{item.entry.number}", f"{item.entry.at:%Y-%m-%d %H:%M} UTC"]
        heading += filter(None, (item.entry.user_name, *_marks(item)))
        lines = _in_full(item, gm=audience.gm, plain=True)
        document += [f"\n## {text(' · '.join(heading))}\n", "  \n".join(lines)]
    care = " It has secret rolls and NPCs' numbers, so read it before you share it." * audience.gm
    lines = [f"{len(found.items):,} actions, as Markdown.{care}"]
    return Reply([lines], True, files={"night.md": "\n".join([*document, ""]).encode()})


def tally(page: Page[tuple[str, Counter[int]]], audience: Audience) -> Reply:
    lines = [line for die, faces in page.items for line in _die(die, faces)]
    lines.append(
        "Every die that the bot rolled in the open in this server. "
        "Entered, secret and NPCs' dice are not counted."
    )
    return Reply([lines], audience.plain, keys=page_keys(page.number, page.more, Verb.TALLY))


def _die(die: str, faces: Counter[int]) -> list[str]:
    words = THROW.words if die == THROW.name else ()
    sides, total = len(words) if words else int(die[1:]), faces.total()
    if sides > MOST_FACES_LISTED:
        average = sum(face * times for face, times in faces.items()) / total
        return [f"**{die}** · {total:,} rolled · average {average:.1f}, against {(sides + 1) / 2}"]
    # Two standard deviations of a binomial count: where 19 faces in 20 should fall.
    spread = 2 * (total * (sides - 1)) ** 0.5 / sides
    names = words or range(1, sides + 1)
    return [
        f"**{die}** · {total:,} rolled · expected {total / sides:.1f} of each, ± {spread:.0f}",
        " · ".join(f"{name}: {faces[face]}" for face, name in enumerate(names, 1)),
    ]

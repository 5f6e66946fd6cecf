"""An export holds all of a server's data, or all of one member's."""

import json
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any

from bot.rules.base.audience import Audience
from bot.rules.sheets.character import Character
from bot.table.history.entry import character_subject, member_subject
from bot.table.history.reading import LoggedAction, each_with_sheets, log_of
from bot.table.history.seen_actions import see_action
from bot.table.history.seen_characters import as_known_to
from bot.table.history.visibility import Viewer, viewer_of
from bot.table.transfer.sheet_files import FORMAT, exported
from bot.table.unit_of_work import UnitOfWork


def server_data(uow: UnitOfWork) -> Iterator[str]:
    uow.rights.require_gm("export the server's data")
    sheets = map(exported, uow.store.characters.everyone())
    head = {"format": FORMAT, "server_id": uow.caller.server}
    return _json_object(head, chain([("sheets", sheets)], uow.store.server.every_row()))


def member_data(uow: UnitOfWork) -> Iterator[str]:
    user, viewer = uow.caller.user, viewer_of(uow)
    subjects = [character_subject(id) for id in uow.store.characters.last_owned_by(user)]
    stored = log_of(uow).concerning(user, [*subjects, member_subject(user)])
    seen = (each for each in stored if viewer.may_see(each.entry, each.heading.channel_id))
    head = {
        "format": FORMAT,
        "server_id": uow.caller.server,
        "user_id": user,
        "plain_text": uow.prefers_plain,
        "characters": _sheets(viewer, map(uow.present, uow.store.characters.owned_by(user))),
        "active_characters": [choice._asdict() for choice in uow.store.members.choices(user)],
        "open_questions": uow.store.questions.count(user),
    }
    actions = (_action(action, viewer) for action in each_with_sheets(uow, seen))
    return _json_object(head, [("log", actions)])


def _json_object(
    head: Mapping[str, Any], lists: Iterable[tuple[str, Iterable[Any]]]
) -> Iterator[str]:
    """Yield JSON one list item at a time, since `json` needs the whole of it in memory."""
    encode = json.JSONEncoder(ensure_ascii=False).encode
    yield "{" + ",\n".join(f"{encode(key)}: {encode(value)}" for key, value in head.items())
    for key, items in lists:
        yield f",\n{encode(key)}: ["
        for position, item in enumerate(items):
            yield f"{',' if position else ''}\n{encode(item)}"
        yield "\n]"
    yield "}\n"


def _sheets(viewer: Viewer, cast: Iterable[Character | None]) -> list[dict[str, Any]]:
    return [
        exported(as_known_to(viewer, each))
        for each in cast
        if each and each.owner == viewer.user and viewer.may_know(Audience.OWNER, each)
    ]


def _action(action: LoggedAction, viewer: Viewer) -> dict[str, Any]:
    seen = see_action(action, viewer)
    return {
        "number": seen.number,
        "at": seen.at.isoformat(),
        "kind": seen.kind,
        "secret": seen.secret,
        "note": seen.note,
        "by": seen.user_name,
        "undone_by": seen.undone_by,
        "replaced_by": seen.replaced_by,
        "events": [
            {"character": e.name, "title": e.title, "text": e.text, "working": e.working}
            for e in seen.events
        ],
        "before": _sheets(viewer, action.before.values()),
        "after": _sheets(viewer, action.after.values()),
    }

"""All of a server's data, or all of one member's."""

import json
from typing import Any

from bot.rules.character import Character
from bot.store import queries, schema
from bot.store.rows import paced
from bot.table.desk import Desk
from bot.table.entry import Entry, Logged
from bot.table.exchange import FORMAT, exported


def server_data(desk: Desk) -> bytes:
    desk.require_gm("export the server's data")
    sections = []
    for table in schema.PER_SERVER:
        lines = []
        for row in paced(desk.rows.all(table)):
            columns = row._asdict()
            # A stored document is JSON already, and parsing each would stall every other table.
            docs = [f', "{n}": {columns.pop(n)}' for n in ("doc", "settings") if n in columns]
            lines.append(json.dumps(columns)[:-1] + "".join(docs) + "}")
        sections.append(f'"{table.name}": [\n' + ",\n".join(lines) + "\n]")
    return (f'{{"format": {FORMAT},\n' + ",\n".join(sections) + "}\n").encode()


def member_data(desk: Desk) -> dict[str, Any]:
    user = desk.caller.user
    owned = [
        desk.ledger.note_character(r.doc) for r in desk.rows.all(schema.characters, owner_id=user)
    ]
    log = (Logged.of(row) for row in paced(queries.actions_mentioning(desk.rows, user)))
    return {
        "format": FORMAT,
        "server_id": desk.caller.server,
        "user_id": user,
        "plain_text": desk.prefers_plain,
        "characters": [_sheet(desk, desk.present(character)) for character in owned],
        "active_characters": [r._asdict() for r in desk.rows.all(schema.actives, user_id=user)],
        "open_questions": len(desk.rows.all(schema.questions, user_id=user)),
        "log": [_action(desk, item) for item in log if _concerns(desk, item.entry)],
    }


def _sheet(desk: Desk, character: Character) -> dict[str, Any]:
    return exported(character) if desk.controls(character) else {"name": character.name}


def _owned(desk: Desk, snapshot: dict[int, Character | None]) -> list[Character]:
    return [c for c in snapshot.values() if c and c.owner == desk.caller.user]


def _concerns(desk: Desk, entry: Entry) -> bool:
    if desk.caller.user == entry.roller:
        return True
    touched = _owned(desk, entry.before.characters) or _owned(desk, entry.after.characters)
    return bool(touched or desk.caller.user == entry.user) and (desk.gm or not entry.secret)


def _action(desk: Desk, item: Logged) -> dict[str, Any]:
    entry = item.entry
    return {
        **entry.model_dump(mode="json", include={"number", "at", "kind", "secret", "note"}),
        "by": entry.user_name,
        "undone_by": item.undone_by,
        "replaced_by": item.replaced_by,
        "events": [
            {
                "character": entry.name_of(event.who),
                "title": event.title,
                "text": event.text,
                "working": event.working_for(gm=desk.gm),
            }
            for event in entry.events
        ],
        "before": [_sheet(desk, c) for c in _owned(desk, entry.before.characters)],
        "after": [_sheet(desk, c) for c in _owned(desk, entry.after.characters)],
    }

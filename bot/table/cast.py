"""Adding characters to a server, and choosing the active one."""

from bot.rules.character import Character
from bot.rules.refusal import Refusal
from bot.rules.sheet import Sheet
from bot.store import queries, schema
from bot.table.desk import Desk

MAX_PER_MEMBER = 500


def check_room(desk: Desk, owner: int, more: int = 1) -> None:
    if queries.count_owned(desk.rows, owner) + more > MAX_PER_MEMBER:
        raise Refusal(
            f"A member can have at most {MAX_PER_MEMBER} characters in a server. "
            "Delete some with /sheet delete."
        )


def create(desk: Desk, name: str, sheet: Sheet, *, npc: bool, temporary: bool = False) -> Character:
    # Ids are never reused, so that an old button or snapshot cannot reach a newer character.
    server = desk.rows.one(schema.servers)
    assert server
    id = server.last_character + 1
    desk.rows.update(schema.servers, (), {"last_character": id})
    character = Character(
        id=id,
        name=name,
        owner=desk.caller.user,
        npc=npc,
        temporary=temporary,
        sheet=sheet,
        as_of=desk.number,
    )
    desk.ledger.add_character(character)
    return character


def activate(desk: Desk, character: Character, user: int, *, as_fallback: bool = False) -> None:
    desk.rows.put(
        schema.actives,
        table_id=desk.table,
        user_id=user,
        character_id=character.id,
        chosen=0 if as_fallback else desk.number,
        borrowed=character.owner != user,
    )

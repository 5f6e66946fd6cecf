"""Each setting that undo can set back has a key of its own, and a plain JSON value."""

from typing import Any

from bot.rules.catalog import RULEBOOK
from bot.rules.engine.situation import Phase
from bot.store import codec
from bot.store.repositories.encounters import Encounter
from bot.store.repositories.servers import TableSettings
from bot.store.store import Store
from bot.table.house_rules import HOUSE_RULES


def moon_key(table: int) -> str:
    return f"moon/{table}/"


def rule_key(table: int, rule: str) -> str:
    return f"rule/{table}/{rule}"


def item_key(content: str, item: str) -> str:
    return f"item/{content}/{item}"


def encounter_key(encounter: str) -> str:
    return f"encounter//{encounter}"


def is_an_encounter(key: str) -> bool:
    return key.startswith(encounter_key(""))


def read(store: Store, key: str) -> Any:
    """Read a setting, or return None if it is at its default."""
    kind, where, name = key.split("/", 2)
    if kind == "encounter":
        encounter = store.encounters.one(name)
        return encounter and codec.as_json(encounter)
    if kind == "item":
        item = store.content.one(RULEBOOK.content[where], name)
        return item and item.model_dump(mode="json", exclude_defaults=True)
    settings = store.tables.settings(int(where)) or TableSettings()
    return settings.moon if kind == "moon" else settings.house.get(name)


def write(store: Store, settings: dict[str, Any]) -> None:
    items: dict[str, dict[str, Any]] = {}
    for key, value in settings.items():
        kind, where, name = key.split("/", 2)
        if kind == "item":
            item = value and RULEBOOK.content[where].model.model_validate(value)
            items.setdefault(where, {})[name] = item
        elif kind == "encounter":
            store.encounters.put(name, value and codec.from_json(Encounter, value))
        else:
            _write_to_table(store, kind, where, name, value)
    for where, by_name in items.items():
        store.content.put(RULEBOOK.content[where], by_name)


def _write_to_table(store: Store, kind: str, where: str, name: str, value: Any) -> None:
    if settings := store.tables.settings(int(where)):  # The table may have been dissolved.
        if kind == "moon":
            settings = settings.replace(moon=value and Phase(value))
        else:
            house = settings.house | {name: value}
            settings = settings.replace(house={rule: v for rule, v in house.items() if v})
        store.tables.set_settings(int(where), settings)


def describe(key: str, value: Any) -> str:
    kind, where, name = key.split("/", 2)
    if kind == "moon":
        return f"The moon is {value}." if value else "The moon follows the real sky."
    if kind == "encounter":  # Players may read an undo, so it names none.
        return f"The saved encounter is {'as it was' if value else 'gone'}."
    if kind == "rule":
        shown = "a channel" if str(value).isdigit() else value or HOUSE_RULES[name].values[0]
        return f"The house rule {name} is {shown}."
    content = RULEBOOK.content[where]
    if item := content.model.model_validate(value) if value else content.built_in().get(name):
        return f"{item.title} is now: {' · '.join(content.summary(item))}."
    return f"The {content.noun} is gone."

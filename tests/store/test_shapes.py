"""The shape of everything that is stored. `python -m tests.store.test_shapes` records it anew."""

import json
from pathlib import Path

from bot.rules.catalog import RULEBOOK
from bot.rules.engine.situation import Combat
from bot.rules.sheets.character import Character
from bot.store import codec
from bot.store.repositories.encounters import Encounter
from bot.store.repositories.servers import TableSettings
from bot.table.history.entry import Entry
from bot.table.questions import REQUESTS

RECORDED = Path(__file__).parents[1] / "fixtures" / f"format-{codec.FORMAT}" / "shapes.json"


def _bare(node, definitions):
    """A schema without its wording or its classes' names, which can change freely."""
    if isinstance(node, list):
        return [_bare(each, definitions) for each in node]
    if not isinstance(node, dict):
        return node
    bare = {}
    for key, value in node.items():
        if key == "$ref":
            bare |= _bare(definitions[value.rpartition("/")[2]], definitions)
        elif key == "properties":
            bare[key] = {name: _bare(field, definitions) for name, field in value.items()}
        elif key == "required":
            bare[key] = sorted(value)
        elif key not in ("title", "description", "$defs"):
            bare[key] = value if key == "default" else _bare(value, definitions)
    return bare


def shape_of(model):
    schema = model.model_json_schema()
    return _bare(schema, schema.get("$defs", {}))


def shapes():
    models = {
        **{model.__name__: model for model in (Character, Entry, Combat, TableSettings, Encounter)},
        **{f"sheet: {id}": system.sheet for id, system in RULEBOOK.systems.items()},
        **{f"action: {do}": action for do, action in RULEBOOK.actions.items()},
        **{f"content: {name}": content.model for name, content in RULEBOOK.content.items()},
        **{f"request: {ask}": request for ask, request in REQUESTS.items()},
    }
    return {name: shape_of(model) for name, model in models.items()}


def test_no_stored_shape_has_changed():
    now, recorded = shapes(), json.loads(RECORDED.read_text(encoding="utf-8"))
    changed = sorted(name for name in {*now, *recorded} if now.get(name) != recorded.get(name))
    assert not changed, (
        f"Changed: {', '.join(changed)}. A changed shape needs a migration, even for a default or "
        "a bound, unless all that is already stored still reads the same. Write it in migrations/, "
        "then record the shapes with: python -m tests.store.test_shapes"
    )


if __name__ == "__main__":
    RECORDED.parent.mkdir(exist_ok=True)
    RECORDED.write_text(json.dumps(shapes(), indent=1, sort_keys=True) + "\n", encoding="utf-8")

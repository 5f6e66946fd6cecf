"""Seeded nonsense: any action, with likely and unlikely options."""

from collections.abc import Mapping
from typing import get_args

from annotated_types import Ge, Le

from bot.rules.cards.spreadsheet import built_in
from bot.rules.commands import Forget, Learn
from bot.rules.happenings import Edit, SetState
from bot.rules.system import system_of
from cogs.play import PLAIN_COMMANDS

TYPED = (*PLAIN_COMMANDS, Learn, Forget)
TEXTS = {"damage": ["3", "2d6", "x"], "dice": ["3d6!", "7d10>=6", "d"], "outburst": ["smash"]}


def any_action(random, sheet):
    system = system_of(sheet)
    if random.random() < 0.08:
        state = random.choice([*system.states, "down"])
        return SetState(
            **{random.choice(["impose", "clear"]): state}, rounds=random.choice([None, 2])
        )
    if random.random() < 0.08:
        value = random.choice(["0", "1", "+1", "-1", "-9", "=-4", "12", "none", "lupus"])
        return Edit(field=random.choice([*sheet.editable()]), value=value, confirmed=True)
    own = [kind for kind in TYPED if kind in system.handlers]
    kind = random.choice(own if random.random() < 0.95 else TYPED)
    known = system.handlers[kind].options if kind in own else {}
    options = {}
    for name, field in kind.model_fields.items():
        likely = 0.9 if name in ("use", "name", "difficulty") else 0.3
        if field.is_required() or (
            field.description and random.random() < (likely if name in known else 0.02)
        ):
            options[name] = _value(random, sheet, name, field, known.get(name))
    return kind(**options)


def _value(random, sheet, name, field, values):
    kinds = get_args(field.annotation) or [field.annotation]
    if bool in kinds:
        return True
    if int in kinds:
        low = next(m.ge for m in field.metadata if isinstance(m, Ge))
        high = next(m.le for m in field.metadata if isinstance(m, Le))
        return random.choice([low, high, *[max(low, min(high, random.randint(0, 6)))] * 8])
    if isinstance(values, Mapping):
        return random.choice([*values])
    if name in ("name", "card"):
        return random.choice([*sheet.card_names() * 60, *built_in()])
    return random.choice(TEXTS.get(name, ["spear", "nonsense"]))

"""Sheets, cards, house rules and the moon, as replies."""

from collections.abc import Mapping

from bot.rules.cards.card import Card
from bot.rules.system import system_of
from bot.rules.words import signed
from bot.table.house import AUDIT_CHANNEL, HOUSE_RULES, OFF
from bot.table.service import Audience
from bot.table.views import MoonView, Page, SheetView
from bot.ui.keys import Verb, page_keys, prompt_keys
from bot.ui.markup import bold, member, text
from bot.ui.reply import Reply
from bot.ui.status import status

_MOONS = {"new": "🌑", "crescent": "🌒", "half": "🌓", "gibbous": "🌔", "full": "🌕"}


def _heading(view: SheetView) -> str:
    character = view.character
    parts = [bold(character.name), text(system_of(character.sheet).title)]
    return " · ".join(parts + ["NPC"] * character.npc + ["active"] * view.active)


def sheet(view: SheetView, audience: Audience) -> Reply:
    character = view.character
    lines = [_heading(view), status(character, reveal=view.controlled, dots=not audience.plain)]
    if seat := character.fighting:
        lines.append(f"In a combat ({text(seat.side)})")
    if not view.controlled:
        return Reply([list(filter(None, lines))], audience.plain)
    lines += map(text, character.sheet.details())
    lines += [bold(f"Owes: {prompt.owed}") for prompt in character.prompts if prompt.owed]
    keys = [k for prompt in character.prompts for k in prompt_keys(character, prompt, named=False)]
    return Reply([list(filter(None, lines))], audience.plain, keys=keys)


def sheet_list(page: Page[SheetView], audience: Audience) -> Reply:
    lines = [f"{_heading(view)} · {member(view.character.owner)}" for view in page.items]
    keys = page_keys(page.number, page.more, Verb.SHEETS)
    # Always plain: a mention inside an embed can show as a bare id.
    return Reply(
        [lines or ["No characters yet. Use /sheet new."]],
        True,
        footer=f"Page {page.number}",
        keys=keys,
    )


def _card(card: Card, own: bool) -> str:
    dice = [(card.target_dice, "target"), (card.own_dice, "own")]
    parts = [
        f"{card.ability.label}, Rage {card.rage}, {card.damage} damage",
        card.form.title(),
        *(f"{signed(n)} {whose} dice ({card.lasts})" for n, whose in dice if n),
        card.note,
        "this server's" * own,
    ]
    return f"{bold(card.name)}: {text(' · '.join(filter(None, parts)))}"


def card_list(page: Page[tuple[Card, bool]], audience: Audience) -> Reply:
    keys = page_keys(page.number, page.more, Verb.CARDS)
    lines = [_card(card, own) for card, own in page.items]
    return Reply([lines], audience.plain, footer=f"Page {page.number}", keys=keys)


def house_rules(house: Mapping[str, str], audience: Audience) -> Reply:
    lines = ["**House rules at this table**"]
    for rule in HOUSE_RULES.values():
        value, others = rule.of(house), ", ".join(v for v in rule.values if v != rule.of(house))
        if rule is AUDIT_CHANNEL:
            value, others = (OFF, "here, or a channel") if value == OFF else (f"<#{value}>", OFF)
        lines += [f"{text(rule.name)}: **{value}** (or {others})", f"{text(rule.about)}."]
    return Reply([[*lines, "A GM changes one with /gm rules rule value."]], audience.plain)


def moon(view: MoonView, audience: Audience) -> Reply:
    name = f"{view.phase.label} moon"
    heading = bold(name) if audience.plain else f"### {_MOONS[view.phase]} {name}"
    lines = [heading, view.source, *([text(view.meaning)] if view.meaning else [])]
    return Reply([lines], audience.plain, private=False)

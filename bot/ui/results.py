"""What is sent when the table has done something, and to whom."""

from dataclasses import dataclass

from bot.rules.character import Character, Prompt
from bot.rules.scale import Tone
from bot.table.entry import Category, Entry
from bot.table.request import Done
from bot.table.service import Audience
from bot.ui import board, story
from bot.ui.keys import Verb, board_keys, key, prompt_keys
from bot.ui.markup import bold, member, text
from bot.ui.reply import ROW_WIDTH, ROWS, Reply

_AUDITED = (Category.SHEET, Category.OVERRIDE, Category.UNDO)
_ROOM_BESIDE_A_BOARD = (ROWS - 1) * ROW_WIDTH


@dataclass
class Answer:
    reply: Reply
    stored: int | None = None  # the action that the reply announces
    aside: Reply | None = None  # what the channel is told of a secret
    audit: tuple[int, Reply] | None = None  # the audit channel and its copy


def answer(done: Done, audience: Audience) -> Answer:
    entry = done.entry
    reply = _reply(done, audience, brief=False)
    if done.board and not reply.fits_one_message():
        reply = _reply(done, audience, brief=True)
    audit = None
    if audience.audit_channel and entry.category in _AUDITED:
        audit = (audience.audit_channel, _audit(done))
    aside = _aside(entry, audience) if entry.secret and not done.private else None
    return Answer(reply, entry.number if done.logged else None, aside, audit)


def _offers(entry: Entry) -> list[tuple[Character, Prompt]]:
    """The buttons that this action put up, and after an undo or a round, those still owed."""
    reminds = entry.category is Category.UNDO or any(entry.after.combats.values())
    offers = [
        (character, prompt)
        for character in entry.after.characters.values()
        if character
        for prompt in character.prompts
        if prompt.action == entry.number or (reminds and prompt.owed)
    ]
    return sorted(offers, key=lambda offer: not offer[1].owed)


def _reply(done: Done, audience: Audience, *, brief: bool) -> Reply:
    entry, plain = done.entry, audience.plain
    private = entry.secret or done.private
    reveal = private and audience.gm
    lines = story.lines(entry, reveal=reveal, plain=plain, brief=brief) + story.ruling(entry)
    if done.sheet and (reveal or not done.sheet.npc):
        lines += map(text, done.sheet.sheet.details())
    offers = _offers(entry)
    several = len({c.id for c, _ in offers}) > 1 or bool(done.board and done.board.fighters[1:])
    speaker = entry.lead.who if entry.lead else None
    several |= not speaker and len(entry.after.characters) > 1
    keys = [
        each
        for character, prompt in offers
        for each in prompt_keys(
            character, prompt, named=several and character.id != speaker, secret=entry.secret
        )
    ]
    if done.board:
        fighters = board.panel(done.board, reveal=reveal)
        panels = [lines, fighters] if entry.events[1:] else [lines + fighters]
        keys = keys[:_ROOM_BESIDE_A_BOARD] + board_keys(done.board.combat)
        waiting = board.must_act(done.board.fighters)
    else:
        lines += story.statuses(entry, reveal=reveal, plain=plain)
        if done.taken:  # last, because Discord folds whatever follows a list into it
            lines += ["Taken back:", *story.taken(done.taken, secrets=reveal)]
        panels = [lines]
        put_to = (character.but(prompts=(prompt,)) for character, prompt in offers)
        waiting = [user for user in board.must_act(put_to) if user != entry.user]
    if brief or (story.has_hidden_numbers(entry) and not reveal and done.logged):
        keys.append(key("Details" if brief else "GM's view", Verb.DETAILS, entry.number))
    tones = [event.tone for event in entry.events if event.major and not done.board]
    footer = f"#{entry.number}" + " · secret" * (entry.secret and not done.private)
    return Reply(
        panels,
        plain,
        private,
        tone=tones[-1] if tones else Tone.PLAIN,
        footer=footer if done.logged else "",
        keys=keys,
        mentions=() if private else waiting,
    )


def _aside(entry: Entry, audience: Audience) -> Reply | None:
    lines, keys, waiting = [], [], []
    if not audience.gm and entry.category is not Category.UNDO:
        changed = [
            character.name
            for id, character in entry.after.characters.items()
            if character and (was := entry.before.characters.get(id)) and _differ(was, character)
        ]
        if changed or entry.after.combats:
            whose = f" ({text(', '.join(changed))})" if changed else ""
            lines.append(f"{member(entry.user)} took a secret action{whose}.")
    for character, prompt in _offers(entry):
        gms = character.npc or prompt.gm_only
        if prompt.owed and (not audience.gm if gms else character.owner != entry.user):
            lines.append(f"{bold(character.name)} owes: {text(prompt.owed)}")
            keys += prompt_keys(character, prompt, named=len(entry.after.characters) > 2)
            waiting += board.must_act([character.but(prompts=(prompt,))])
    if not lines:
        return None
    mentions = list(dict.fromkeys(waiting))
    return Reply([lines], True, False, footer=f"#{entry.number}", keys=keys, mentions=mentions)


def _differ(was: Character, now: Character) -> bool:
    return (was.sheet, was.seat) != (now.sheet, now.seat)


def _audit(done: Done) -> Reply:
    entry = done.entry
    lines = [f"{member(entry.user)} used /{entry.kind}."]
    if entry.secret:
        lines.append("It is secret. A GM can read it in /log.")
    else:
        lines += story.lines(entry, reveal=False, plain=True) + story.ruling(entry)
        lines += story.taken(done.taken, secrets=False)
    return Reply([lines], True, False, footer=f"#{entry.number}")

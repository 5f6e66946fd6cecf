"""A player's edit is told to the channel, and may need a GM's approval."""

from bot.rules.base.action import Action
from bot.rules.base.audience import Audience
from bot.rules.base.errors import Question, Refusal
from bot.rules.base.text import count, first_few
from bot.rules.catalog import RULEBOOK
from bot.rules.common.advancement import SpendXp
from bot.rules.engine.events import Event, EventKind
from bot.rules.engine.play import NO_DICE, Referee, Step
from bot.rules.sheets.approval import DRAFT, Spend
from bot.rules.sheets.character import Character
from bot.rules.sheets.comparing import (
    gained_a_bare_pool,
    needing_approval,
    what_rose,
    what_was_altered,
    what_was_gained,
)
from bot.rules.sheets.full_sheet import FullSheet
from bot.rules.sheets.sheet import Sheet
from bot.table.history.recorder import Recorder
from bot.table.house_rules import APPROVED, SHEETS
from bot.table.making import is_being_made
from bot.table.oversight import Oversight
from bot.table.unit_of_work import UnitOfWork

MOST_SPENDS_WAITING = 10
MOST_NAMED = 5
MOST_RISES_TOLD, MOST_OTHERS_TOLD = 50, 15
MOST_TOLD_OF_A_NEW_SHEET = 6


def tell_what_rose(recorder: Recorder, was: Sheet, now: Character) -> None:
    rose, gained = what_rose(was, now.sheet), what_was_gained(was, now.sheet)
    altered = what_was_altered(was, now.sheet)
    if not (changes := len(rose) + len(gained) + len(altered)):
        return
    found = {
        "Raised": first_few(map(str, rose), MOST_RISES_TOLD),
        "Gained": first_few(gained, MOST_OTHERS_TOLD),
        "Altered": first_few(altered, MOST_OTHERS_TOLD),
    }
    # On a blank sheet, a rise's size would give the rating away, and its place in the list too.
    fills_it_in = changes > MOST_TOLD_OF_A_NEW_SHEET and is_being_made(now.replace(sheet=was))
    if fills_it_in or (now.approval.is_a_draft and recorder.uow.rule(SHEETS) == APPROVED):
        xp, names = [str(r) for r in rose if r.is_xp], sorted(r.label for r in rose if not r.is_xp)
        found = {"Still being made": count(changes, "change")}
        found["Raised"] = first_few([*xp, *names], MOST_RISES_TOLD)
    line = " ".join(f"{how}: {names}." for how, names in found.items() if names)
    audience = Audience.GMS if now.npc else Audience.EVERYONE
    recorder.events.append(Event(who=now.id, text=line, audience=audience))
    if not recorder.uow.gm:  # A GM may give something in secret, but no player may take it so.
        recorder.options = recorder.options.replace(secret=False)


def hold_to_approval(recorder: Recorder, was: Sheet, now: Character, oversight: Oversight) -> None:
    """Refuse what only a GM may change. Away from the rule, the sheet becomes a draft instead."""
    if oversight is Oversight.NONE or now.approval.is_a_draft:
        return
    if not (changes := needing_approval(was, now.sheet)):
        return
    if oversight is Oversight.FULL:
        locked = first_few(changes, MOST_NAMED)
        free = " A saved roll needs no approval: add kind:roll."
        raise Refusal(
            f"{now.name}'s sheet is approved, so only a GM can change {locked}. "
            "Nothing was changed. To buy something, use /xp spend."
            + (free if gained_a_bare_pool(was, now.sheet) else "")
        )
    recorder.uow.changes.put_character(now.id, now.replace(approval=DRAFT))
    recorder.say("Now a draft at any table that approves sheets. Nothing changes here.", now.id)


def _tried(uow: UnitOfWork, character: Character, *actions: Action) -> tuple[Sheet, str]:
    """Give the sheet that these spends would leave, and how the last would be reported."""
    was, steps = uow.present(character), [Step(who=character.id, action=each) for each in actions]
    now = uow.situation().replace(by_gm=False, elsewhere=(was.id,))
    tried = Referee(RULEBOOK, now, uow.library()).work_out({was.id: was}, steps, NO_DICE)
    told = [event.text for event in tried.events if event.kind is EventKind.XP_SPENT]
    return tried.cast[was.id].sheet, told[-1]


def priced(uow: UnitOfWork, character: Character, action: Action) -> Spend:
    """Try a spend as its player, without making it, to learn what it buys and at what price."""
    old, (new, told) = uow.present(character).sheet, _tried(uow, character, action)
    assert isinstance(old, FullSheet) and isinstance(new, FullSheet)
    bought = [*map(str, what_rose(old, new)), *what_was_gained(old, new)]
    buys = first_few(bought or [told], MOST_NAMED)
    price = old.xp - new.xp
    return Spend(asked_in=uow.number, action=action, buys=buys, price=price, in_words=told)


def _is_upset_by(uow: UnitOfWork, character: Character, spend: Spend, earlier: Spend) -> bool:
    """Say whether approving the earlier spend would leave this one unfit to approve."""
    try:
        _tried(uow, character, earlier.action)
    except Refusal:
        return False  # That one can only be sent back.
    try:
        return _tried(uow, character, earlier.action, spend.action)[1] != spend.in_words
    except Refusal:
        return True


def _check_can_wait(uow: UnitOfWork, character: Character, spend: Spend) -> None:
    """Those that wait already have the first claim on the XP."""
    sheet, waiting = character.sheet, character.approval.spends
    assert isinstance(sheet, FullSheet)
    if any(each.buys == spend.buys for each in waiting):
        raise Refusal(f"{spend.buys} waits for a GM already. Ask for more once it is answered.")
    if len(waiting) >= MOST_SPENDS_WAITING:
        raise Refusal(f"At most {MOST_SPENDS_WAITING} spends can wait. /sheet submit lists them.")
    if spend.price + (promised := sum(each.price for each in waiting)) > sheet.xp:
        raise Refusal(
            f"That costs {spend.price:,} XP. {character.name} has {sheet.xp:,}, and {promised:,} "
            "of it is for spends that wait. /sheet submit can withdraw one."
        )
    if earlier := next((e for e in waiting if _is_upset_by(uow, character, spend, e)), None):
        raise Refusal(
            f"{earlier.buys} waits for a GM already, and would change this price. "
            "Ask again once it is answered."
        )


def ask_to_spend(recorder: Recorder, character: Character, action: Action) -> None:
    """Put a spend in the GMs' queue. One that could not wait there is refused before Confirm."""
    uow, waiting = recorder.uow, character.approval.spends
    try:
        spend = priced(uow, character, action)
    except Question as question:
        for offered in (each.action for each in question.buttons):
            if isinstance(offered, SpendXp) and offered.agreed:
                _check_can_wait(uow, character, priced(uow, character, offered))
        raise
    _check_can_wait(uow, character, spend)
    approval = character.approval.replace(spends=(*waiting, spend), sent_back_in=())
    uow.changes.put_character(character.id, character.replace(approval=approval))
    recorder.announce("XP", f"Asks for {spend.in_words}", character.id)
    recorder.say("It waits in /gm review, and nothing is spent until then.", character.id)

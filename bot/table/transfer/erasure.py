"""A member can have their data erased from a server.

Their characters go at once. The log is then gone through in short transactions, so that no one
waits on it. Stored text mentions characters by id, so the bot's own sentences need no editing.
"""

import time
from typing import ClassVar

from bot.rules.base.errors import Refusal
from bot.rules.base.text import clip, count
from bot.store.repositories.erasures import Erasure
from bot.store.repositories.scenes import presence_subject
from bot.store.store import Store
from bot.table.commands.request import Receipt, Request, confirm
from bot.table.history.entry import (
    Category,
    Entry,
    character_subject,
    member_subject,
    setting_subject,
    xp_subject,
)
from bot.table.history.recorder import Recorder
from bot.table.transfer.redaction import (
    NameScrubber,
    encounter_without,
    without_member,
    without_their_encounters,
)
from bot.table.unit_of_work import UnitOfWork

STEP_S = 0.02
ACTIONS_A_STEP = 200
VERSIONS_A_STEP = 1_000


class EraseMember(Request):
    ask: ClassVar = "privacy delete"
    confirmed: bool = False

    def apply(self, uow: UnitOfWork) -> Receipt:
        owned = {each.id: each.name for each in uow.store.characters.owned_by(uow.caller.user)}
        if not self.confirmed:
            names = f"{count(len(owned), 'character')} ({clip(', '.join(owned.values()), 600)})"
            raise confirm(
                f"Erase your {f'{names}, your ' if owned else ''}settings and your part "
                "of the log in this server? No one can undo it. /privacy export gives you a copy.",
                self.replace(confirmed=True),
            )
        cast = uow.changes.characters(owned)
        _begin(uow)
        recorder = Recorder(uow, self.options.replace(secret=True))
        recorder.announce("Privacy", "Everything about you in this server is erased")
        recorder.say(
            "Messages already in Discord, and the host's backups, are not the bot's to erase."
        )
        action = recorder.draft(self.ask, Category.SETTING)
        # They are gone from the store already. This shows which messages are now out of date.
        for character in cast:
            uow.changes.put_character(character.id, None)
        return Receipt(action, logged=False, private=True, erasing=True)


def _begin(uow: UnitOfWork) -> None:
    user, store = uow.caller.user, uow.store
    if store.erasures.has_begun(user):
        raise Refusal("Your earlier request is still being carried out. Try again in a minute.")
    theirs = sorted(store.characters.last_owned_by(user))
    erasure = Erasure(
        user=user,
        characters=tuple(theirs),
        names=store.characters.names_of(theirs),
        last_action=uow.context.last_action,
        last_version=uow.context.last_version,
    )
    store.erasures.put(erasure)
    store.questions.erase(user, erasure.names)
    store.characters.erase(theirs, user)
    store.members.erase(user, theirs)
    scrub = NameScrubber(store, erasure.names)
    for outline in store.encounters.outlines():
        saved = store.encounters.one(outline.key)
        if saved and (left := encounter_without(saved, erasure, scrub)) != saved:
            store.encounters.put(outline.key, left)


def erase_some(store: Store) -> bool:
    """Do one short step of an erasure that is under way. Return False if there is none."""
    if not (erasure := store.erasures.under_way()):
        return False
    if erasure.actions_done < erasure.last_action:
        store.erasures.put(erasure.replace(actions_done=_erase_actions(store, erasure)))
    elif erasure.versions_done < erasure.last_version:
        done = erasure.versions_done + VERSIONS_A_STEP
        store.characters.erase_versions(erasure.characters, (erasure.versions_done, done))
        store.erasures.put(erasure.replace(versions_done=done))
    else:
        store.erasures.finish(erasure)
    return True


def _erase_actions(store: Store, erasure: Erasure) -> int:
    """Erase the member from a batch of actions, and return the last number reached."""
    log, deadline = store.log_of(Entry), time.monotonic() + STEP_S
    scrub, done = NameScrubber(store, erasure.names), erasure.last_action
    for stored in log.following(erasure.actions_done, ACTIONS_A_STEP):
        if (done := stored.entry.number) > erasure.last_action:
            break
        heading, entry = without_member(stored, erasure.user, erasure.characters)
        entry = without_their_encounters(entry, erasure, scrub)
        if (entry := scrub.free_text(entry)) != stored.entry:
            log.rewrite(heading, entry)
        # A gap holds no settings, so a rewrite must not look to it for their values.
        if dropped := stored.entry.before.settings.keys() - entry.before.settings.keys():
            log.forget([*map(setting_subject, dropped)], (done - 1, done))
        if heading.interaction_id != stored.heading.interaction_id:
            store.messages.forget([entry.number])
        if time.monotonic() > deadline:
            break
    kinds = (character_subject, presence_subject, xp_subject)
    subjects = [subject_of(id) for subject_of in kinds for id in erasure.characters]
    log.forget([*subjects, member_subject(erasure.user)], (erasure.actions_done, done))
    return done

"""The log keeps what was asked for, so a whole history can be played again from it."""

from collections import deque
from dataclasses import replace

import pytest

from bot.table.commands.encounters import SaveEncounter
from bot.table.commands.logged import request_from
from bot.table.history.recorder import PlayOptions
from tests.support.histories import History


@pytest.mark.parametrize("seed", range(400, 403))
async def test_the_logged_requests_and_dice_give_the_same_server_again(database, seed):
    history, again = History(database, seed), History(database, seed)
    await history.begin()
    for _ in range(150):
        await history.do(history.any_play())
    faces = deque()
    again.table.chance = lambda sides: faces.popleft()
    for heading, entry in history.log:
        faces.extend(face.value for event in entry.rolls for face in event.roll.faces)
        # A saved encounter is a setting, and the log keeps no request for one.
        saved = SaveEncounter(name="Ambush", confirmed=True)
        request = request_from(entry.asked.request) if entry.asked else saved
        by_gm = entry.asked.by_gm if entry.asked else True
        caller = replace(again.gm, places=(heading.channel_id,), manager=by_gm)
        options = PlayOptions(secret=entry.secret)
        played, _ = await again.table.submit(caller, request.replace(options=options))
        assert played.receipt.action.entry.events == entry.events and not faces
        if action := getattr(request, "action", None):
            assert action.choices == action.model_dump(mode="json", exclude_defaults=True)
    await again.read()
    assert again.world == history.world and len(history.log) > 80

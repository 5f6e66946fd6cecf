"""The log keeps these requests, so that a rewrite can play them again."""

from bot.store import codec
from bot.store.codec import Json
from bot.table.commands import approving, characters, combat
from bot.table.commands.acting import Act
from bot.table.commands.encounters import StartWithFoes
from bot.table.commands.joining import Enlist
from bot.table.commands.party import CallForRoll, GiveAward
from bot.table.commands.play import RollWithoutSheet
from bot.table.commands.request import Request
from bot.table.commands.scenes import ChangeScene
from bot.table.commands.time import PassTime
from bot.table.commands.volleys import Volley

LOGGED: tuple[type[Request], ...] = (
    *(characters.NewSheet, characters.DeleteSheet, characters.Rename, characters.Give),
    *(approving.Submit, approving.Withdraw, approving.Approve, approving.SendBack),
    *(combat.StartCombat, StartWithFoes, Enlist, combat.NextRound, combat.EndCombat),
    *(Act, RollWithoutSheet, Volley, CallForRoll, GiveAward, PassTime, ChangeScene),
)
_BY_NAME = {kind.ask: kind for kind in LOGGED}


def request_from(logged: Json) -> Request:
    fields = dict(logged)
    return codec.from_json(_BY_NAME[fields.pop("ask")], fields)

"""Every kind of request that is stored, behind a question's button or in the log."""

from bot.rules.base.model import by_unique_name
from bot.table.commands import characters, combat
from bot.table.commands.acting import Act, Play
from bot.table.commands.content import AddItems
from bot.table.commands.joining import Enlist, JoinCombat
from bot.table.commands.moves import Volley
from bot.table.commands.override import Override
from bot.table.commands.party import CallForRoll, GiveAward
from bot.table.commands.play import RollWithoutSheet
from bot.table.commands.refund import RefundAction
from bot.table.commands.request import Request
from bot.table.commands.settings import SetTable
from bot.table.commands.time import PassTime
from bot.table.commands.undo import Undo
from bot.table.transfer.erasure import EraseMember

_STORED: tuple[type[Request], ...] = (
    *(characters.NewSheet, characters.UseSheet, characters.DeleteSheet),
    *(characters.Rename, characters.Give, combat.StartCombat, combat.NextRound, combat.EndCombat),
    *(JoinCombat, Enlist, Play, Act, RollWithoutSheet, Volley, CallForRoll, GiveAward, PassTime),
    *(Undo, Override, RefundAction, SetTable, AddItems, EraseMember),
)
REQUESTS = by_unique_name(((kind.ask, kind) for kind in _STORED), "requests")

"""`/power add shared:True` puts an entry in the server's library, and changes no sheet."""

from typing import ClassVar

from bot.rules.base.errors import Refusal, validated
from bot.rules.base.text import quoted
from bot.rules.catalog import POWERS
from bot.rules.common.belongings import AddPower, amended
from bot.rules.common.shared_powers import GameEntry
from bot.rules.sheets.full_sheet import FullSheet
from bot.rules.sheets.library import look_up
from bot.store import codec
from bot.table.commands.content import AddItems, require_right_to_add
from bot.table.commands.request import Answer, Receipt, Request, TableQuestion
from bot.table.unit_of_work import UnitOfWork, Who


class SharePower(Request):
    ask: ClassVar = "share power"
    typed: dict[str, str | int | bool]
    who: Who = None
    game: str = ""

    def apply(self, uow: UnitOfWork) -> Receipt:
        require_right_to_add(POWERS, uow)
        if self.options.secret:
            raise Refusal("Anyone can read the library, so leave out secret or shared.")
        if not (system := uow.games.playable.get(self.game or self._game(uow))):
            raise Refusal(f"That power is for {uow.not_offered(self.game)}")
        action = system.read_command(AddPower.command, self.typed)
        assert isinstance(action, AddPower) and issubclass(system.sheet, FullSheet)
        options = action.options
        libraries = uow.shared_powers(system.id), system.sheet.built_in_library()
        old = look_up(libraries, action.name, [action.kind] if "kind" in options else [])
        if old and options.keys() == {"name"}:
            raise Refusal(f"{old.name} is in the library already. Give the figures to change.")
        figures = old.figures() if old else {"kind": system.sheet.usual_power}
        name = old.name if old else action.name
        entry = validated(GameEntry, amended(figures, options) | {"name": name, "game": system.id})
        if not (entry.has_figures or entry.note):
            raise Refusal(f"Give {quoted(name)} some figures, such as a cost, a pool or an effect.")
        item = codec.as_json(entry.replace(disputed=False))
        return AddItems(content=POWERS.name, items=(item,), options=self.options).apply(uow)

    def _game(self, uow: UnitOfWork) -> str:
        character = uow.mine_if_any(self.who)
        if character and isinstance(character.sheet, FullSheet):
            return character.sheet.system
        games = [each for each in uow.games.playable.values() if issubclass(each.sheet, FullSheet)]
        if len(games) == 1:
            return games[0].id
        answers = (Answer(each.title, self.replace(game=each.id)) for each in games)
        raise TableQuestion("Which game is that power for?", answers)

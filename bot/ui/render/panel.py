"""The Act panel privately shows a member what their fighters can do."""

from collections.abc import Iterator

from bot.rules.base.text import qualified
from bot.rules.sheets.display import Row
from bot.table.commands.moves import OpenMove
from bot.table.commands.volleys import USUAL
from bot.table.history.seen_characters import SeenCharacter
from bot.table.queries.panel import MOST_CHOSEN, Panel
from bot.table.service import Reader
from bot.ui import ids
from bot.ui.components import (
    MOST_BUTTONS,
    Button,
    Menu,
    MenuOption,
    defend_button,
    fitting,
    one_of_a_volley,
    page_of,
    prompt_buttons,
    without_repeats,
)
from bot.ui.render.board import fighter_lines
from bot.ui.render.markup import dotted, escape
from bot.ui.render.reply import ROW_WIDTH, ROWS, Reply, first_that_fits

OWN_TARGETS = 0


def panel_reply(panel: Panel, reader: Reader, *, menu: str = "", page: int = 0) -> Reply:
    """The select whose id has the letter `menu` is turned to `page`."""
    shown = ids.MoreOptions(
        combat=panel.board.combat.id,
        menu=menu,
        page=page,
        move=panel.aimed.key if panel.aimed else 0,
        actors=tuple(each.id for each in panel.chosen),
    )
    plain = reader.plain
    menus = [page_of(each, shown) for each in _menus(panel, gm=reader.viewer.gm)]
    fighters = {each.character.id: each for each in panel.board.fighters}
    figures = dict(panel.figures)

    def lines(id: int) -> list[str]:
        *head, last = fighter_lines(fighters[id], plain=plain)
        return [*head, dotted(last, escape(figures.get(id, "")))]

    own = [line for each in panel.chosen for line in lines(each.id)]
    sheet = [escape(", ".join(map(_trait, section.rows))) for section in panel.sections]
    chosen = {each.id for each in panel.chosen}
    others = [f for f in panel.mine if f.character.id not in chosen and f.character.npc]
    buttons, whole = _buttons(panel, room=min(MOST_BUTTONS, (ROWS - len(menus)) * ROW_WIDTH))
    own = [escape(panel.skipped), *own] if panel.skipped else own
    sheet += [] if whole else ["Any buttons that do not fit are in `/sheet show`."]
    own = own or ["No one is in this combat yet. /combat join adds an NPC or an extra."]
    numbers = [line for fighter in others for line in lines(fighter.character.id)]
    rest = ["The rest are under `/combat status secret:True`."]
    layouts = ([own + sheet, numbers], [own + sheet, rest], [own[:6], rest])
    return first_that_fits(Reply(each, plain, buttons=buttons, menus=menus) for each in layouts)


def _trait(row: Row) -> str:
    return qualified(row.label if row.dots is None else f"{row.label} {row.dots}", row.note)


def _menus(panel: Panel, *, gm: bool) -> Iterator[Menu]:
    combat, actors = panel.board.combat.id, tuple(each.id for each in panel.chosen)
    if len(panel.mine) > 1:
        options = []
        for fighter in sorted(panel.mine, key=lambda f: f.character.id not in actors):
            who = fighter.character
            done = "no turn" if fighter.lost_turn else "acted"
            about = done if fighter.done else _side_and_states(who)
            options.append(MenuOption(who.name, who.id, about, chosen=who.id in actors))
        yield Menu("Who acts", ids.ChooseActors(combat=combat), options, MOST_CHOSEN if gm else 1)
    aimed = [each for each in panel.moves if each.move.aimed]
    if len(actors) > 1 and aimed:
        options = [MenuOption("Each one's usual", USUAL, chosen=not panel.aimed)]
        options += [_option(each, chosen=each is panel.aimed) for each in aimed]
        yield Menu("With what", ids.ChooseGroupWeapon(combat=combat, attackers=actors), options)
    elif len(aimed) > 1:
        options = [_option(each, chosen=each is panel.aimed) for each in aimed]
        yield Menu("With what", ids.ChooseWeapon(combat=combat, who=actors[0]), options)
    if panel.targets and (panel.aimed or len(actors) > 1):
        options = [MenuOption("Each at its own target", OWN_TARGETS)] if len(actors) > 1 else []
        options += [MenuOption(c.name, c.id, _side_and_states(c)) for c in panel.targets]
        doing, move = "All attack", 0
        if panel.aimed:
            doing, move = ", ".join([panel.aimed.move.label, *_cost(panel.aimed)]), panel.aimed.key
        if len(actors) > 1:
            group = f"{panel.attacking} of {len(actors)}" if panel.skipped else "All"
            doing = f"{group} attack" + (f", {doing}" if panel.aimed else "")
        id = ids.ChooseTarget(combat=combat, move=move, attackers=actors)
        yield Menu(f"{doing}: at whom?", id, options)
    if others := [_option(each) for each in panel.moves if not each.move.aimed]:
        yield Menu("Something else", ids.ChooseMove(combat=combat, who=actors[0]), others)


def _side_and_states(character: SeenCharacter) -> str:
    return ", ".join([character.side or "", *character.states])


def _cost(move: OpenMove) -> list[str]:
    points = [f"{points} {label}" for label, points in move.cost.items()]
    return [*points, "your action"] if move.takes_action else points


def _option(move: OpenMove, *, chosen: bool = False) -> MenuOption:
    cost = ", ".join(_cost(move))
    label = f"{move.move.label} ({cost})" if cost else move.move.label
    return MenuOption(label, move.key, move.move.about, chosen)


def _buttons(panel: Panel, room: int) -> tuple[list[Button], bool]:
    """Give the buttons that fit, and say whether that is all of them."""
    combat, actors = panel.board.combat, [each.id for each in panel.chosen]
    cast = [fighter.character for fighter in panel.mine]
    offers = [(c, p) for c in cast for p in c.prompts if p.owed or c.id in actors]
    offers.sort(key=lambda offer: (not offer[1].owed, offer[0].id not in actors))
    waiting = without_repeats(
        [
            [defend_button(who, prompt.action, named=[who.id] != actors)]
            if one_of_a_volley(who, prompt)
            else prompt_buttons(who, prompt, named=[who.id] != actors)
            for who, prompt in offers
            if prompt.key != "turn" and (panel.leads or not prompt.gm_only)
        ]
    )
    fixed = []
    if panel.yet_to_act > 1:
        label = f"All {panel.yet_to_act} attack"
        fixed.append(Button(label, ids.AllAttack(combat=combat.id), primary=True))
    done = any(f.done for f in panel.mine if f.character.id in actors)
    if len(actors) == 1 and actors[0] in panel.able and not done:
        fixed.append(Button("End turn", ids.EndTurnOnPanel(combat=combat.id, who=actors[0])))
    if panel.leads:
        fixed.append(Button("Next round", ids.NextRound(combat=combat.id, round=combat.round)))
    # What is owed comes before all else.
    owed = [group for group in waiting if group[0].primary]
    kept = fitting([*owed, *([each] for each in fixed), *waiting[len(owed) :]], room)
    return kept, len(kept) == len(fixed) + sum(map(len, waiting))

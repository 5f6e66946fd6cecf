"""Defend privately shows one blow at a time, and at the end what they all came to."""

from bot.rules.sheets.orders import TAKE_IT
from bot.table.commands.play import checksum_of
from bot.table.queries.defence import Defence
from bot.table.service import Reader
from bot.ui import ids
from bot.ui.components import MOST_BUTTONS, Button, defend_button, fitting, prompt_buttons
from bot.ui.render import volleys
from bot.ui.render.markup import bold, escape
from bot.ui.render.reply import Reply, cut_to_fit


def _at_its_price(button: Button) -> Button:
    """The table refuses the press if the label, which has the price, is no longer the same."""
    shown = checksum_of(button.label)
    return button._replace(id=ids.PressInDefence(**dict(button.id), shown=shown))


def defence_reply(found: Defence, reader: Reader, note: str = "") -> Reply:
    exchange, volley, first = found.exchange, found.exchange.volley, found.exchange.actions[0]
    offers = [(who, prompt) for who, prompt in exchange.offers if who.id == found.who]
    owed = [offer for offer in offers if offer[1].owed]
    # A blow is seen through to its end before the next is begun.
    owed.sort(key=lambda offer: -offer[1].action)
    lines = [escape(note)] if note else []
    if first.undone_by:
        lines.append(f"Those attacks were taken back by #{first.undone_by}.")
    blows = volley.blows if volley else ()
    theirs = [each for each in blows if found.who in (each.attacker, each.target)]
    settled = [volleys.blow_line(each, exchange) for each in theirs if not each.waits_on]
    if volley:
        settled += volleys.aside_lines(volley, [found.who])
        settled += volleys.toll(volley, plain=reader.plain, only=found.who)
    groups = [
        [*map(_at_its_price, prompt_buttons(who, prompt._replace(about=""), named=False))]
        for who, prompt in owed[:1] or offers
    ]
    if owed:
        prompt = owed[0][1]
        more = f" ({len(owed) - 1} more after this)" if owed[1:] else ""
        asking = [f"{bold(found.name)} owes {escape(prompt.owed)}{more}."]
        blow = next((each for each in blows if (found.who, prompt.key) in each.waits_on), None)
        if blow:
            asking.append(f"{volleys.attack_of(blow)}: {bold(volleys.so_far(blow))}")
            own = (e for e in blow.steps[-1] if e.who == found.who and e.rolled and e.working)
            asking += [escape(f"{each.title}: {each.working}") for each in own]
        elif prompt.cause:
            asking.append(escape(prompt.cause))
        rest = [
            Button(
                "Take the rest" if order is TAKE_IT else f"{order.label} the rest",
                ids.AnswerTheRest(action=first.number, who=found.who, order=order.id),
                new_row=not at,
            )
            for at, order in enumerate(found.for_the_rest)
        ]
        groups.append(rest)
    else:
        asking = [f"{bold(found.name)} has nothing more to answer."]
        groups += [[defend_button(each, first.number, named=True)] for each in found.others]
    buttons = fitting(groups, MOST_BUTTONS)
    panels = [[*lines, *settled], asking]
    return cut_to_fit(Reply(panels, reader.plain, footer=f"#{first.number}", buttons=buttons))

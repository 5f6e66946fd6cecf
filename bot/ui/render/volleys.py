"""A volley must fit a phone: first who was hurt, and then one line for each blow."""

from collections import Counter
from collections.abc import Collection, Sequence

from bot.rules.engine.events import EventKind
from bot.table.history.exchanges import SeenExchange
from bot.table.history.seen_actions import SeenEvent
from bot.table.history.volleys import SeenBlow, SeenVolley
from bot.ui.render.markup import bold, dotted, escape
from bot.ui.render.status import net_changes, what_changed


def toll(volley: SeenVolley, *, plain: bool, only: int = 0) -> list[str]:
    """Give a line to each character who was hurt or changed, with the fallen first."""
    events, rows = [event for action in volley.actions for event in action.events], []
    for id, (was, now) in net_changes(volley.actions).items():
        if not (was and now) or only not in (0, id):
            continue
        wounds = _wounds([e for e in events if e.who == id and e.kind is EventKind.WOUND])
        fell, changes = id in volley.fallen, what_changed(was, now, plain=plain)
        if wounds or fell or changes:
            name = bold(f"{now.name} falls" if fell else now.name)
            rows.append((not fell, not wounds, f"{name}: {dotted(*map(escape, wounds), *changes)}"))
    return [line for *_, line in sorted(rows, key=lambda row: row[:2])]


def _wounds(events: Sequence[SeenEvent]) -> list[str]:
    """Add up the wounds that differ only in their amount."""
    totals: Counter[tuple[str, str]] = Counter()
    for event in filter(lambda each: each.title, events):
        before, _, after = event.text.partition(str(event.amount))
        totals[before, after] += event.amount or 0
    return [f"{before}{total or ''}{after}" for (before, after), total in totals.items()]


def attack_of(blow: SeenBlow) -> str:
    """Say who attacks whom, and with what."""
    lead = _lead(blow)
    return escape(dotted(lead.name, lead.title))


def _lead(blow: SeenBlow) -> SeenEvent:
    events = blow.steps[0]
    return next((event for event in events if event.major), events[0])


def blow_line(blow: SeenBlow, exchange: SeenExchange) -> str:
    owed = [p.owed for who, p in exchange.offers if (who.id, p.key) in blow.waits_on]
    if blow.goes_on_in:
        return f"{attack_of(blow)}: answered in #{blow.goes_on_in}"
    if owed:
        return f"{attack_of(blow)}: waits for {escape(owed[0].partition(':')[0])}"
    return f"{attack_of(blow)}: {bold(so_far(blow))}"


def so_far(blow: SeenBlow) -> str:
    """Give the latest that the blow has come to. One that was turned on its attacker says so."""
    latest = next(step for step in reversed(blow.steps) if step)
    ends = [e for e in latest if e.concludes] or [e for e in latest if e.major][-1:] or [latest[-1]]
    wounds = [each for each in ends if each.kind is EventKind.WOUND]
    return "; ".join(
        f"{each.name}: {each.text}" if wounds and each.who == blow.attacker else each.text
        for each in wounds or ends[-1:]
    )


def volley_lines(exchange: SeenExchange, volley: SeenVolley, *, plain: bool) -> list[str]:
    lines = toll(volley, plain=plain)
    if not any(e.kind is EventKind.WOUND for each in volley.actions for e in each.events):
        unsettled = exchange.offers or any(blow.goes_on_in for blow in volley.blows)
        lines.insert(0, bold("No one is hurt yet" if unsettled else "No one is hurt"))
    lines += [blow_line(blow, exchange) for blow in volley.blows]
    lines += [escape(event.text) for event in volley.actions[0].events if not event.who]
    lines += aside_lines(volley)
    others = (each for each in exchange.offers if each[1].owed and not each[1].is_a_blow)
    return lines + [f"{bold(who.name)} owes {escape(prompt.owed)}." for who, prompt in others]


def aside_lines(volley: SeenVolley, of: Collection[int] = ()) -> list[str]:
    leads = (each.lead for each in volley.asides if each.lead)
    return [escape(lead.description) for lead in leads if not of or lead.who in of]

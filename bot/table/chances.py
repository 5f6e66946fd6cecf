"""Choosing what `/odds` is about."""

from bot.rules.character import Character
from bot.rules.model import Span
from bot.rules.odds import Case, Chart, Query, pool_chart
from bot.rules.refusal import Refusal, pick
from bot.rules.situation import Situation
from bot.rules.system import system_of
from bot.rules.words import series
from bot.table.desk import Desk, Who
from bot.table.sheets import actor

POOL = {"pool": "Any d10 pool"}
POOL_READS = ("size", "difficulty", "specialty", "willpower")


def topics(character: Character | None) -> dict[str, str]:
    forecasts = system_of(character.sheet).forecasts if character else {}
    return {name: forecast.label for name, forecast in forecasts.items()} | POOL


def _given(query: Query) -> set[str]:
    return set(query.model_dump(exclude_defaults=True)) - {"of"}


def _check_options(query: Query, topic: str, reads: tuple[str, ...]) -> None:
    if unread := _given(query) - set(reads):
        raise Refusal(f"The odds of {topic} take no {series(sorted(unread))}. Leave that out.")


def of_pool(query: Query, now: Situation) -> list[Chart]:
    if query.size is None:
        raise Refusal("Give the number of dice in the pool as size.")
    _check_options(query, "a pool", POOL_READS)
    return [pool_chart(query, query.size, now)]


def charts(desk: Desk, query: Query, who: Who) -> tuple[str, list[Chart]]:
    """Whose odds they are, and the odds."""
    asks_for_pool = query.size and not query.of and _given(query) <= set(POOL_READS)
    if asks_for_pool or (query.of or "").lower() in ("pool", POOL["pool"].lower()):
        return "", of_pool(query, desk.situation())
    character = actor(desk, who)
    forecasts = system_of(character.sheet).forecasts
    fitting = [name for name, forecast in forecasts.items() if _given(query) <= set(forecast.reads)]
    topic = pick(query.of or [*fitting, *topics(character)][0], topics(character), "of")
    if topic not in forecasts:
        return "", of_pool(query, desk.situation())
    _check_options(query, topic, forecasts[topic].reads)
    opponent = desk.present(desk.find(query.target)) if query.target else None
    if opponent and opponent.npc and not desk.gm:
        raise Refusal(f"{opponent.name} is an NPC, whose numbers are the GM's. Type in a guess.")
    # Odds look ahead, so a limit that this round has met does not stand in the way.
    ready = character.but(marks=tuple(m for m in character.marks if m.until > Span.ROUND))
    now = desk.situation(desk.combat_of(character)).but(cards=desk.cards([query.card]))
    case = Case(query, now, desk.present(ready), opponent)
    return character.name, forecasts[topic].charts(case)


def topics_for(desk: Desk, who: Who) -> dict[str, str]:
    return topics(desk.mine_if_any(who))

"""These queries choose what `/odds` is about, and get its charts."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from bot.rules.base.audience import Audience
from bot.rules.base.errors import Refusal, from_options, pick
from bot.rules.base.fields import NamesCharacter, Typed, Values, marker_of, without_idle
from bot.rules.base.model import Frozen
from bot.rules.base.spans import Span
from bot.rules.base.text import quoted, series, slug
from bot.rules.catalog import RULEBOOK
from bot.rules.engine.forecast import Case, Chart, Forecast
from bot.rules.engine.play import NO_ONE, Referee
from bot.rules.engine.registry import Rulebook
from bot.rules.sheets.character import Character
from bot.rules.sheets.orders import Orders
from bot.table.commands.characters import player
from bot.table.history.visibility import viewer_of
from bot.table.unit_of_work import UnitOfWork, Who


class Odds(NamedTuple):
    whose: str
    charts: Sequence[Chart]


def topics(games: Rulebook, character: Character | None) -> Values:
    forecasts = games.forecasts_for(character.sheet if character else None)
    return {id: forecast.label for id, forecast in forecasts.items()}


def _given(typed: Typed, forecast: Forecast[Any]) -> Typed:
    return without_idle(typed, forecast.query, [each.query for each in RULEBOOK.forecasts()])


def _unread(typed: Typed, forecast: Forecast[Any]) -> set[str]:
    return set(_given(typed, forecast)).difference(forecast.query.model_fields)


def _choose(
    games: Rulebook, character: Character | None, of: str | None, typed: Typed
) -> Forecast[Any] | None:
    """Pick the forecast that is named, or else the first that reads all of the options."""
    forecasts = games.forecasts_for(character.sheet if character else None)
    if not character:
        named = (f for f in forecasts.values() if slug(of or "") in (slug(f.id), slug(f.label)))
        fitting = (f for f in forecasts.values() if typed and not of and not _unread(typed, f))
        return next(named, None) or next(fitting, None)
    if of:
        return forecasts[pick(of, topics(games, character), "of")]
    if not forecasts:
        raise Refusal(f"{RULEBOOK.system_of(character.sheet).title} has no odds to give.")
    return min(forecasts.values(), key=lambda forecast: bool(_unread(typed, forecast)))


def _query(forecast: Forecast[Any], typed: Typed, game: str) -> Frozen:
    if unread := _unread(typed, forecast):
        raise Refusal(
            f"The odds of {quoted(forecast.label)} take no {series(sorted(unread))}. "
            "Leave that out."
        )
    query: Frozen = from_options(forecast.query, _given(typed, forecast), game)
    return query


def without_a_sheet(games: Rulebook, referee: Referee, of: str | None, typed: Typed) -> Odds:
    if not games.sheetless.forecasts:
        raise Refusal("These odds need a character, so ask for them in a server.")
    forecast = _choose(games, None, of, typed) or games.sheetless.forecasts[0]
    query = _query(forecast, typed, RULEBOOK.sheetless.title)
    return Odds("", forecast.charts(Case(referee, NO_ONE), query))


def odds(uow: UnitOfWork, who: Who, of: str | None, typed: Typed) -> Odds:
    if not uow.mine_if_any(who) and _choose(uow.games, None, of, typed):
        return without_a_sheet(uow.games, uow.referee(), of, typed)
    character = player(uow, who)
    forecast = _choose(uow.games, character, of, typed)
    assert forecast
    query = _query(forecast, typed, RULEBOOK.system_of(character.sheet).title)
    # Odds look ahead, so a limit that this round has met does not stand in the way.
    ready = character.replace(marks=tuple(m for m in character.marks if m.until > Span.ROUND))
    ready = ready.replace(orders=Orders())
    case = Case(
        uow.referee(uow.combat_of(character)), uow.present(ready), _opponent(uow, forecast, query)
    )
    charts = forecast.charts(case, query)
    if getattr(query, "target", None) and not case.opponent:
        unseen = "Their numbers are not yours to see, so they are left out."
        charts = [chart._replace(notes=[*chart.notes, unseen]) for chart in charts]
    return Odds(character.name if forecast.reads_sheet else "", charts)


def _opponent(uow: UnitOfWork, forecast: Forecast[Any], query: Frozen) -> Character | None:
    for name, field in type(query).model_fields.items():
        if marker_of(field, NamesCharacter) and (named := getattr(query, name)):
            opponent = uow.present(uow.find(named))
            if forecast.opponent_is_optional:
                return opponent if viewer_of(uow).may_know(Audience.OWNER, opponent) else None
            if opponent.npc and not viewer_of(uow).may_know(Audience.GMS):
                raise Refusal(
                    f"{opponent.name} is an NPC, whose numbers are the GM's. Type in a guess."
                )
            return opponent
    return None

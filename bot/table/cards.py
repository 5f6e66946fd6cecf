"""A server's own combat cards."""

from bot.rules.cards.card import Card
from bot.rules.cards.spreadsheet import MAX_CARDS, built_in, decode, read_cards, unread_columns
from bot.rules.refusal import Refusal
from bot.rules.words import clip, count, fold, quoted
from bot.store import schema
from bot.table.desk import Desk
from bot.table.request import Done
from bot.table.settings import Setting


class AddCards(Setting):
    ask: str = "gm cards add"
    cards: tuple[Card, ...]
    unread: tuple[str, ...] = ()  # a file's columns that are no part of a card

    def apply(self, desk: Desk) -> Done:
        desk.require_gm("add cards")
        old = desk.own_cards()
        cards = old | {card.key: card for card in self.cards}
        # A card that matches the built-in one is not the server's own.
        own = {key: card for key, card in cards.items() if card != built_in().get(key)}
        if len(own) > MAX_CARDS:
            raise Refusal(
                f"A server can have {MAX_CARDS:,} cards of its own, and that makes {len(own):,}."
            )
        desk.rows.delete(schema.cards)
        rows = ({"name_key": key, "doc": card.model_dump_json()} for key, card in own.items())
        desk.rows.insert(schema.cards, *rows)
        replaced = sum(card.key in old or card.key in built_in() for card in self.cards)
        what = self.cards[0].name if len(self.cards) == 1 else count(len(self.cards), "card")
        tally = f"{len(self.cards) - replaced} new, {replaced} in place of one with the same name."
        unread = [f"Columns not read: {clip(', '.join(self.unread), 200)}."] if self.unread else []
        return self.done(desk, "Cards", f"Added {what}", tally, *unread)


def import_request(data: bytes) -> AddCards:
    text = decode(data)
    return AddCards(cards=tuple(read_cards(text)), unread=tuple(unread_columns(text)))


class RemoveCard(Setting):
    ask: str = "gm cards remove"
    name: str

    def apply(self, desk: Desk) -> Done:
        desk.require_gm("remove a card")
        key = fold(self.name)
        if not (card := desk.own_cards().get(key)):
            why = "is built in, so can be replaced but not removed" if key in built_in() else ""
            raise Refusal(f"{quoted(self.name)} {why or 'is not a card'}. See /gm cards list.")
        desk.rows.delete(schema.cards, name_key=key)
        after = "Hands that hold it keep its name, but cannot play it."
        after = "The built-in card of that name is back." if key in built_in() else after
        return self.done(desk, "Cards", f"Removed {card.name}", after)


def exportable(desk: Desk, *, built_in_too: bool) -> list[Card]:
    desk.require_gm("export cards")
    own = desk.own_cards()
    cards = built_in() | own if built_in_too or not own else own
    return sorted(cards.values(), key=lambda card: card.key)

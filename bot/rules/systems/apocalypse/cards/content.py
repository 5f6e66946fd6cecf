"""A server can list the cards and add its own."""

from bot.rules.base.text import signed
from bot.rules.engine.content import Content
from bot.rules.systems.apocalypse.cards import spreadsheet
from bot.rules.systems.apocalypse.cards.card import Card


def enforced_by(card: Card) -> list[str]:
    """Describe all that the bot runs. Drawbacks come early, since a long label is cut short."""
    name = card.form.removeprefix("not ").title()
    form = f"not in {name}" if card.form.startswith("not ") else f"only in {name}"
    against = card.aggravated_against

    def dice(n: int, who: str) -> str:
        noun = "die" if abs(n) == 1 else "dice"
        return f"{signed(n)} {noun} for {who} {card.lasts.phrase}" if n and card.lasts else ""

    phrases = [
        form if card.form else "",
        f"needs a {card.needs}" if card.needs else "",
        dice(card.own_dice, "its player"),
        *(str(each) for each in card.riders if each.clause.on_user),
        *(f"if dodged {each}" for each in card.riders_if_dodged),
        f"you shift to {card.shifts_to.label}" if card.shifts_to else "",
        "cannot be dodged" if card.no_dodge else "",
        f"aggravated against {against.label}" if against else "",
        dice(card.target_dice, "the target"),
        *(str(each) for each in card.riders if not each.clause.on_user),
    ]
    return [*filter(None, phrases)]


def effects_of(card: Card) -> list[str]:
    """Describe a card where it is chosen. There, a colon would be taken for the end of its name."""
    return [each.replace(": ", ", ") for each in (*enforced_by(card), card.note) if each]


def summary(card: Card) -> list[str]:
    figures = f"{card.ability.label}, Rage {card.rage}, {card.damage} damage"
    return [figures, *enforced_by(card), *filter(None, [card.note])]


CARDS = Content(
    name="cards",
    noun="card",
    about="This server's own combat cards",
    model=Card,
    most=spreadsheet.MAX_CARDS,
    built_in=spreadsheet.built_in,
    summary=summary,
    read_file=spreadsheet.read_file,
    write_file=spreadsheet.write_cards,
    once_removed="Hands that hold it keep its name, but cannot play it.",
)

"""A hand is the cards that a character knows. What each costs can change in play."""

from bot.rules.base.audience import Audience
from bot.rules.base.errors import Refusal
from bot.rules.base.fields import Values
from bot.rules.base.text import count, fold, quoted, unlabelled
from bot.rules.common.turns import ACTIONS
from bot.rules.dice.outcomes import Tone
from bot.rules.engine.context import RuleContext
from bot.rules.engine.events import Fact
from bot.rules.sheets.conditions import DISARMED
from bot.rules.systems.apocalypse import limits
from bot.rules.systems.apocalypse.budget import check_has_an_action
from bot.rules.systems.apocalypse.cards.card import Ability, Card, Needs
from bot.rules.systems.apocalypse.cards.content import CARDS, effects_of
from bot.rules.systems.apocalypse.commands import Forget, Learn
from bot.rules.systems.apocalypse.gear import Gear, WeaponKind
from bot.rules.systems.apocalypse.harm import Harm
from bot.rules.systems.apocalypse.offence import check_can_strike
from bot.rules.systems.apocalypse.sheet import Apocalypse, CardInHand
from bot.rules.systems.apocalypse.weapons import melee_weapon
from bot.rules.systems.garou.pools import GNOSIS_USED


def cost_of(card: Card, sheet: Apocalypse) -> int:
    return max(1, card.rage - sheet.dots(card.ability))  # card rule 2


def _slots_used(ctx: RuleContext[Apocalypse], ability: Ability) -> int:
    """Look each card up again, since a GM may have changed its ability."""
    cards = (ctx.library.find(CARDS, known.name) or known for known in ctx.sheet.hand)
    return sum(card.ability is ability for card in cards)


def _price_and_effects(card: Card, sheet: Apocalypse) -> str:
    price = f"{card.name}: costs {cost_of(card, sheet)} Rage, {card.damage} damage"
    return ", ".join([price, *effects_of(card)])


def _known(ctx: RuleContext[Apocalypse], name: str) -> CardInHand:
    hand = {fold(known.name): known for known in ctx.sheet.hand}
    if known := hand.get(fold(name)) or hand.get(fold(unlabelled(name))):
        return known
    raise Refusal(f"{quoted(name)} is not in {ctx.name}'s hand. Learn cards with /hand add.")


def weapon_for_card(ctx: RuleContext[Apocalypse], card: Card, named: str | None) -> WeaponKind:
    """A weapon that the player names is taken on trust. Otherwise it must be in their gear."""
    sheet, klaive = ctx.sheet, card.needs is Needs.KLAIVE
    if not card.needs:
        usual = WeaponKind.PLAIN if card.ability is Ability.MELEE else WeaponKind.NONE
        return WeaponKind(named or usual)
    needs = f"{card.name} needs a {card.needs}"
    if not sheet.has_hands:
        raise Refusal(f"{needs}, and hands to hold it.")
    if DISARMED.affects(sheet):
        raise Refusal(f"{needs}, and {ctx.name} is disarmed.")
    held = [melee_weapon(sheet), *(each for each in sheet.arms if each.ability == "melee")]
    kinds = [WeaponKind(named)] if named else [_kind_of(each) for each in held if each]
    for kind in kinds:
        if kind is WeaponKind.KLAIVE or not (klaive or kind is WeaponKind.NONE):
            return kind
    raise Refusal(f"{needs}. Use /gear add, or name one in weapon.")


def _kind_of(gear: Gear) -> WeaponKind:
    if gear.kind is Harm.AGGRAVATED:
        return WeaponKind.KLAIVE if gear.silver else WeaponKind.AGGRAVATED
    return WeaponKind.SILVER if gear.silver else WeaponKind.PLAIN


def playable(ctx: RuleContext[Apocalypse], name: str, weapon: str | None = None) -> Card:
    """Return the card, or refuse and say why it cannot be played now."""
    sheet, known = ctx.sheet, _known(ctx, name)
    if not (card := ctx.library.find(CARDS, known.name)):
        raise Refusal(f"{known.name} is no longer a card in this server. Use /hand remove.")
    if sheet.frenzy:  # card rule 8
        raise Refusal("No card can be played in frenzy. Use /attack.")
    check_can_strike(ctx)
    if not ACTIONS.used(ctx):
        check_has_an_action(ctx)
    else:  # card rule 3
        raise Refusal("Already attacked this round, and a card must be the only offensive action.")
    if max(1, _slots_used(ctx, card.ability)) > sheet.dots(card.ability):  # card rule 1
        raise Refusal(f"You hold more {card.ability.label} cards than dots. Use /hand remove.")
    if not card.allows(sheet.form):
        needs = card.form.title().replace("Not", "a form other than")
        raise Refusal(f"{card.name} needs {needs}. Use /shift.")
    weapon_for_card(ctx, card, weapon)
    if limits.HIGH_CARD.of(card.key).used(ctx):  # card rule 5
        raise Refusal(
            f"{card.name} is used up. Cards over your auspice's base Rage work once a combat."
        )
    if GNOSIS_USED.used(ctx):
        raise Refusal("Gnosis was used this round, so Rage cannot be spent until the next.")
    if (cost := cost_of(card, sheet)) > sheet.rage:
        raise Refusal(f"{card.name} costs {cost} Rage, and {ctx.name} has {sheet.rage}.")
    return card


def priced_hand(ctx: RuleContext[Apocalypse]) -> dict[str, tuple[bool, str]]:
    """Say whether each card can be played, with its cost or the reason why not."""
    hand = {}
    for name in ctx.sheet.card_names():
        try:
            card = playable(ctx, name)
            hand[name] = (True, _price_and_effects(card, ctx.sheet))
        except Refusal as why:
            reason = why.message.removeprefix(f"{name} ").replace(": ", ", ")
            hand[name] = (False, f"{name}: {reason}")
    return hand


def priced(ctx: RuleContext[Apocalypse], typed: str) -> Values:
    return {name: label for name, (_, label) in priced_hand(ctx).items()}


def held(ctx: RuleContext[Apocalypse], typed: str) -> Values:
    return {name: name for name in ctx.sheet.card_names()}


def learnable(ctx: RuleContext[Apocalypse], typed: str) -> Values:
    sheet = ctx.sheet
    cards = sorted(
        ctx.library.all(CARDS).values(), key=lambda c: (not sheet.dots(c.ability), c.key)
    )
    return {
        card.name: f"{card.name}: {card.ability.label}, Rage {card.rage}, {card.damage} damage, "
        + ", ".join([f"costs you {cost_of(card, sheet)}", *effects_of(card)])
        for card in cards
        if card.name not in sheet.card_names()
    }


def learn(ctx: RuleContext[Apocalypse], action: Learn) -> None:
    sheet = ctx.sheet
    card = ctx.library.find(CARDS, action.card) or ctx.library.find(CARDS, unlabelled(action.card))
    if not card:
        raise Refusal(f"There is no card called {quoted(action.card)}. See /gm cards list.")
    if card.key in map(fold, sheet.card_names()):
        raise Refusal(f"{card.name} is already in {ctx.name}'s hand.")
    if _slots_used(ctx, card.ability) >= (dots := sheet.dots(card.ability)):  # card rule 1
        raise Refusal(
            f"{card.ability.label} {dots} allows {count(dots, f'{card.ability.label} card')}. "
            f"Use /hand remove, or raise {card.ability} with /sheet set."
        )
    ctx.update(hand=(*sheet.hand, CardInHand(name=card.name, ability=card.ability)))
    working = _price_and_effects(card, sheet)
    ctx.announce("Hand", "Learns a card", Tone.GOOD, Fact(working, Audience.OWNER))


def forget(ctx: RuleContext[Apocalypse], action: Forget) -> None:
    known = _known(ctx, action.card)
    if ctx.character.seat and not ctx.now.by_gm:
        raise Refusal("Until the combat ends, only a GM can take a card out of a hand.")
    ctx.update(hand=tuple(card for card in ctx.sheet.hand if card != known))
    ctx.announce("Hand", "Gives up a card", working=Fact(known.name, Audience.OWNER))

"""A button presses itself if it is the only choice, or if a standing order says so."""

from bot.rules.base.action import Button, Consequence
from bot.rules.engine.context import STEPS, Resolution
from bot.rules.engine.trials import refusal_of, try_out
from bot.rules.sheets.character import Prompt
from bot.rules.sheets.orders import TAKE_IT


def next_by_itself(resolution: Resolution, who: int, prompt: Prompt) -> Button | None:
    character, automatic = resolution.cast[who], STEPS.of(resolution.now.house) == "auto"
    orders = {order.id: order for order in resolution.rules.orders_of(character)}
    # When each step waits for a press, an NPC follows only the orders that it was really given.
    given = (character.orders.defence, character.orders.frenzy)
    for button in prompt.buttons:
        order = orders.get(button.order)
        if order and (automatic or order.id in given) and (character.npc or not button.gm):
            trial = try_out(resolution, who, button, prompt.key)
            # A wound can take points too, but that is not spending them.
            free = not trial.cost or isinstance(button.action, Consequence)
            if not trial.refusal and (free or order.spends):
                return button
            if not trial.refusal and (instead := [b for b in prompt.buttons if b.fallback]):
                return instead[0]
    if not (automatic and prompt.is_a_blow):
        return None
    if len(prompt.buttons) == 1:
        return prompt.buttons[0]
    possible = [b for b in prompt.buttons if not refusal_of(resolution, who, b, prompt.key)]
    return possible[0] if [button.order for button in possible] == [TAKE_IT.id] else None

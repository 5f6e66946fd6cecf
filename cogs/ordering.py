"""Discord lists options in the order given, and a phone shows only the first few."""

from collections.abc import Mapping

from cogs.generating import SlashOption

# These commands have rare options too. In any other, all of its own options come first.
_MOST_USED = {
    "attack": ("target", "weapon", "modifier", "difficulty", "willpower", "extra"),
    "pool": ("size", "difficulty", "specialty", "willpower", "rage"),
    "use": ("name", "target", "difficulty", "willpower"),
    "dodge": ("how", "against", "defence", "willpower", "modifier"),
    "gnosis": ("use", "difficulty", "amount", "pack"),
    "odds": ("of", "size", "difficulty", "target", "weapon", "power", "trigger", "modifier"),
    "power add": ("name", "cost", "pool", "difficulty", "effect", "lasts"),
    "gear add": ("name", "damage", "difficulty", "ability", "kind", "soak"),
}
_NEXT = ("character", "secret")
_LAST = ("note", "faces")


def most_used_first(command: str, options: Mapping[str, SlashOption]) -> dict[str, SlashOption]:
    own = [name for name in options if name not in (*_NEXT, *_LAST)]
    required = [name for name in options if options[name].required]
    order = (*required, *_MOST_USED.get(command, own), *_NEXT, *own, *_LAST)
    return {name: options[name] for name in order if name in options}

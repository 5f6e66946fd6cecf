"""A tabletop character pays for a power and rolls it, and its targets may resist."""

from collections.abc import Mapping

from bot.rules.base.action import Deed
from bot.rules.base.audience import Audience
from bot.rules.base.errors import Refusal
from bot.rules.base.text import fold, signed
from bot.rules.common.circumstances import circumstances_of
from bot.rules.common.named_pools import Terms, Unclear, terms_in
from bot.rules.common.pools import roll_pool
from bot.rules.common.powers import landing
from bot.rules.common.powers.actions import ChangePoints
from bot.rules.common.powers.difficulty import Scale, difficulty_for
from bot.rules.common.powers.using import PowerRules, power_named
from bot.rules.engine.context import RuleContext
from bot.rules.engine.events import EventKind
from bot.rules.sheets.belongings import PowerKind
from bot.rules.sheets.effects import Part, RollKind
from bot.rules.sheets.plans import Success
from bot.rules.sheets.powers import Power
from bot.rules.sheets.sheet import Sheet
from bot.rules.systems.apocalypse.budget import check_has_an_action
from bot.rules.systems.apocalypse.commands import Use
from bot.rules.systems.apocalypse.creatures import Creature
from bot.rules.systems.apocalypse.harm import WOUNDS, Harm
from bot.rules.systems.apocalypse.health import hurt
from bot.rules.systems.apocalypse.rolls import action_pool, opposing_pool
from bot.rules.systems.apocalypse.sheet import Apocalypse
from bot.rules.systems.garou import pools
from bot.rules.systems.garou.pools import GNOSIS_USED, WILLPOWER

HELPERS_FOR_A_STEP = 5  # Each five who take part in a rite lower its difficulty by 1.
SCALE = Scale(range(2, 11), usual=6)


def _pay(ctx: RuleContext[Apocalypse], power: Power, cost: Mapping[str, int]) -> None:
    if power.kind is not PowerKind.ROLL:
        ctx.check_can(Deed.POWER, Deed.TURN)
    if power.takes_turn:
        check_has_an_action(ctx, needed=0)  # The power has taken its action already.
    if gnosis := cost.get("gnosis"):
        pools.use_gnosis(ctx, gnosis)
        ctx.spend(pools.GNOSIS, gnosis)
    if rage := cost.get("rage"):
        if gnosis:  # One power can cost both, though a round otherwise allows only one.
            GNOSIS_USED.renew(ctx)
        pools.spend_rage(ctx, rage)
        if gnosis:
            GNOSIS_USED.use(ctx)
    if power.kind is PowerKind.FETISH and not cost and "gnosis" in fold(power.pool):
        pools.use_gnosis(ctx, testing=True)
    ctx.spend(WILLPOWER, cost.get("willpower", 0))
    for name in ("essence", *WOUNDS.kinds):
        if levels := cost.get(name):
            if levels >= (left := ctx.sheet.track_length - ctx.sheet.damage):
                what = "Essence" if name == "essence" else "of their health levels"
                raise Refusal(f"That costs {levels} {what}, and {ctx.name} has {left}.")
            ctx.hurt(WOUNDS, levels, Harm.AGGRAVATED.value if name == "essence" else name)


def terms_for(power: Power, sheet: Apocalypse) -> Terms:
    kinds = () if power.kind is PowerKind.ROLL else (RollKind.POWER,)
    return terms_in(power.pool, sheet)._replace(kinds=kinds)


def _roll(ctx: RuleContext[Apocalypse], action: Use, title: str, power: Power) -> Success | None:
    difficulty, hidden = difficulty_for(ctx, action, power, SCALE)
    helped = Part(-((action.helpers + 1) // HELPERS_FOR_A_STEP), "participants")
    flags = {"specialty": action.specialty, "willpower": action.willpower}
    terms = terms_for(power, ctx.sheet)
    terms = terms._replace(kinds=(*terms.kinds, *circumstances_of(ctx, action, terms.scopes)))
    explained = action_pool(ctx, terms, difficulty, helped, **flags)
    if not explained.pool.size:
        why = f" ({explained.made_of})"
        raise Refusal(f"{ctx.name} has no dice for that{why}, so nothing was spent.")
    audience = Audience.GMS if hidden else Audience.EVERYONE
    successes = roll_pool(ctx, EventKind.POWER, title, *explained, audience=audience)
    return Success(successes, successes) if successes > 0 else None


def _resist(target: RuleContext[Sheet], power: Power, success: Success) -> Success | None:
    """Each of their successes cancels one. Against a power with no roll, one is enough."""
    sheet = target.sheet if isinstance(target.sheet, Apocalypse) else None
    try:
        terms = terms_in(power.plan.resist, sheet) if sheet else Terms((power.plan.resist,))
    except Unclear:  # It names a trait of the user's own, which the target lacks.
        terms = Terms()
    pool = None if target.down else opposing_pool(target, terms, power.plan.resist_at or 6)
    if not pool:
        if not target.down:
            target.say("The bot has no pool for them to resist with. A GM can undo what follows.")
        return success
    theirs = max(0, roll_pool(target, "resist", "Resists", *pool, audience=Audience.OWNER))
    if (left := success.successes - theirs) <= 0:
        target.say("Shakes it off.")
    return Success(left, left) if left > 0 else None


_RULES = PowerRules(_pay, _roll, _resist)


def use(ctx: RuleContext[Apocalypse], action: Use) -> None:
    power = power_named(ctx, action)
    if action.helpers and power.kind is not PowerKind.RITE:
        raise Refusal("Only a rite takes helpers.")
    if action.spend:
        if power.kind is not PowerKind.FETISH or fold(power.pool) != "gnosis":
            raise Refusal("Only a fetish that rolls Gnosis can be woken for a point instead.")
        cost = " + ".join(filter(None, (power.cost, "1 gnosis")))
        power = Power.made(power.figures() | {"name": power.name, "pool": "", "cost": cost})
    _RULES.use(ctx, action, power)


def change_points(ctx: RuleContext[Apocalypse], action: ChangePoints) -> None:
    """A spirit's Essence is its health track."""
    if action.pool != "essence" or ctx.sheet.kind is not Creature.SPIRIT:
        landing.change_points(ctx, action)
    elif action.amount < 0:
        hurt(ctx, -action.amount, Harm.AGGRAVATED)
    else:
        ctx.say("Regains Essence.", signed(ctx.mend(WOUNDS, action.amount)))

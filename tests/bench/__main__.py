"""`make bench`: prints the table in docs/performance.md. Name rows to run only those.

TEST_POSTGRES_URL adds the rows for PostgreSQL. BENCH_CAMPAIGN names a folder in which to keep the
played campaign for the next run. Empty that folder when what the bot stores has changed.
"""

import asyncio
import itertools
import sys
import tempfile
from functools import partial
from pathlib import Path

from bot.table.rewriting.dependents import MAX_AT_ONCE
from tests.bench import campaign, drawing, measures, rewrites, throughput, worst_inputs
from tests.bench.memory import STEP, floor_by_step, ours_by_step
from tests.support.databases import POSTGRES
from tests.support.loopback import DEADLINE_S

AT_ONCE = 2_000


def row(measure, result, target, met):
    print(f"| {measure} | {result} | {target} | {'met' if met else '**missed**'} |", flush=True)


def ratio(measure, ours, theirs, limit, of):
    result = f"{ours * 1000:.2f} ms against {theirs * 1000:.2f} ms: {ours / theirs:.2f}×"
    row(measure, result, f"at most {limit}× {of}", ours / theirs <= limit)


async def disk():
    system, size = max((await measures.bytes_for_an_action()).items(), key=lambda each: each[1])
    result = f"{size:,.0f} bytes in the costliest system, {system}"
    row("Disk for an ordinary action", result, "at most 1,500 bytes", size <= 1_500)
    size = await measures.bytes_for_a_round()
    row(
        "Disk for a `/round` with 60 fighters",
        f"{size / 1000:.1f} KB",
        "at most 20 KB",
        size <= 20_000,
    )


async def rage():
    ratio("`/rage`, median", *await measures.rage_against_floor(), 2.5, "the floor bot")
    whole = await measures.whole_character_against_floor()
    ratio("`/rage` for a whole Apocalypse character", *whole, 2.5, "the floor bot")


async def exchange():
    ratio("Autocomplete of powers", *await measures.powers_against_cards(), 2, "that of cards")
    ratio("A whole exchange", *await measures.exchange_against_floor(), 4.5, "the floor's `/rage`")


async def burst():
    answered, first, last = await measures.burst(AT_ONCE)
    result = f"{answered} answered; slowest first response {first:.2f} s, last result {last:.2f} s"
    met = answered == AT_ONCE and first < 3
    row(f"{AT_ONCE:,} commands at once", result, "all answered, none past 3 s", met)


async def hosting():
    set_ups = {"One process on SQLite": measures.running}
    if POSTGRES:
        set_ups["One process on PostgreSQL"] = partial(throughput.on_postgres, 1)
        set_ups["Two shard processes on PostgreSQL"] = partial(throughput.on_postgres, 2)
    else:
        print("PostgreSQL is skipped, because TEST_POSTGRES_URL is not set.", file=sys.stderr)
    for name, hosted in set_ups.items():
        alone, rate, slowest = await throughput.sustained(hosted())
        result = f"{rate:.0f} commands a second; slowest first response {slowest:.2f} s"
        result += f"; one action alone {alone * 1000:.1f} ms"
        row(name, result, "none past 3 s", slowest < DEADLINE_S)


async def scale():
    with tempfile.TemporaryDirectory() as folder:
        for name, times in (await measures.large_against_small(Path(folder))).items():
            ratio(f"{name}, on the large database", *times, 1.2, "a near-empty one")


async def long_campaign():
    with tempfile.TemporaryDirectory() as name:
        await campaign.put_in(folder := Path(name))
        times = await campaign.long_against_short(folder)
        worst = max(times, key=lambda command: times[command][0] / times[command][1])
        measure = f"The worst of {len(times)} commands at 100,000 actions, {worst}"
        ratio(measure, *times[worst], 2, "its time at 1,000")
        shorter, longest = [await campaign.heavy_work(folder, n) for n in campaign.SIZES[1:]]
    for work, (seconds, used, added, slowest, _) in longest.items():
        # A night's download has a limit of its own, so it is not compared.
        growth = 0 if "night" in work else used / shorter[work].processor_s
        tenth = f", with {growth:.1f}× the processor time of a tenth" if growth else ""
        result = f"{seconds:.1f} s{tenth}; adds {added:.0f} MB; others wait {slowest:.2f} s"
        linear = growth < 15
        target = "linear, at most 50 MB and 0.25 s"
        row(
            f"{work}, at 100,000 actions", result, target, linear and added <= 50 and slowest < 0.25
        )


async def rewriting():
    with tempfile.TemporaryDirectory() as name:
        await campaign.put_in(folder := Path(name), rewrites.EARLIER)
        short, long = [(await rewrites.rewrite(folder, n, 200))[0] for n in rewrites.EARLIER]
        lighter, _ = await rewrites.rewrite(folder, rewrites.EARLIER[-1], 200, attacks=False)
        seconds, wait = await rewrites.rewrite(folder, rewrites.EARLIER[-1], MAX_AT_ONCE)
    result = f"{long:.2f} s after 10,000 earlier actions, and {short:.2f} s after 1,000"
    row("A rewrite with 200 later actions", result, "at most 1 s", max(short, long) <= 1)
    row("The same, with typed wounds for attacks", f"{lighter:.2f} s", "at most 1 s", lighter <= 1)
    result = f"{seconds:.1f} s; others wait {wait:.2f} s"
    row(
        f"A rewrite with {MAX_AT_ONCE:,} later actions",
        result,
        "others wait under 0.25 s",
        wait < 0.25,
    )


async def rounds():
    ratio("`/round` with 30 combatants", *await measures.rounds(), 10, "its time with 3")


async def odds():
    ours, peer, which = await measures.slowest_odds()
    result = f"{ours * 1000:.1f} ms against {peer * 1000:.0f} ms: {peer / ours:.0f}× faster"
    target = "10× faster than 10,000 d20 rolls"
    row("The slowest `/odds`, in plain text", result, target, peer / ours >= 10)
    print(f"The slowest was {which}", file=sys.stderr)


async def pictures():
    drawn = {
        "A usual chart": (await drawing.usual_chart(), 0.3),
        "The heaviest chart": (await drawing.heaviest_chart(), 0.3),
        "A printed sheet": (await drawing.printed_sheet(), DEADLINE_S),
    }
    for name, ((first, usual, wait, added), limit) in drawn.items():
        result = f"{usual * 1000:.0f} ms, or {first * 1000:.0f} ms for the first; "
        result += f"adds {added:.0f} MB; others wait {wait:.2f} s"
        target = f"at most {limit:g} s, and others wait under 0.25 s"
        row(name, result, target, max(first, usual) <= limit and wait < 0.25)


async def memory():
    ours, floor = await ours_by_step(6), (await floor_by_step(2))[-1]
    steps = ", ".join(f"{size:.1f}" for size in ours)
    result = f"{ours[-1]:.0f} MB against {floor:.0f} MB: {ours[-1] / floor:.2f}×"
    met = ours[-1] <= 3 * floor and ours[-1] - ours[1] < 1
    target = f"at most 3× the floor bot, and under 1 MB more than after {2 * STEP:,}"
    measure = f"Memory after {len(ours) * STEP:,} commands, with nothing drawn"
    row(measure, f"{result}; each {STEP:,}: {steps}", target, met)


async def stalls():
    by_input = await worst_inputs.costs()
    seconds, wait, added = map(max, zip(*itertools.chain(*by_input.values()), strict=True))
    steepest = max(by_input, key=lambda name: worst_inputs.growth(by_input[name]))
    growth = worst_inputs.growth(by_input[steepest])
    result = f"slowest {seconds:.2f} s; adds {added:.0f} MB; others wait {wait:.2f} s"
    result += f"; ten times the input costs {growth:.1f}×"
    met = wait < 0.25 and growth <= 15
    row(f"The worst of {len(by_input):,} hostile inputs", result, "at most 0.25 s and 15×", met)
    print(f"The steepest was {steepest}", file=sys.stderr)


async def main():
    print("| Measure | Result | Target | |\n|---|---|---|---|")
    rows = (
        disk,
        rage,
        exchange,
        burst,
        hosting,
        scale,
        long_campaign,
        rewriting,
        rounds,
        odds,
        pictures,
        memory,
        stalls,
    )
    for each in rows:
        if each.__name__ in sys.argv[1:] or not sys.argv[1:]:
            await each()


asyncio.run(main())

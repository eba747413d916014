"""The report on one chain: a function for each section."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from painter.api.analysis import words
from painter.api.analysis.core import Analysis
from painter.api.analysis.report import (
    FEW,
    BarChart,
    Column,
    Facts,
    HeatMap,
    Kind,
    Numbers,
    Section,
    Table,
    amount,
    by_cell,
    called,
    chance,
    eigenvalue,
    figure,
    interval,
    percent,
    raised,
    readable,
    several,
    unknown,
)
from painter.base.arrays import Array
from painter.markov.chain import Chain, wilson
from painter.markov.exact import fractions
from painter.markov.solving import FOREVER, distance, rescaled

PROBABILITIES, COUNTS, FRACTIONS, INTERVALS = MODES = ("Probabilities", "Counts", "Fractions", "95% intervals")
SIDE_BY_SIDE = 3  # more steady states than this share a column, as no state is in two
IN_ORDER = 6  # a longer sum has its largest terms first, since not all may fit
UNRANKED_RUNS = 12  # more rows of the memory test are ranked by how much they differ
UNSEEN_ROWS = 100_000  # a longer list of runs of three leaves out those that never happened
COUNTED_STATES = 12  # the report on a larger chain leaves out its counts


class Choices(NamedTuple):
    selected: str | None = None  # a state to explain
    fractions: bool = True  # where they are short
    rows: int = 300  # the most of a long list


def chain_report(analysis: Analysis, fractions: bool = True, rows: int = 40) -> list[Section]:
    """What is told of any chain. `fractions` is for the matrix; what is solved from it is exact where it can be."""
    chain, choices = analysis.chain, Choices(analysis.start_state, rows=rows)
    inferred = ["The order of the strokes is inferred, by tracing each picture."] * analysis.artist.inferred
    about = ": ".join(words.whose(analysis)) + ".", *inferred, *words.notices(analysis)
    told: dict[Callable[..., Section], object] = {
        partial(matrix, contexts=True): chain.order > 1,
        partial(matrix, mode=COUNTS): chain.visits.any() and chain.size <= COUNTED_STATES,
        partial(matrix, mode=FRACTIONS if fractions and analysis.exact else PROBABILITIES): True,
        steady_state: True,
        absorption: analysis.absorption,
        passage_times: analysis.has_passage_times,
        facts: True,
        eigenvalues: True,
    }
    return [Section(analysis.artist.name, " ".join(about)), *(make(analysis, choices) for make in told if told[make])]


def heat_map_of(chain: Chain) -> HeatMap:
    labels = [state + "*" * (place in chain.assumed) for place, state in enumerate(chain.states)]
    tip = partial(cell_tip, chain)
    return HeatMap("", chain.states, chain.states, chain.matrix, chances=chain.matrix, tip=tip, labels=labels)


def cell_tip(chain: Chain, row: int, column: int) -> str:
    said = f"{chain.states[row]} → {chain.states[column]}\nProbability {chance(chain.matrix[row, column])}"
    if row in chain.assumed:
        return f"{said}\nAssumed: the samples never leave this state"
    counts, counted = chain.counts[row], "Weighted count" if chain.weighted else "Counted"
    return said + f"\n{counted} {amount(counts[column])} of {amount(counts.sum())}" * bool(counts.any())


def matrix(
    analysis: Analysis, choices: Choices, mode: str = "", contexts: bool = False, fitted: bool = False
) -> Section:
    """In one of MODES. Above order 1, the rows are the `contexts` or else their pairwise summary."""
    chain, state = analysis.chain, analysis.noun.state
    contexts &= chain.order > 1
    mode = mode or (FRACTIONS if choices.fractions and not contexts else PROBABILITIES)
    heat, counts, bounds = heat_map_of(chain), chain.counts, chain.intervals
    title, foot = "Pairwise summary" if chain.order > 1 else "Transition matrix", words.about_ends(analysis)
    said = words.about_row(analysis, words.state_to_explain(analysis, choices.selected))
    if contexts:
        places, ends = np.argsort(-chain.row_use, kind="stable"), chain.rows.current
        title, said = "Contexts", f"At order {chain.order}, there are {len(places):,} contexts"
        if choices.selected in chain.names:
            places = places[ends[places] == chain.place(choices.selected)]
            said += f", of which {len(places):,} end in {called(choices.selected)}"
        said += f"; these are the {choices.rows} commonest." if len(places) > choices.rows else "."
        places = places[: choices.rows]
        chances, counts = (np.array([chain.row(at, of) for at in places]) for of in (None, chain.rows.count))
        worth = (chain.evidence / chain.counts.sum(1).clip(1e-300))[ends[places]]  # of each count
        bounds = wilson(rescaled(counts), (counts.sum(1) * worth)[:, None])
        labels = [" → ".join(chain.context(place)) for place in places]
        heat = HeatMap("", chain.named(ends[places]), chain.states, chances, chances=chances, labels=labels)
    elif chain.order > 1:
        said += f" This only summarizes the contexts of order {chain.order}, which are what is sampled."
    lead, numbers = f"Each row says what comes after its {'context' if contexts else state}, and sums to 1.", None
    if mode in (COUNTS, INTERVALS) and not chain.visits.any():
        lead = f"This matrix was given, not counted, so it has no counts or intervals. {lead}"
    elif mode == COUNTS:
        weighting = ", with some samples weighted above others" * chain.weighted
        title, lead = "Counts", f"Each cell counts how often its column came right after its row{weighting}."
        heat, said, foot = replace(heat, cells=plain(counts), written=amount), said * contexts, ""
    elif mode == INTERVALS:
        lead = "Each range is a 95% confidence interval (Wilson) for the probability, going by the samples' counts."
        values = {"probability": heat.cells, "low": bounds[..., 0], "high": bounds[..., 1]}
        numbers = partial(by_cell, heat.labels if contexts else heat.rows, chain.states, values)
        heat = replace(heat, cells=bounds, written=interval)
    elif mode == FRACTIONS:
        exact = fractions(heat.cells, counts) if contexts else analysis.fractions
        lead = "These probabilities are not short fractions, so here are decimals. " * (exact is None) + lead
        heat = heat if exact is None else replace(heat, cells=exact)
    foot += " A row marked * is assumed, not counted." * (bool(chain.assumed) and not contexts)
    plainly = replace(heat, labels=heat.labels if contexts else ())
    heat = replace(heat, scrolls=contexts or not fitted or chain.size <= FEW)
    return Section(title, f"{lead} {said}".strip(), [[heat]], foot.strip(), numbers or plainly.numbers)


def plain(values: Array) -> Array:
    """As ints, if all are whole."""
    return values.astype(np.int64) if (values == values.round()).all() else values


def steady_state(analysis: Analysis, choices: Choices) -> Section:
    chain, exact, steps = analysis.chain, analysis.exact, f"of {analysis.noun.step}s"
    solutions = readable(exact and exact.steady_states, chain.steady_states)
    factors = exact.matrix if exact and solutions.dtype == object else chain.matrix
    ends = [None] * chain.tokens

    def terms(place: int) -> list[str]:
        sources = np.flatnonzero(chain.matrix[:, place])
        if len(sources) > IN_ORDER:
            sources = sources[np.argsort(-chain.matrix[sources, place] * analysis.long_run[sources], kind="stable")]
        return [f"{chance(factors[at, place])} {unknown(chain.states[at])}".removeprefix("1 ") for at in sources]

    columns = [
        Column("x", chain.states, Kind.STATES, unknown),
        Column("= xT", [*map(terms, range(chain.size))], Kind.SUMS, lambda each: " + ".join(each) or "0"),
    ]
    rows = solutions if len(solutions) <= SIDE_BY_SIDE else [solutions.sum(0)]
    for number, row in enumerate(rows, 1):
        columns.append(Column("Solution" + f" {number}" * (len(rows) > 1), row, written=chance))
    if exact and (chain.tokens or chain.splits) and not chain.stops:
        named = exact.long_run(analysis.opening)[chain.inner]
        if (shares := readable(rescaled(named), analysis.shares)) is not analysis.shares:
            columns.append(Column("Long run", [*ends, *shares, *ends], written=chance, note="exactly"))
    measured = [
        ("Before END" if chain.stops else "Long run", steps, analysis.shares),
        ("Observed", steps, chain.observed),
        ("Painted", "of strokes", analysis.painted),
        ("Observed", "of area", analysis.observed_area),
        ("Painted", "of area", analysis.painted_area),
    ]
    for title, note, values in measured if analysis.samples or analysis.colored else measured[:1]:
        if values is not None:  # a typed chain is not about its painting
            columns.append(Column(title, [*ends, *values, *ends], Kind.BARS, percent, note))
    foot = "Each state holds all that flows into it, and "
    foot += "each closed class's parts sum to 1." if chain.splits else "the parts of x sum to 1."
    foot += " The shares beside x leave out START and END." * chain.tokens
    foot += " The long run weighs each solution by the chance of ending up there." * chain.splits
    if analysis.finished and analysis.finished.retouches and analysis.painted_area is not None:
        foot += (
            f" Area is that of the retouched picture, where these colors have {percent(analysis.painted_area.sum())}."
        )
    return Section("Steady state", words.about_long_run(analysis), [[Table(columns)]], foot)


def forecast(analysis: Analysis, choices: Choices, steps: int = 2) -> Section:
    """From the analysis's start."""
    chain, start, exact = analysis.chain, analysis.opening, analysis.exact if choices.fractions else None
    rough, power = chain.forecast(start, steps), chain.power(steps)
    chances = readable(exact and exact.forecast(start, steps), rough)
    steady = readable(exact and exact.long_run(start), analysis.long_run)
    cells = readable(exact and exact.power(steps), power)
    title = f"{raised(steps)}: each row is the forecast from that start"
    heat = HeatMap(title, chain.states, chain.states, cells, chances=power, top=power.max())
    columns = Column("Chance", chances, written=chance), Column("Steady state", steady, written=chance)
    title = f"x{raised(steps)}: the chances after {several(steps, 'step')}"
    gap, whose = distance(rough, analysis.long_run), "the steady state" + " that this start leads to" * chain.splits
    said = (
        f"{several(steps, 'step')} after {words.origin(analysis)}, {words.winner(chain, rough, percent(rough.max()))}."
    )
    if gap < words.SETTLED:
        said += f" The forecast is within half a point of {whose}."
    else:
        said += f" The forecast differs from {whose} in {percent(gap)} of its probability."
    if chain.order > 1:
        said += f" It follows the contexts of order {chain.order}, while Tⁿ is of their pairwise summary."
    elif max(chain.periods) > 1:
        if distance(chain.forecast(start, FOREVER), analysis.long_run) > words.TIED:
            said += " From this start, forecasts cycle around it and never settle."
        else:
            said += " The chain has a cycle, but from this start forecasts settle all the same."
    return Section(
        "Forecast",
        said,
        [[heat], [BarChart([Column("", chain.states, Kind.STATES), *columns], title)]],
        numbers=lambda: [*heat.numbers(), [f"x{raised(steps)}", *chances], ["steady state", *steady]],
    )


def absorption(analysis: Analysis, choices: Choices) -> Section:
    chain, rough = analysis.chain, analysis.absorption
    if rough is None:
        said = "No state is transient: wherever a walk has been, it comes back, so nothing is absorbed."
        return Section("Absorption", said)
    exact = analysis.exact.absorption if choices.fractions and analysis.exact else None
    names, state = chain.named(rough.transient), choices.selected or analysis.start_state
    row = names.index(state) if state in names else len(names) // 2 * (not chain.tokens)
    pairs = zip(chain.closed_classes, rough.probabilities[row], strict=True)
    fates = [f"at {words.listed(chain, closed, 'or')} ({percent(part)})" for closed, part in pairs if part]
    said = (
        f"A transient state is one that a walk leaves for good, sooner or later. From {called(names[row])}, it takes "
        f"{several(rough.steps[row], 'step')} on average, with a variance of {amount(rough.variance[row])}, "
        f"to be absorbed {words.joined(fates, 'or')}.{words.of_pairs(chain)}"
    )
    classes = [words.joined(chain.named(each), "or") for each in chain.closed_classes]
    ends, steps, variance, visits = cells = [*map(readable, exact[1:], rough[1:])] if exact else rough[1:]
    maps = [
        HeatMap("Where it ends", names, classes, ends, note="B = NR"),
        HeatMap("Steps", names, ["mean", "variance"], np.column_stack([steps, variance]), figure, "t = N1"),
        HeatMap("Mean visits", names, names, visits, figure, "The fundamental matrix, N = (I − Q)⁻¹"),
    ]
    maps = [replace(heat, weight=min(len(heat.columns), 7) + 1.2) for heat in maps]
    header = [*(f"ends at {name}" for name in classes), "steps", "variance", *(f"visits to {name}" for name in names)]
    return Section("Absorption", said, [maps], numbers=HeatMap("", names, header, np.column_stack(cells)).numbers)


def passage_times(analysis: Analysis, choices: Choices) -> Section:
    chain, exact = analysis.chain, analysis.exact if choices.fractions else None
    cells = readable(exact and exact.passage_times, chain.passage_times)
    said = "Each cell is the mean number of steps from its row's state until a walk first reaches its column's."
    why = "a time of over 1e308 overflowed the sums" if chain.irreducible else "the walk may never get there"
    said += f" It is ∞ where {why}." * (np.inf in chain.passage_times)
    said += " Reaching a token counts as a step." * chain.tokens + words.of_pairs(chain)
    return Section(
        "Mean first passage times", said, [[HeatMap("", chain.states, chain.states, cells, figure, scrolls=True)]]
    )


def reach(analysis: Analysis, exactly: bool, state: str, before: str | None) -> Section:
    chain, how = analysis.chain, "sooner or later" if before is None else f"before {called(before)}"
    chances = readable(analysis.reach(state, before, exactly), analysis.reach(state, before))
    table = Table([Column("From", chain.states, Kind.STATES), Column("Chance", chances, Kind.BARS, chance)])
    said = f"The chance that a walk from each state reaches {called(state)} {how}. Starting at a state counts as "
    said += f"reaching it.{' END leads back to START.' * (chain.tokens and not chain.stops)}{words.of_pairs(chain)}"
    return Section("Chance of reaching", said, [[table]])


def facts(analysis: Analysis, choices: Choices) -> Section:
    chain, step = analysis.chain, analysis.noun.step
    cards = Facts([Column("", part, Kind.WORDS) for part in zip(*words.facts(analysis), strict=True)])
    columns = [
        Column("", chain.names, Kind.STATES),
        Column("Before END" if chain.stops else "Long run", analysis.shares, Kind.BARS, percent, f"of {step}s"),
        Column("Mean run", chain.mean_runs, Kind.BARS, amount, "in a row"),
        Column("Return time", chain.return_times, Kind.BARS, figure, f"in {step}s"),
    ]
    if not chain.irreducible:
        kinds = np.empty(chain.size, object)
        for number, states in enumerate(chain.classes, 1):
            kinds[[*states]] = f"{number}, {'closed' if states in chain.closed_classes else 'transient'}"
        columns.insert(1, Column("Class", kinds[chain.inner], Kind.WORDS))
    place = chain.names.index(name := words.state_to_explain(analysis, choices.selected))
    run, back = chain.mean_runs[place], chain.return_times[place]
    said = f"Once a walk reaches {called(name)}, it stays for "
    said += "good." if np.isinf(run) else f"{several(run, step)} on average."
    if np.isinf(back):
        said += " It may never come back, so its return time is infinite."
    else:
        alone = ": one over its steady share" * (not chain.splits)
        said += f" It is there again after {several(back, step)} on average{alone}."
    table = Table(columns)
    return Section(
        "Facts", said, [[cards], [table]], words.about_start(analysis), lambda: table.numbers() + cards.numbers()
    )


def eigenvalues(analysis: Analysis, choices: Choices) -> Section:
    chain, values = analysis.chain, analysis.spectrum
    said, period = "The eigenvalue 1 belongs to the steady state.", max(chain.periods)
    if chain.splits:
        said = f"The eigenvalue 1 comes once for each of the {len(chain.closed_classes)} closed classes."
    said += f" A cycle of {period} puts as many eigenvalues on the unit circle, and those never fade." * (period > 1)
    if values is None:
        said += " Rounding scatters some of the others, and they cannot be found exactly, so none are listed."
        return Section("Eigenvalues", said + words.of_pairs(chain))
    if fading := values[sum(chain.periods) :]:
        if not (size := abs(fading[0])):
            said += " All the others are 0, so their part in a forecast is gone after finitely many steps."
        elif float(eigenvalue(float(size))) >= 1:
            said += " The next lies too near the unit circle to tell its modulus from 1."
        else:
            said += f" The largest inside the circle has modulus {eigenvalue(size)}, so in the end the part of a "
            said += "forecast that fades is multiplied by about that, or less, each step."
    shown = values[: choices.rows]
    table = Table([Column("λ", shown, written=eigenvalue), Column("Modulus", [*map(abs, shown)], written=eigenvalue)])
    numbers = [["real", "imaginary", "modulus"], *([value.real, value.imag, abs(value)] for value in values)]
    foot = f"These are the largest {len(shown)} of {len(values)}." * (len(shown) < len(values))
    return Section("Eigenvalues", said + words.of_pairs(chain), [[table]], foot, numbers.copy)


def memory(analysis: Analysis, choices: Choices, following: str | None = None) -> Section:
    """A row for each context, with the next state that strays most from what one step of memory predicts."""
    tables, runs = analysis.memory.tables, []
    for current, table in tables.items():
        if (choices.selected in tables and current != choices.selected) or following not in (None, *table.following):
            continue
        alone = table.given_current
        deviation = (table.counts - table.expected) ** 2 / (table.expected + 1)  # in about squared standard errors
        for row, counts in enumerate(table.counts):
            telling = 1 if len(alone) == 2 else deviation[row].argmax()  # of two followers, either tells as much
            at = telling if following is None else table.following.index(following)
            run = table.previous[row], current, table.following[at]
            runs.append((deviation[row, at], *run, counts[at], counts.sum(), alone[at]))
    title, said = "Memory test", words.about_memory(analysis)
    if not runs:
        return Section(title, f"{said} The samples hold no such run of three.")
    ranked = len(runs) > UNRANKED_RUNS
    shown = sorted(runs, reverse=True)[: choices.rows] if ranked else runs
    _, *states, seen, totals, alone = map(np.array, zip(*shown, strict=True))
    columns = [
        *map(partial(Column, kind=Kind.STATES), ("Previous", "Current", "Next"), states),
        Column("Count", [*map("{:,} of {:,}".format, seen, totals)]),
        Column("P(next | current)", alone, Kind.BARS, chance),
        Column("P(next | both)", seen / totals, Kind.BARS, chance),
        Column("95% interval", wilson(seen / totals, totals), written=interval),
    ]
    foot = "Count is how often the next state followed, of all the times that the previous and the current came."
    foot += f" Of {len(runs):,} such pairs, those that stray most come first." * ranked
    return Section(title, said, [[Table(columns)]], foot, partial(memory_numbers, analysis))


def orders(analysis: Analysis, choices: Choices) -> Section:
    choice, noun = analysis.orders, analysis.noun
    if not choice.scores:
        return Section("Order", f"The samples have no two {noun.step}s in a row, so no order can be compared.")
    order, bits, contexts, forced = zip(*choice.scores, strict=True)
    marks = [" (chosen)" * (each == choice.best) + " (in use)" * (each == analysis.chain.order) for each in order]
    columns = [
        Column("Order", order, Kind.WORDS, lambda each: f"{each}{marks[each - 1]}"),
        Column("Contexts", contexts, written=amount, note="to fill"),
        Column(f"{noun.step.capitalize()}s", forced, written=percent, note="with no choice"),
        Column("Surprise", bits, Kind.BARS, "{:.3f}".format, "in held-out bits"),
    ]
    foot = (
        f"At order k, the next {noun.state} depends on the last k, and each such context has a row of its own. "
        "When most rows have only one follower, the chain has stopped inventing, and copies."
    )
    said = (
        f"Each {noun.step} of all the samples is held out and predicted from the rest; less surprise is better. Auto "
        f"takes order {choice.best}, at {bits[choice.best - 1]:.3f} bits: the lowest that no other order clearly beats."
    )
    return Section("Order", said, [[Table(columns)]], foot)


def memory_numbers(analysis: Analysis) -> Numbers:
    """`count` is how often `previous`, then `current`, was followed by anything, and `times` how often by `next`."""
    tables = analysis.memory.tables
    unseen = sum(table.counts.size for table in tables.values()) <= UNSEEN_ROWS
    rows: Numbers = [["previous", "current", "next", "times", "count", "p_given_current", "p_given_both"]]
    for current, table in tables.items():
        counts, totals, alone = table.counts.tolist(), table.counts.sum(1).tolist(), table.given_current.tolist()
        for row, at in np.argwhere(table.counts + unseen).tolist():
            times, total = counts[row][at], totals[row]
            rows.append([table.previous[row], current, table.following[at], times, total, alone[at], times / total])
    return rows

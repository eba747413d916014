"""A chain's numbers as tables, for the terminal and for CSV, and as JSON. A table's first row is its header."""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np

from painter.api.analysis.core import Analysis
from painter.api.analysis.numbers import readable
from painter.api.analysis.words import class_names, notices
from painter.base.arrays import Array
from painter.export.matrix_csv import CORNER
from painter.markov.analysis.forecast import forecast
from painter.markov.analysis.passage import Absorption
from painter.markov.chain import Chain

Table = list[list[Any]]
UNSEEN_ROWS = 100_000  # a memory table longer than this leaves out what never happened


def plain(values: Array) -> list[Any]:
    """Nested lists, of ints if all the values are whole."""
    return (values.astype(np.int64) if (values == values.round()).all() else values).tolist()


def table_of(**named: Any) -> Table:
    """From columns by name, without those that are None."""
    kept = {name: np.asarray(values, object).tolist() for name, values in named.items() if values is not None}
    return [list(kept), *map(list, zip(*kept.values(), strict=True))]


def square(chain: Chain, cells: list[list[Any]]) -> Table:
    return [[CORNER, *chain.states], *([state, *row] for state, row in zip(chain.states, cells, strict=True))]


def readable_shares(analysis: Analysis) -> Array:
    """The long-run shares without the tokens: in fractions, if they are short."""
    exact, inner = analysis.exact.long_run(analysis.opening) if analysis.exact else None, analysis.chain.inner
    return readable(None if exact is None else exact[inner] / exact[inner].sum(), analysis.shares)


def matrix_table(analysis: Analysis) -> Table:
    """The transition matrix, in fractions if they are short."""
    return square(analysis.chain, readable(analysis.fractions, analysis.chain.matrix).tolist())


def absorption_table(analysis: Analysis, fractions: bool = True) -> Table:
    """For each transient state: the chance of each closed class, the steps until then, and its row of N."""
    chain, rough, exact = analysis.chain, analysis.absorption, analysis.exact if fractions else None
    if rough is None:
        return []
    cells = readable(_side_by_side(exact.absorption) if exact and exact.absorption else None, _side_by_side(rough))
    names = [chain.states[place] for place in rough.transient]
    header = ["from", *(f"ends at {name}" for name in class_names(chain)), "steps", *(f"visits to {n}" for n in names)]
    return [header, *([name, *row] for name, row in zip(names, cells.tolist(), strict=True))]


def _side_by_side(absorbed: Absorption) -> Array:
    return np.column_stack([absorbed.probabilities, absorbed.steps, absorbed.fundamental])


def passage_table(analysis: Analysis, fractions: bool = True) -> Table:
    exact = analysis.exact.passage_times if fractions and analysis.exact else None
    return square(analysis.chain, readable(exact, analysis.passage_times).tolist())


def eigenvalues_of(analysis: Analysis) -> list[Fraction | complex]:
    """Exact, where they are."""
    return analysis.exact.eigenvalues if analysis.exact else analysis.eigenvalues.tolist()


def share_table(analysis: Analysis) -> Table:
    chain = analysis.chain
    each = {}
    if len(chain.closed_classes) > 1:
        each = {f"class_{number}": row[chain.inner] for number, row in enumerate(chain.steady_states, 1)}
    return table_of(
        state=chain.names,
        steady_state=analysis.shares,
        **each,
        observed=chain.observed,
        observed_area=analysis.observed_area,
        painted=analysis.painted,
        painted_area=analysis.painted_area,
    )


def memory_table(analysis: Analysis) -> Table:
    """`count` is of the context: how often `previous`, then `current`, was followed by anything."""
    tables = analysis.memory.tables
    unseen = sum(table.counts.size for table in tables.values()) <= UNSEEN_ROWS
    rows: Table = [["previous", "current", "next", "count", "p_given_current", "p_given_both"]]
    for current, table in tables.items():
        totals, alone, both = table.counts.sum(1).tolist(), table.given_current.tolist(), table.given_both.tolist()
        rows += [
            [table.previous[row], current, table.following[column], totals[row], alone[column], both[row][column]]
            for row, column in np.argwhere(table.counts + unseen).tolist()
        ]
    return rows


def order_table(analysis: Analysis) -> Table:
    choice = analysis.orders
    rows = [[s.order, s.bits, s.contexts, s.forced, s.order == choice.best] for s in choice.scores]
    return [["order", "held_out_bits", "contexts", "forced", "chosen"], *rows]


def context_table(chain: Chain) -> Table:
    rows = [
        [", ".join(row["context"]), follower, row["counts"][follower], chance]
        for row in context_rows(chain)
        for follower, chance in row["next"].items()
    ]
    return [["context", "next", "count", "probability"], *rows]


def context_rows(chain: Chain) -> list[dict[str, Any]]:
    rows = chain.rows
    followers = [chain.states[place] for place in rows.follower.tolist()]
    counts, chances, starts = plain(rows.count), rows.probability.tolist(), rows.starts.tolist()
    return [
        {
            "context": list(chain.context(row)),
            "counts": dict(zip(followers[entries], counts[entries], strict=True)),
            "next": dict(zip(followers[entries], chances[entries], strict=True)),
        }
        for row, entries in enumerate(map(slice, starts, starts[1:]))
    ]


def report(
    analysis: Analysis, *, steps: int | None = None, memory: bool = False, compare_orders: bool = False
) -> dict[str, Any]:
    """All that `painter show --json` prints. What is infinite is None. With `steps`, it forecasts from the start."""
    chain, exact = analysis.chain, analysis.exact

    def named(values: Array | None) -> dict[str, float | None] | None:
        return None if values is None else dict(zip(chain.names, map(_finite, values.tolist()), strict=True))

    data = {
        "name": analysis.artist.name,
        "states": list(chain.states),
        "colors": {name: analysis.colors[name] for name in chain.names},
        "counts": plain(chain.counts) if chain.visits.any() else None,
        "matrix": chain.matrix.tolist(),
        "intervals": np.stack(analysis.intervals, -1).round(6).tolist() if chain.fitted else None,
        "assumed": [chain.states[place] for place in chain.assumed],
        "irreducible": chain.irreducible,
        "regular": chain.regular,
        "first_positive_power": chain.first_positive_power,
        "closed_classes": list(map(list, chain.closed_classes)),
        "periods": list(chain.periods),
        "steady_states": chain.steady_states.tolist(),
        "exact_steady_states": _texts(analysis.exact_steady_states),
        "start": analysis.opening.tolist(),
        "long_run": analysis.long_run.tolist(),
        "absorption": _absorption(chain, analysis.absorption, _numbers),
        "exact_absorption": exact and _absorption(chain, exact.absorption, _texts),
        "passage_times": _numbers(analysis.passage_times),
        "exact_passage_times": exact and _texts(exact.passage_times),
        "eigenvalues": [[value.real, value.imag] for value in analysis.eigenvalues.tolist()],
        "exact_eigenvalues": exact and _texts(np.array(exact.eigenvalues, object)),
        "reversible": analysis.reversible,
        "color_steady_state": named(chain.shares),
        "observed": named(chain.observed),
        "observed_area": named(analysis.observed_area),
        "expected_length": _finite(chain.expected_length),
        "trapped": [chain.states[place] for place in chain.trapped],
        "mean_run": named(analysis.mean_runs),
        "return_time": named(analysis.return_times),
        "entropy_rate": analysis.entropy_rate,
        "mixing_time": analysis.mixing_time,
        "order": chain.order,
        "inferred": analysis.artist.inferred,
        "samples": len(analysis.samples),
        "skipped": [vars(skipped) for skipped in analysis.artist.skipped],
        "notices": notices(analysis),
    }
    if chain.order > 1:
        data |= {"contexts": context_rows(chain), "copying": analysis.copying.mostly, **vars(analysis.copying)}
    if steps is not None:
        data["forecast"] = forecast(chain, analysis.opening, steps).tolist()
        data["exact_forecast"] = exact and _texts(exact.forecast(analysis.opening, steps))
        data["power"] = analysis.power(steps).tolist()
        data["exact_power"] = exact and _texts(exact.power(steps))
    if compare_orders:
        data["orders"] = _records(order_table(analysis))
    if memory:
        keys = "statistic", "freedom", "expected", "p_value", "method", "shuffles", "remembers"
        data["memory"] = _records(memory_table(analysis))
        data["memory_test"] = {key: getattr(analysis.memory, key) for key in keys}
    return data


def _absorption(
    chain: Chain, absorbed: Absorption | None, written: Callable[[Array], list[Any] | None]
) -> dict[str, Any] | None:
    if absorbed is None:
        return None
    figures = {key: written(getattr(absorbed, key)) for key in ("fundamental", "steps", "probabilities")}
    return {"transient": [chain.states[place] for place in absorbed.transient], **figures}


def _numbers(values: Array) -> list[Any]:
    return np.where(np.isfinite(values), values, np.array(None)).tolist()


def _texts(values: Array | None) -> list[Any] | None:
    """Each Fraction as text, and None for what is not one."""
    written = np.vectorize(lambda value: str(value) if isinstance(value, Fraction) else None, [object])
    return None if values is None else written(values).tolist()


def _records(table: Table) -> list[dict[str, Any]]:
    return [dict(zip(table[0], row, strict=True)) for row in table[1:]]


def _finite(value: float | None) -> float | None:
    return None if value is None or math.isinf(value) else value

"""A chain's numbers as tables, for the terminal and for CSV, and as JSON. A table's first row is its header."""

import math
from typing import Any

import numpy as np

from painter.api.analysis.core import Analysis
from painter.api.analysis.words import notices
from painter.base.arrays import Array
from painter.export.matrix_csv import CORNER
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


def share_table(analysis: Analysis) -> Table:
    chain = analysis.chain
    each = {}
    if len(chain.closed_classes) > 1:
        each = {f"class_{number}": row[chain.inner] for number, row in enumerate(chain.steady_states, 1)}
    return table_of(
        state=chain.names,
        steady_state=chain.shares,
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
    analysis: Analysis, *, forecast: dict[str, float] | None = None, memory: bool = False, compare_orders: bool = False
) -> dict[str, Any]:
    """All that `painter show --json` prints. What is infinite is None."""
    chain = analysis.chain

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
        "exact_steady_states": None if (exact := analysis.exact_steady_states) is None else exact.astype(str).tolist(),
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
    if forecast is not None:
        data["forecast"] = list(forecast.values())
    if compare_orders:
        data["orders"] = _records(order_table(analysis))
    if memory:
        keys = "statistic", "freedom", "expected", "p_value", "shuffles", "remembers"
        data["memory"] = _records(memory_table(analysis))
        data["memory_test"] = {key: getattr(analysis.memory, key) for key in keys}
    return data


def _records(table: Table) -> list[dict[str, Any]]:
    return [dict(zip(table[0], row, strict=True)) for row in table[1:]]


def _finite(value: float | None) -> float | None:
    return None if value is None or math.isinf(value) else value

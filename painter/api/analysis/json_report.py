"""All that `painter show --json` prints. What is infinite or does not apply is None."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np

from painter.api.analysis.core import Analysis
from painter.api.analysis.sections import memory_numbers, plain
from painter.api.analysis.words import notices
from painter.base.arrays import Array
from painter.markov.analysis.forecast import forecast
from painter.markov.analysis.solving import Absorption
from painter.markov.chain import Chain


def json_report(analysis: Analysis, steps: int | None, memory: bool, orders: bool) -> dict[str, Any]:
    """With `steps`, it forecasts from the analysis's start."""
    chain, exact, spectrum = analysis.chain, analysis.exact, analysis.spectrum

    def named(values: Array | None) -> dict[str, float | None] | None:
        return None if values is None else dict(zip(chain.names, _numbers(values), strict=True))

    def names(places: tuple[int, ...]) -> list[str]:
        return [chain.states[place] for place in places]

    def absorption(absorbed: Absorption | None, written: Callable[[Array], Any]) -> dict[str, Any] | None:
        if absorbed is None:
            return None
        return {key: (names if key == "transient" else written)(value) for key, value in vars(absorbed).items()}

    data = {
        "name": analysis.artist.name,
        "states": chain.states,
        "colors": {name: analysis.colors[name] for name in chain.names},
        "counts": plain(chain.counts).tolist() if chain.visits.any() else None,
        "matrix": chain.matrix.tolist(),
        "intervals": np.stack(analysis.intervals, -1).round(6).tolist() if chain.fitted else None,
        "assumed": names(chain.assumed),
        "irreducible": chain.irreducible,
        "regular": chain.regular,
        "first_positive_power": chain.first_positive_power,
        "classes": list(map(names, chain.classes)),
        "closed_classes": chain.closed_classes,
        "periods": chain.periods,
        "steady_states": chain.steady_states.tolist(),
        "exact_steady_states": exact and _texts(exact.steady_states),
        "start": analysis.opening.tolist(),
        "long_run": analysis.long_run.tolist(),
        "absorption": absorption(analysis.absorption, _numbers),
        "exact_absorption": exact and absorption(exact.absorption, _texts),
        "passage_times": _numbers(analysis.passage_times),
        "exact_passage_times": exact and _texts(exact.passage_times),
        "eigenvalues": spectrum and [[float(value.real), float(value.imag)] for value in spectrum],
        "exact_eigenvalues": _texts(np.array(spectrum)) if Fraction in map(type, spectrum or ()) else None,
        "reversible": analysis.reversible,
        "color_steady_state": named(chain.shares),
        "observed": named(chain.observed),
        "observed_area": named(analysis.observed_area),
        "expected_length": None if chain.trapped else chain.expected_length,
        "trapped": names(chain.trapped),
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
        data |= {"contexts": _contexts(chain), "copying": analysis.copying.mostly, **vars(analysis.copying)}
    if steps is not None:
        data["forecast"] = forecast(chain, analysis.opening, steps).tolist()
        data["exact_forecast"] = exact and _texts(exact.forecast(analysis.opening, steps))
        data["power"] = analysis.power(steps).tolist()
        data["exact_power"] = exact and _texts(exact.power(steps))
    if orders:
        header = "order", "held_out_bits", "contexts", "forced", "chosen"
        data["orders"] = _records(header, *((*s, s.order == analysis.orders.best) for s in analysis.orders.scores))
    if memory:
        keys = "statistic", "freedom", "expected", "p_value", "method", "shuffles", "remembers"
        data["memory"] = _records(*memory_numbers(analysis))
        data["memory_test"] = {key: getattr(analysis.memory, key) for key in keys}
    return data


def _contexts(chain: Chain) -> list[dict[str, Any]]:
    rows = chain.rows
    followers = [chain.states[place] for place in rows.follower.tolist()]
    parts = {"counts": plain(rows.count).tolist(), "next": rows.probability.tolist()}
    return [
        {"context": chain.context(row)}
        | {key: dict(zip(followers[entries], values[entries], strict=True)) for key, values in parts.items()}
        for row, entries in enumerate(map(rows.entries, range(len(rows))))
    ]


def _numbers(values: Array) -> list[Any]:
    return np.where(np.isfinite(values), values, np.array(None)).tolist()


def _texts(values: Array | None) -> list[Any] | None:
    """Each Fraction as text, and None for what is not one."""
    written = np.vectorize(lambda value: str(value) if isinstance(value, Fraction) else None, [object])
    return None if values is None else written(values).tolist()


def _records(header: Any, *rows: Any) -> list[dict[str, Any]]:
    return [dict(zip(header, row, strict=True)) for row in rows]

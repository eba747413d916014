"""All that `painter show --json` prints. What is infinite or does not apply is None."""

from fractions import Fraction
from typing import Any

import numpy as np

from painter.api.analysis.core import Analysis
from painter.api.analysis.report import as_json
from painter.api.analysis.sections import memory_numbers, plain
from painter.api.analysis.words import notices
from painter.markov.analysis.forecast import forecast
from painter.markov.chain import Chain


def json_report(analysis: Analysis, steps: int | None, memory: bool, orders: bool) -> dict[str, Any]:
    """With `steps`, it forecasts from the analysis's start."""
    chain, exact, spectrum = analysis.chain, analysis.exact, analysis.spectrum
    by_name = {
        "color_steady_state": chain.shares,
        "observed": chain.observed,
        "observed_area": analysis.observed_area,
        "mean_run": analysis.mean_runs,
        "return_time": analysis.return_times,
    }
    data = {
        **_fields(analysis.artist, "name", "inferred"),
        **_fields(chain, "states", "matrix", "order", "irreducible", "regular", "first_positive_power"),
        **_fields(chain, "closed_classes", "periods", "expected_length"),
        **_fields(analysis, "long_run", "reversible", "entropy_rate", "mixing_time"),
        **{key: None if row is None else dict(zip(chain.names, row, strict=True)) for key, row in by_name.items()},
        "colors": {name: analysis.colors[name] for name in chain.names},
        "counts": plain(chain.counts) if chain.visits.any() else None,
        "intervals": np.stack(analysis.intervals, -1).round(6) if chain.fitted else None,
        "assumed": chain.named(chain.assumed),
        "trapped": chain.named(chain.trapped),
        "classes": list(map(chain.named, chain.classes)),
        "start": analysis.opening,
        "eigenvalues": spectrum and np.array([[value.real, value.imag] for value in spectrum], float),
        "exact_eigenvalues": None,
        "samples": len(analysis.samples),
        "skipped": list(map(vars, analysis.artist.skipped)),
        "notices": notices(analysis),
    }
    for prefix, solved in ("", chain), ("exact_", exact):
        absorbed = solved and solved.absorption
        data[f"{prefix}steady_states"] = solved and solved.steady_states
        data[f"{prefix}passage_times"] = solved and solved.passage_times
        data[f"{prefix}absorption"] = absorbed and vars(absorbed) | {"transient": chain.named(absorbed.transient)}
    if spectrum and Fraction in map(type, spectrum):
        data["exact_eigenvalues"] = [value if isinstance(value, Fraction) else None for value in spectrum]
    if chain.order > 1:
        data |= {"contexts": _contexts(chain), "copying": analysis.copying.mostly, **analysis.copying._asdict()}
    if steps is not None:
        data["forecast"] = forecast(chain, analysis.opening, steps)
        data["exact_forecast"] = exact and exact.forecast(analysis.opening, steps)
        data["power"], data["exact_power"] = analysis.power(steps), exact and exact.power(steps)
    if orders:
        header = "order", "held_out_bits", "contexts", "forced", "chosen"
        data["orders"] = _records(header, *((*s, s.order == analysis.orders.best) for s in analysis.orders.scores))
    if memory:
        keys = "statistic", "freedom", "expected", "p_value", "method", "shuffles", "remembers"
        data |= {"memory": _records(*memory_numbers(analysis)), "memory_test": _fields(analysis.memory, *keys)}
    return as_json(data)


def _contexts(chain: Chain) -> list[dict[str, Any]]:
    rows = chain.rows
    followers, parts = chain.named(rows.follower), {"counts": plain(rows.count), "next": rows.probability}
    return [
        {"context": chain.context(row)}
        | {key: dict(zip(followers[entries], values[entries].tolist(), strict=True)) for key, values in parts.items()}
        for row, entries in enumerate(map(rows.entries, range(len(rows))))
    ]


def _fields(owner: object, *names: str) -> dict[str, Any]:
    return {name: getattr(owner, name) for name in names}


def _records(header: Any, *rows: Any) -> list[dict[str, Any]]:
    return [dict(zip(header, row, strict=True)) for row in rows]

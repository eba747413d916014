"""All that `painter show --json` prints. What is infinite or does not apply is None."""

from fractions import Fraction
from typing import Any

import numpy as np

from painter.api.analysis.core import Analysis
from painter.api.analysis.report import as_json, fields, records
from painter.api.analysis.sections import memory_numbers, plain
from painter.api.analysis.words import notices
from painter.markov.chain import Chain


def json_report(analysis: Analysis, steps: int | None, memory: bool, orders: bool) -> dict[str, Any]:
    """With `steps`, it forecasts from the analysis's start."""
    chain, exact, spectrum = analysis.chain, analysis.exact, analysis.spectrum
    roots = [value if isinstance(value, Fraction) else None for value in spectrum or ()]
    by_name = {
        "color_steady_state": chain.shares,
        "observed": chain.observed,
        "observed_area": analysis.observed_area,
        "mean_run": chain.mean_runs,
        "return_time": chain.return_times,
    }
    data = {
        **fields(analysis.artist, "name", "inferred"),
        **fields(chain, "states", "matrix", "order", "irreducible", "regular", "first_positive_power"),
        **fields(chain, "closed_classes", "periods", "expected_length", "mixing_time"),
        **fields(analysis, "long_run", "reversible", "entropy_rate"),
        **{key: None if row is None else dict(zip(chain.names, row, strict=True)) for key, row in by_name.items()},
        "colors": {name: analysis.colors[name] for name in chain.names},
        "counts": plain(chain.counts) if chain.visits.any() else None,
        "intervals": chain.intervals.round(6) if chain.fitted else None,
        "assumed": chain.named(chain.assumed),
        "trapped": chain.named(chain.trapped),
        "classes": list(map(chain.named, chain.classes)),
        "start": analysis.opening,
        "eigenvalues": spectrum and np.array([[value.real, value.imag] for value in spectrum], float),
        "exact_eigenvalues": roots if set(roots) - {None} else None,
        "samples": len(analysis.samples),
        "skipped": list(map(vars, analysis.artist.skipped)),
        "notices": notices(analysis),
    }
    for prefix, solved in ("", chain), ("exact_", exact):
        absorbed = solved and solved.absorption
        data[f"{prefix}steady_states"] = solved and solved.steady_states
        data[f"{prefix}passage_times"] = solved and solved.passage_times
        data[f"{prefix}absorption"] = absorbed and absorbed._asdict() | {"transient": chain.named(absorbed.transient)}
        if steps is not None:
            data[f"{prefix}forecast"] = solved and solved.forecast(analysis.opening, steps)
            data[f"{prefix}power"] = solved and solved.power(steps)
    if chain.order > 1:
        data |= {"contexts": _contexts(chain), "copying": analysis.copying.mostly, **analysis.copying._asdict()}
    if orders:
        header = "order", "held_out_bits", "contexts", "forced", "chosen"
        data["orders"] = records(header, *((*s, s.order == analysis.orders.best) for s in analysis.orders.scores))
    if memory:
        keys = "statistic", "freedom", "expected", "p_value", "method", "shuffles", "remembers"
        data |= {"memory": records(*memory_numbers(analysis)), "memory_test": fields(analysis.memory, *keys)}
    return as_json(data)


def _contexts(chain: Chain) -> list[dict[str, Any]]:
    rows = chain.rows
    followers, parts = chain.named(rows.follower), {"counts": plain(rows.count), "next": rows.probability}
    return [
        {"context": chain.context(row)}
        | {key: dict(zip(followers[entries], values[entries].tolist(), strict=True)) for key, values in parts.items()}
        for row, entries in enumerate(map(rows.entries, range(len(rows))))
    ]

"""Takes samples that a program holds as lists of states."""

import re
from collections.abc import Iterable, Iterator
from os import PathLike
from typing import Any

import numpy as np

from painter.api.artists.matrices import palette_for
from painter.base import limits
from painter.base.errors import PainterError, require
from painter.markov.chain import END, START
from painter.model.sample import GAP
from painter.readers.kinds import PICTURE_SUFFIXES, SEQUENCE_SUFFIXES
from painter.readers.source import Picture, Record
from painter.readers.text.states import natural


def unpacked(sources: Iterable[Any]) -> Iterator[Any]:
    """Each list among the sources becomes what it holds: its files, or one record of its sequences."""
    for source in sources:
        if not _is_list(source):
            yield source
        elif any(map(_is_source, (items := list(source))[: limits.SAMPLES])):
            yield from items
        else:
            yield _record(items if items and all(map(_is_list, items)) else [items])


def _is_list(item: Any) -> bool:
    return isinstance(item, Iterable) and not isinstance(item, str | bytes)


def _is_source(item: Any) -> bool:
    if isinstance(item, str):
        return item.lower().endswith((*PICTURE_SUFFIXES, *SEQUENCE_SUFFIXES))
    return isinstance(item, Picture | Record | PathLike)


def _record(lists: list[Iterable[Any]]) -> Record:
    """States are known by their text, exactly. None and NaN are gaps, which no step crosses."""
    codes: dict[Any, int] = {}
    try:
        coded = [np.array([codes.setdefault(state, len(codes)) for state in each], int) for each in map(_bare, lists)]
    except TypeError:
        raise PainterError("a sequence is a list of states, each a name or a number") from None
    texts = [_text(state) for state in codes]
    names = sorted(set(filter(None, texts)), key=_by_value)
    require(names, "the sequences hold no states")
    require(len(names) <= limits.COLORS, f"the sequences name {len(names):,} states, past the limit of {limits.COLORS}")
    places = np.array([names.index(text) if text else GAP for text in texts], np.int16)
    sequences = tuple(states for states in (places[each] for each in coded) if (states != GAP).any())
    return Record(palette_for(names), tuple(f"sequence {n + 1}" for n in range(len(sequences))), sequences)


def _bare(sequence: Iterable[Any]) -> list[Any]:
    """Without START and END, if it is written with them."""
    states = sequence.tolist() if isinstance(sequence, np.ndarray) else list(sequence)
    return states[1:-1] if len(states) > 2 and (str(states[0]), str(states[-1])) == (START, END) else states


def _text(state: Any) -> str:
    if isinstance(state, float | np.floating):
        return "" if np.isnan(state) else str(state).removesuffix(".0")
    return "" if state is None or str(state) == "<NA>" else str(state)


def _by_value(name: str) -> tuple[object, ...]:
    """Numbers by value, then words, with 2 before 10."""
    return float(name) if re.fullmatch(r"-?\d+(\.\d+)?", name) else np.inf, natural(name), name

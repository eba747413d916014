"""Decides what the words of a record are: colors, or named states with swatches."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from painter.base import limits
from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.color.clusters import leading_colors
from painter.color.families import by_family
from painter.color.names import Rgb, function_hex, name_colors, nearest_name, parse_color, spelled
from painter.color.oklab import nearest, to_hex, to_lab
from painter.color.swatches import with_swatches
from painter.markov.chain import END, START
from painter.model.palette import Palette
from painter.model.sample import GAP
from painter.readers.reading import DEFAULT_COLORS
from painter.readers.text.lines import folded, shown, tidy

MISSING = frozenset(("", "na", "n/a", "#n/a", "nan", "null", "-", "–", "—", "?"))
_QUOTES = ('""', "''", "“”", "‘’")
_DEFINITION = re.compile(r"(.*[^ ]) ?= ?(#\w+)")
_NEARLY_HEX = re.compile(r"(#|0x)?[0-9a-f]{6}([0-9a-f]{2})?", re.IGNORECASE)
_BAD_HEX = "is not a color; a hex code is # and 3 or 6 digits, as in #ffaa00"
_LONGEST_NAME = 80


@dataclass(frozen=True)
class Word:
    key: str  # the same for every spelling of one state; empty for a gap
    text: str
    color: Rgb | None = None
    defines: bool = False  # it is name=#hex


@dataclass(frozen=True, eq=False)
class States:
    palette: Palette
    places: Array  # for each word, its place in the palette, or GAP


def natural(name: str) -> list[object]:
    """A sort key that ignores case and puts 2 before 10."""
    return [int(part) if odd % 2 else part for odd, part in enumerate(re.split(r"(\d{1,18})", name.casefold()))]


def unlike_a_token(name: str) -> str:
    return f"{name} (state)" if name in (START, END) else name


def words_of(cells: Sequence[str]) -> list[Word]:
    """What each cell says. A name that is given a color anywhere has it everywhere."""
    words = [_word(cell) for cell in cells]
    defined = {word.key: word.color for word in reversed(words) if word.defines}
    return [Word(w.key, w.text, defined[w.key]) if w.key in defined and not w.defines else w for w in words]


def _word(cell: str) -> Word:
    text = tidy(cell)
    if text[:1] + text[-1:] in _QUOTES:
        text = text[1:-1].strip()
    if text.casefold() in MISSING:
        return Word("", "")
    if text.endswith(")"):
        text = function_hex(text) or text
    if "=" in text and (definition := _DEFINITION.fullmatch(text)) and (color := parse_color(definition[2])):
        return Word(key_of(definition[1]), definition[1], color, defines=True)
    if color := parse_color(folded(text)):
        text = folded(text) if parse_color(text) is None else text
    return Word(key_of(text), to_hex(color), color) if color and text[0] == "#" else Word(key_of(text), text, color)


def key_of(name: str) -> str:
    color = parse_color(name)
    return folded(name) if color is None else to_hex(color) if name[0] == "#" else spelled(name)


def mostly_colors(words: Sequence[Word], uses: Array) -> bool:
    return bool(uses @ np.array([1 if word.color else -1 if word.key else 0 for word in words], int) > 0)


def states_of(words: Sequence[Word], uses: Array, line_of: Callable[[int], int], most: int | None = None) -> States:
    """The states of the words that are used, in alphabetical order. `line_of` finds a word's first line."""
    colored = mostly_colors(words, uses)
    first: dict[str, Word] = {}
    for code, word in enumerate(words):
        if word.key and uses[code]:
            known = first.setdefault(word.key, word)
            if fault := _fault(word, known, colored):
                raise PainterError(f"line {line_of(code)}: {shown(word.text)} {fault}")
    if not first:
        raise PainterError("it holds no colors or states")
    chosen = sorted(first.values(), key=lambda word: word.text.lower() if colored else natural(word.text))
    place = {word.key: index for index, word in enumerate(chosen)}
    places = np.array([place.get(word.key, GAP) for word in words])
    if colored:
        rgb = np.array([word.color for word in chosen], np.uint8)
        if len(chosen) > (most or limits.COLORS):
            weights = np.bincount(places[places != GAP], uses[places != GAP])
            palette, merged = fewer_colors(rgb, weights, most or DEFAULT_COLORS)
            return States(palette, np.append(merged, GAP)[places].astype(np.int16))
        return States(Palette(tuple(word.text.lower() for word in chosen), rgb), places.astype(np.int16))
    if all(_NEARLY_HEX.fullmatch(word.text) for word in chosen) and not all(word.text.isdecimal() for word in chosen):
        raise PainterError(f"{shown(chosen[0].text)} {_BAD_HEX}")
    if len(chosen) > limits.COLORS:
        raise PainterError(f"it names {len(chosen):,} different states, past the limit of {limits.COLORS}")
    names = tuple(unlike_a_token(word.text) for word in chosen)
    given = {word.key: word.color for word in words if word.defines}
    palette = Palette(names, with_swatches(names, [given.get(word.key) for word in chosen]))
    return States(palette, places.astype(np.int16))


def _fault(word: Word, known: Word, colored: bool) -> str | None:
    if colored and word.color is None:
        if word.text.startswith("#"):
            return _BAD_HEX
        guess = f" did you mean {near!r}?" if (near := nearest_name(word.text)) else ""
        return f"is not a color;{guess} (name=#hex adds a color of your own)"
    if word.color and known.color and word.color != known.color:
        return f"is given two colors, {to_hex(known.color)} and {to_hex(word.color)}"
    if len(word.text) > _LONGEST_NAME:
        return f"is too long to name a state; the limit is {_LONGEST_NAME} characters"
    return None


def fewer_colors(rgb: Array, weights: Array, most: int) -> tuple[Palette, Array]:
    """A palette of at most `most` colors, and the place in it of each color given."""
    kept = leading_colors(rgb, weights, most)
    kept = kept[by_family(kept)]
    used, places = np.unique(nearest(to_lab(rgb), to_lab(kept)), return_inverse=True)
    return Palette(name_colors(kept[used]), kept[used]), places

"""Decides what the words of a record are: colors, named states or gaps."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

import numpy as np

from painter.base import limits
from painter.base.arrays import Array
from painter.base.errors import PainterError, require
from painter.color.clusters import by_family, leading_colors
from painter.color.names import Rgb, function_hex, name_colors, nearest_name, parse_color, spelled, with_swatches
from painter.color.oklab import nearest, to_hex, to_lab
from painter.markov.chain import END, START
from painter.model.artist import GAP
from painter.model.palette import Palette
from painter.readers.reading import DEFAULT_COLORS, Reading
from painter.readers.text.cells import MISSING, CellError, ChoiceNeeded, folded, is_number, numbers_of, shown, tidy

_NUMBER = re.compile(r"[-+]?\d{1,40}(\.\d{0,40}|,\d\d?)?(e[-+]?\d\d?)?")
_NEARLY_HEX = re.compile(r"(?i)(0x)?[0-9a-f]{6}|(#|0x)?[0-9a-f]{8}")
_BAD_HEX = "is not a color; a hex code is # and 3 or 6 digits, as in #ffaa00"
_OWN_COLOR = "(name=#hex adds a color of your own)"
# Too short for a word, one letter repeated, a Roman numeral, or with a capital inside.
_CODE = re.compile(r"(?i:(?!(up|no|on|ok|go|in)$)..?|(.)\2+|i?[vx]i*)|.*[a-z][A-Z].*")
_NO_NAME = re.compile(r'^"[^"]*$|\w\([^)]*$|^\(\w[^)\]]*$|^\d+[.)]$|\w:$|[\0-\x1f]')
_LONGEST_NAME = 80
_MEASURED = 12  # more different fractions than this are measurements, not states
_MOST_SPELLINGS, _MOST_HEX_CODES = 20_000, 500_000  # hex codes are merged into a palette


@dataclass(eq=False)
class Word:
    """One spelling of a step."""

    text: str
    key: str  # the same for every spelling of one state; empty for a gap
    color: Rgb | None = None
    defined: bool = False  # its color comes from name=#hex

    def __str__(self) -> str:
        return self.text


def word_of(text: str, exact: bool | None = None) -> Word:
    name, _, code = map(str.strip, text.rpartition("="))
    if name and code.startswith("#") and (color := parse_color(code)):
        return Word(name, name if exact else key_of(name), color, defined=True)
    text = (text.endswith(")") and function_hex(text)) or text
    color = parse_color(folded(text))
    if exact:
        return Word(text, text, color)
    if color and (text[0] == "#" or not parse_color(text)):
        text = to_hex(color) if text[0] == "#" else folded(text)
    return Word(re.sub(r"^([-+]?\d+)[.,]00?$", r"\1", text), "" if text.casefold() in MISSING else key_of(text), color)


def words_in(lists: Mapping[str, Iterable[str]], exact: bool | None) -> dict[str, list[Word]]:
    """What the cells of each list say. A name that is given a color anywhere has it everywhere."""
    lexicon: dict[str, Word] = {}

    @cache
    def read(cell: str) -> Word:
        if len(lexicon) > (_MOST_HEX_CODES if "#" in cell else _MOST_SPELLINGS):
            advice = f"the limit is {limits.COLORS} states, and --bins turns a column of numbers into a few"
            raise ChoiceNeeded(f"it has thousands of different values, such as {shown(tidy(cell))}; {advice}")
        return lexicon.setdefault(tidy(cell), word_of(tidy(cell), exact))

    rows = {text: [*map(read, cells)] for text, cells in lists.items()}
    given = {word.key: word.color for word in lexicon.values() if word.defined}
    symbols = any(len(word.key) == 1 and not word.key.isalnum() for word in lexicon.values())
    for word in lexicon.values():
        if word.key in given and not word.defined:
            word.color, word.defined = given[word.key], True
        if symbols and len(word.text) == 1:  # beside +, - is a state
            word.key = word.key or word.text
    return rows


def natural(name: str) -> tuple:
    """A sort key that ignores case and puts 2 before 10."""
    return tuple(int(part) if part.isdecimal() else part for part in re.split(r"(\d{1,18})", name.casefold()))


def key_of(name: str) -> str:
    """The same for every spelling of a word, a color or a number."""
    if color := parse_color(name):
        return to_hex(color) if name[0] == "#" else spelled(name)
    key = folded(name)
    return f"={Fraction(key.replace(',', '.'))}" if _NUMBER.fullmatch(key) else key


def check_spellings(one: str, other: str) -> None:
    """Sunny and SUNNY are one word, but letter case may tell codes apart, as it does AA, Aa and aa."""
    same = one != other and one.casefold() == other.casefold()
    if same and (_CODE.fullmatch(one) or _CODE.fullmatch(other)) and not parse_color(one):
        advice = "add --exact-names if they are two states, or --no-exact-names if they are one"
        raise ChoiceNeeded(f"{shown(one)} and {shown(other)} differ only in letter case; {advice}")


def are_colors(uses: Counter[Word]) -> bool:
    """Whether the words are colors, apart from a few slips. Snow beside rain, or gold beside bronze, are only names."""
    others = [word.text for word in uses if word.key and not word.color][:20]
    most = sum(count if word.color else -count for word, count in uses.items() if word.key) > 0
    return most and (not others or len({word.key for word in uses if word.color}) > 2 or any(map(_slip, others)))


def _slip(text: str) -> str | None:
    """What is wrong with a word that is nearly a color."""
    near = nearest_name(text, 0.8)
    return _BAD_HEX if text[0] == "#" else near and f"is not a color; did you mean {near!r}? {_OWN_COLOR}"


def states_of(uses: Counter[Word], reading: Reading) -> tuple[Palette, list[int]]:
    """The states in alphabetical order, and each word's place among them, or GAP."""
    colored = not reading.exact_names and are_colors(uses)
    first, weights = dict[str, Word](), Counter[str]()
    for word in (word for word in uses if word.key):
        known = first.setdefault(word.key, word)
        weights[word.key] += uses[word]
        if reading.exact_names is None:
            check_spellings(known.text, word.text)
        if fault := _fault(word, known, colored):
            raise CellError(word, fault)
        if not word.color and len(word.text.encode()) < len(known.text.encode()):
            first[word.key] = word  # the plainer spelling: without a closing period, or full-width letters
    chosen = sorted(first.values(), key=lambda word: (word.text.lower() if colored else natural(word.text), word.text))
    require(names := [word.text.lower() if colored else word.text for word in chosen], "it holds no colors or states")
    if not colored and all(map(_NEARLY_HEX.fullmatch, names)) and not all(map(str.isdecimal, names)):
        raise PainterError(f"{shown(names[0])} {_BAD_HEX}")
    fractions = [name for name in names if re.search(r"[.,]\d*[1-9]", name) and is_number(name)]
    if len(fractions) > _MEASURED or (len(names) > limits.COLORS and is_number(names[0])):
        raise ChoiceNeeded(f"it holds measurements, such as {shown(names[-1])}; add --bins, as in --bins Low,0,High")
    colors = [word.color if colored or word.defined else None for word in chosen]
    shares = np.array([weights[word.key] for word in chosen]) if colored else None
    palette, merged = palette_of(names, colors, shares, reading.colors)
    places = {word.key: place for word, place in zip(chosen, merged.tolist(), strict=True)}
    return palette, [places.get(word.key, GAP) for word in uses]


def _fault(word: Word, known: Word, colored: bool) -> str | None:
    if colored and word.color is None:
        return _slip(word.text) or f"is not a color; add --exact-names if the words are only names {_OWN_COLOR}"
    if word.color and known.color and word.color != known.color:
        return f"is given two colors, {to_hex(known.color)} and {to_hex(word.color)}"
    if len(word.text) > _LONGEST_NAME:
        return f"is too long to name a state; the limit is {_LONGEST_NAME} characters"
    if _NO_NAME.search(word.text):
        return "is no state's name: it is a label, or has an open bracket or quotation mark, or a control character"
    return None


def palette_of(
    names: Sequence[str], colors: Sequence[Rgb | None], weights: Array | None = None, most: int | None = None
) -> tuple[Palette, Array]:
    """A palette, and each name's place in it. Only colors, which come with `weights`, may be merged into `most`."""
    if weights is not None and len(names) > (most or limits.COLORS):
        kept = leading_colors(rgb := np.array(colors, np.uint8), weights, most or DEFAULT_COLORS)
        kept = kept[by_family(kept)]
        used, places = np.unique(nearest(to_lab(rgb), to_lab(kept)), return_inverse=True)
        return Palette(name_colors(kept[used]), kept[used]), places
    if len(names) > limits.COLORS:
        raise PainterError(f"there are {len(names):,} different states, past the limit of {limits.COLORS}")
    names = tuple(f"{name} (state)" if name in (START, END) else name for name in names)
    return Palette(names, with_swatches(names, colors)), np.arange(len(names))


def binned(cells: list[str], bins: str) -> tuple[Palette, list[int]]:
    """The states that `Dry,0,Wet` makes of numbers, and each cell's place. A value equal to a cut goes below it."""
    parts = [tidy(part) for part in bins.split(";" if ";" in bins else ",")]
    if len(parts) < 3 or not len(parts) % 2 or not all(parts) or not all(map(is_number, parts[1::2])):
        raise PainterError(f"--bins alternates names and cuts, as in Dry,0,Wet; not {shown(bins)}")
    words, cuts = [word_of(name, exact=True) for name in parts[::2]], numbers_of(parts[1::2])
    if cuts != sorted(set(cuts)) or len({word.text.casefold() for word in words}) < len(words):
        raise PainterError(f"--bins needs different names, and numbers that rise; not {shown(bins)}")
    palette, _ = palette_of([word.text for word in words], [word.color if word.defined else None for word in words])
    return palette, np.where(np.isnan(values := numbers_of(cells)), GAP, np.searchsorted(cuts, values)).tolist()

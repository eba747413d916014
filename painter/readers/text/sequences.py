"""Reads a sequence file: one painting a line, as in `red blue #ffaa00`."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from painter.base import limits
from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.markov.chain import END, START
from painter.readers.reading import Reading
from painter.readers.source import Record
from painter.readers.text.lines import lines_of
from painter.readers.text.lists import split_lists
from painter.readers.text.records import record_of
from painter.readers.text.states import Word, mostly_colors, states_of, words_of

_COMMENT = re.compile(r'[\s"]*(#[\s#]|#$|//|```|sep=.\W*$)')
_FIRST_COLUMN = re.compile(r"(?i:day|step|stroke|colou?r|col|column)[ _.]?1|V1")
_OPENING = 20_000
_TITLE_LINES = 4
_LONG_COLUMN = 10  # this many lines of one word each are one record, not that many paintings of one stroke


def read_sequences(path: Path, name: str, text: str, reading: Reading) -> Record:
    numbers, lines = _lines(text)
    cells, codes = split_lists(lines)
    words = words_of(cells)
    title = _title_length(words, codes)
    numbers, codes = numbers[title:], _without_tokens(words, codes[title:])
    spreadsheet = path.suffix.lower() in (".csv", ".tsv")
    column = all(len(line) == 1 for line in codes) and (spreadsheet or not reading.tokens or len(codes) >= _LONG_COLUMN)
    if column and _has_heading(words, codes):
        numbers, codes = numbers[1:], codes[1:]
    states = states_of(words, uses_of(words, codes), lambda code: first_line(code, codes, numbers), reading.colors)
    if column:
        codes = [np.concatenate(codes)]
    names = [name] if len(codes) == 1 else [f"{name} {number + 1}" for number in range(len(codes))]
    return record_of(states.palette, names, [states.places[line] for line in codes])


def says_colors(text: str) -> bool:
    """Whether the text opens as a list of colors does."""
    cells, codes = split_lists(_lines(text[:_OPENING])[1])
    words = words_of(cells)
    return mostly_colors(words, uses_of(words, codes[_title_length(words, codes) :]))


def uses_of(words: Sequence[Word], codes: Sequence[Array]) -> Array:
    return np.bincount(np.concatenate([np.zeros(0, np.int32), *codes]), minlength=len(words))


def first_line(code: int, codes: Sequence[Array], numbers: Iterable[int]) -> int:
    return next(int(number) for number, line in zip(numbers, codes, strict=True) if code in line)


def _lines(text: str) -> tuple[list[int], list[str]]:
    """The lines that say something, and their numbers."""
    ends = text.count("\n") or text.count("\r")
    if ends + (sum(map(text.count, ",;\t")) or text.count(" ")) > limits.SEQUENCE_STEPS:
        raise PainterError(f"it holds more than the limit of {limits.SEQUENCE_STEPS:,} steps")
    numbers, lines = [], []
    for number, line in enumerate(lines_of(text), 1):
        line = "NA" if line == '""' else line  # how CSV writes the empty cell of a single column
        if line.strip(',; \t\xa0"\ufeff\x1a') and not _COMMENT.match(line) and not line.endswith(":"):
            numbers.append(number)
            lines.append(line)
            if len(lines) > limits.SEQUENCES:
                raise PainterError(f"it holds more than the limit of {limits.SEQUENCES:,} lines, each a painting")
    return numbers, lines


def _title_length(words: Sequence[Word], codes: Sequence[Array]) -> int:
    """How many lines open a file of colors without naming one, or a file of states with a phrase used nowhere else."""
    is_color = np.array([word.color is not None for word in words], bool)
    length = next((place for place, line in enumerate(codes) if is_color[line].any()), 0) if is_color.any() else 0
    if not length and _numbers_columns(words, codes):
        return 1
    if not length:
        phrases = next((place for place, line in enumerate(codes[:_TITLE_LINES]) if len(line) > 1), 0)
        uses = uses_of(words, codes) if phrases else np.zeros(0)
        titled = all(uses[line[0]] == 1 and not is_color[line[0]] for line in codes[:phrases])
        return phrases if phrases and titled and " " in words[codes[0][0]].text else 0
    if mostly_colors(words, uses_of(words, codes)):
        return length
    # A wordy title can outnumber a few short paintings.
    below = uses_of(words, codes[length:])
    only_colors = all(word.color or not word.key for word, uses in zip(words, below, strict=True) if uses)
    return length if only_colors and length <= _TITLE_LINES and uses_of(words, codes[:length]).max() <= 2 else 0


def _numbers_columns(words: Sequence[Word], codes: Sequence[Array]) -> bool:
    """Whether the first line is a header such as `Day 1, Day 2, Day 3`, whose words never come again."""
    names = [words[code].text for code in codes[0][:_OPENING]] if len(codes) > 1 else []
    if len(names) < 2 or not _FIRST_COLUMN.fullmatch(names[0]):
        return False
    numbered = names == [f"{names[0][:-1]}{number + 1}" for number in range(len(names))]
    return numbered and bool((uses_of(words, codes)[codes[0]] == 1).all())


def _without_tokens(words: Sequence[Word], codes: list[Array]) -> list[Array]:
    """Paintings may be typed as the window shows them: START red blue END."""
    if all(len(line) > 2 and (words[line[0]].text, words[line[-1]].text) == (START, END) for line in codes):
        inner = [line[1:-1] for line in codes]
        if mostly_colors(words, uses_of(words, inner)):
            return inner
    return codes


def _has_heading(words: Sequence[Word], codes: Sequence[Array]) -> bool:
    """Whether a column opens with a word that it never uses again, though its other words recur."""
    keys = [words[line[0]].key for line in codes]
    return len(keys) > 2 and not words[codes[0][0]].color and keys[0] not in keys[1:] and len(set(keys)) < len(keys)

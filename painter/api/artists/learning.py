"""From sample files or lists of states to an artist, and from one set of samples to another."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from os.path import realpath
from pathlib import Path
from typing import Any

import numpy as np

from painter.api.artists.blending import with_chains_of, with_recolorings_of
from painter.api.artists.editing import with_choice
from painter.api.artists.matrices import palette_for
from painter.base import limits
from painter.base.cores import spread
from painter.base.errors import PainterError, require
from painter.base.progress import Progress, quiet
from painter.learning.assembly import Seen, assemble, assemble_onto, parts_of
from painter.markov.chain import END, START, Chain
from painter.markov.edits import with_rows
from painter.markov.memory import choose_order
from painter.model.artist import GAP, Artist, Sample, Skipped
from painter.model.checks import check_names
from painter.model.palette import Palette
from painter.readers.finding import SampleFile, pages_of, sample_files
from painter.readers.paths import PICTURE_SUFFIXES, SEQUENCE_SUFFIXES, FileError, name_of, path_of
from painter.readers.reading import DEFAULT_COLORS, Reading
from painter.readers.source import Picture, Record
from painter.readers.sources import read_source
from painter.readers.text.states import natural

Source = str | Path | Picture | Record | Iterable[Any]  # the last is a list of states, or of such lists
_PIXELS = 480_000  # a little more than the tracer works at, which leaves room for a margin to be trimmed
_LISTED = 12  # files that one message names
_READING = 0.95  # the share of the time that reading and tracing take


def learn(*sources: Source, name: str | None = None, progress: Progress = quiet, **reading: Any) -> Artist:
    """Learn an artist from folders, pictures, SVG drawings, sequence files, tables and lists of states.

    `reading` takes the fields of `Reading`. A picture that cannot be read is listed in the artist's `skipped`.
    """
    choices = _reading_of(reading)
    parts, skipped = _read(sources, choices, progress)
    palette, samples = assemble(parts, choices.colors)
    name, colors = name or name_for(sources), choices.colors or DEFAULT_COLORS
    artist = Artist(name, palette, tuple(samples), 1, choices.tokens, colors, skipped, accounts=_accounts(parts))
    artist = with_order(artist, choices.order)
    progress(1, "Learned")
    return artist


def _reading_of(choices: dict[str, Any]) -> Reading:
    check_names(Reading, choices, "reading option")
    return Reading(**choices)


def add_samples(
    artist: Artist, *sources: Source, recount: bool = False, progress: Progress = quiet, **reading: Any
) -> Artist:
    """The artist with more samples. Only the new ones are traced. An edited matrix stays, unless you `recount`."""
    parts, skipped = _read(sources, _reading_of(reading), progress, artist.samples)
    return replace(_with_samples(artist, artist.samples, parts, recount), skipped=skipped, accounts=_accounts(parts))


def remove_samples(artist: Artist, places: Iterable[int], *, recount: bool = False) -> Artist:
    """The artist without the samples at these places, counted from 0. An edited matrix stays, unless you `recount`."""
    gone = set(places)
    for place in gone:
        artist.sample_at(place)  # refuses a place that holds none
    kept = [sample for place, sample in enumerate(artist.samples) if place not in gone]
    return _with_samples(artist, kept, (), recount)


def crop_samples(artist: Artist, crops: Mapping[int, Any], progress: Progress = quiet) -> Artist:
    """The artist with the samples at these places cropped anew, and traced again. An edited matrix stays.

    A crop is "auto", "whole", a box (left, top, right, bottom) or four corners, in shares of the uncropped picture.
    """
    from painter.readers.pictures.cropping import recropped

    samples = list(artist.samples)
    for done, (place, crop) in enumerate(crops.items()):
        progress(_READING * done / len(crops), "Tracing again")
        seen = _seen(recropped(old := artist.sample_at(place), crop))
        _, (traced,) = assemble_onto(artist.learned_palette, [seen])
        new = replace(old, states=traced.states, features=seen.features, crop=seen.crop)
        samples[place] = with_choice(new, old.forms.chosen if old.forms else None)
    return _with_samples(artist, samples, (), recount=False)


def with_reading(artist: Artist, **reading: Any) -> Artist:
    """The artist with whichever of `colors`, `tokens` and `order` are given. Nothing is traced again."""
    choices = _reading_of(reading)
    if choices.colors is not None:
        artist = with_colors(artist, choices.colors)
    if "tokens" in reading and choices.tokens != artist.tokens:
        _refuse_to_lose_edit(artist, "START and END cannot be added or dropped")
        artist = replace(artist, tokens=choices.tokens)
    return with_order(artist, choices.order) if "order" in reading else artist


def with_colors(artist: Artist, colors: int) -> Artist:
    """The artist with a palette of at most this many colors, with no tracing. An edited matrix is carried over."""
    most = Reading(colors=colors).colors
    require(artist.samples, f"{artist.name} has only a matrix, and no samples from which to mix other colors")
    mixed = _reassembled(replace(artist, colors=most or DEFAULT_COLORS), artist.samples, most=most)
    mixed = with_recolorings_of(mixed, [(artist, mixed.samples, 1)])
    pairs = zip(artist.samples, mixed.samples, strict=True)
    same = mixed.palette.names == artist.palette.names and all((old.states == new.states).all() for old, new in pairs)
    if same or artist.edited_chain is None:
        return replace(mixed, edited_chain=artist.edited_chain)
    return with_chains_of(mixed, [(artist, mixed.samples, 1)])


def with_order(artist: Artist, order: int | str, *, recount: bool = False) -> Artist:
    """The artist with a chain that remembers this many colors, or as many as the samples support if `auto`.

    An edited matrix has order 1, so any other is refused unless you `recount`.
    """
    chosen = Reading(order=order).order
    if not isinstance(chosen, int):
        sequences = [sample.states for sample in artist.samples]
        chosen = choose_order(sequences, len(artist.palette), tokens=artist.tokens).best if sequences else 1
    if chosen != artist.order and not recount:
        _refuse_to_lose_edit(artist, f"it cannot have order {chosen}")
    longest = max((len(sample.states) for sample in artist.samples), default=1)
    require(longest >= chosen, f"order {chosen} needs a sample of at least {chosen} steps; the longest has {longest}")
    return artist if chosen == artist.order else replace(artist, order=chosen, edited_chain=None)


def _refuse_to_lose_edit(artist: Artist, what: str) -> None:
    advice = "; reset it in the window's Chain tab, or learn the samples again" * bool(artist.samples)
    require(not artist.edited_chain, f"the matrix of {artist.name} was typed or edited, so {what}{advice}")


def _with_samples(artist: Artist, kept: Sequence[Sample], added: Sequence[Seen | Record], recount: bool) -> Artist:
    """Edits refer to colors by name, so the palette is mixed again only if that loses no edit."""
    chain = None if recount or not (kept or added) else artist.edited_chain
    if chain is None:
        mixed = _reassembled(artist, kept, added)
        lost = _recolored_names(artist) - set(mixed.palette.names)
        if not lost or not any(sample.features for sample in kept):  # a sequence's color goes only with its last use
            return mixed
    palette, new = assemble_onto(artist.learned_palette, added)
    changed = _holding(artist, palette, [*kept, *new], chain)
    if chain is None or chain.fitted or set(chain.states) != set(changed.learned_chain.states):
        return changed
    return replace(changed, edited_chain=with_rows(changed.learned_chain, chain))  # for the new observed shares


def _reassembled(
    artist: Artist, kept: Sequence[Sample], added: Sequence[Seen | Record] = (), most: int | None = None
) -> Artist:
    require(kept or added, "an artist needs at least one sample")
    palette, samples = assemble([*parts_of(artist, kept), *added], most, artist.colors)
    for place, old in enumerate(kept):
        if (old.weight, old.source) != (1, 0):
            samples[place] = replace(samples[place], weight=old.weight, source=old.source)
    return _holding(artist, palette, samples, None)


def _holding(artist: Artist, palette: Palette, samples: Sequence[Sample], edited_chain: Chain | None) -> Artist:
    """The artist on a new palette, with the user's changes to the colors that it still has."""
    pictures = sum(bool(sample.features) for sample in samples)
    require(pictures <= limits.SAMPLES, f"an artist holds at most {limits.SAMPLES:,} pictures")
    recolored = tuple(_recolored_names(artist).intersection(palette.names))
    return replace(
        artist,
        learned_palette=palette,
        samples=tuple(samples),
        order=min(artist.order, max(len(sample.states) for sample in samples)),
        edited_palette=palette.updated(artist.palette.only(recolored)) if recolored else None,
        edited_chain=edited_chain,
        accounts=artist.accounts if len(samples) == len(artist.samples) else (),
    )


def _recolored_names(artist: Artist) -> set[str]:
    return {name for name, _ in artist.palette.hex.items() - artist.learned_palette.hex.items()}


def name_for(sources: Sequence[Source]) -> str:
    """What an artist from these sources is called, unless it is given a name."""
    paths = [path_of(source) for source in sources if isinstance(source, str | Path)]
    places = paths if len(paths) == 1 else list({Path(realpath(path)).parent for path in paths})
    if len(places) != 1 or realpath(places[0]) == realpath(path_of("~")):  # no user name
        return "Untitled"
    return name_of(places[0])


def _read(
    sources: Sequence[Source], reading: Reading, progress: Progress, held: Sequence[Sample] = ()
) -> tuple[list[Seen | Record], tuple[Skipped, ...]]:
    progress(0, "Finding samples")
    items = list(_found(sources))
    count = sum(not (isinstance(item, SampleFile) and item.left_out) for item in items)
    require(items, "there are no samples to learn from")
    require(count <= limits.SAMPLES, f"there are {count:,} sample files, past the limit of {limits.SAMPLES:,}")
    read: list[Seen | Record | Skipped] = []
    steps = 0

    def report() -> None:
        progress(_READING * len(read) / len(items), f"Read {len(read)} of {len(items)}" if read else "Reading samples")

    report()
    for part in spread(lambda item: _part(item, reading), items, waiting=report):
        read.append(part)
        steps += sum(map(len, part.sequences)) if isinstance(part, Record) else 0
        require(steps <= limits.SEQUENCE_STEPS, f"the samples pass the limit of {limits.SEQUENCE_STEPS:,} steps")
        report()
    files = [(file, part) for file, part in zip(items, read, strict=True) if isinstance(file, SampleFile)]
    copies = _copies({part: file for file, part in files if isinstance(part, Seen)}, held)
    failures = [(file, part) for file, part in files if isinstance(part, Skipped)] + list(copies.values())
    if len(failures) == len(read):
        heading = [f"none of the {len(failures):,} files could be read"] if len(failures) > 1 else []
        faults = [str(FileError(file.path, skipped.reason)) for file, skipped in failures[:_LISTED]]
        raise PainterError("\n".join(heading + faults))
    progress(_READING, "Mixing the palette")
    parts = [part for part in read if not isinstance(part, Skipped) and part not in copies]
    return parts, tuple(skipped for _, skipped in failures)


def _copies(files: dict[Seen, SampleFile], held: Sequence[Sample]) -> dict[Seen, tuple[SampleFile, Skipped]]:
    """The pictures that repeat another or a held sample, and so would count twice. The largest file of a set stays."""
    if not files:
        return {}
    from painter.readers.pictures.copies import originals

    ranked = sorted(files, key=lambda seen: (-files[seen].path.stat().st_size, len(files[seen].label)))
    known = [(f"the sample {sample.name}", sample.features) for sample in held if sample.features]
    named = known + [(files[seen].label.rpartition("/")[2], seen.features) for seen in ranked]
    first = originals([features for _, features in named])
    return {
        seen: (files[seen], Skipped(files[seen].label, f"it is a copy of {named[first[place]][0]}"))
        for place, seen in enumerate(ranked, len(known))
        if first[place] != place
    }


def _accounts(parts: Sequence[Seen | Record]) -> tuple[str, ...]:
    """Of many text files, only those with more to say than their size are told one by one."""
    accounts = [part.account for part in parts if isinstance(part, Record) and part.account]
    if len(accounts) <= _LISTED:
        return tuple(accounts)
    return (f"{len(accounts):,} text files", *(account for account in accounts if ";" in account))


def _found(sources: Sequence[Source]) -> Iterator[SampleFile | Picture | Record]:
    seen: set[Path] = set()
    named = {path_of(source).absolute() for source in sources if isinstance(source, str | Path)}
    for source in _unpacked(sources):
        if isinstance(source, Picture | Record):
            yield source
            continue
        if not isinstance(source, str | Path) or source == "":
            raise PainterError(f"a source is a file, a folder or a list of states, not {source!r}")
        path = path_of(source)
        # What is named itself is read as such, even where its folder would leave it out.
        files = [file for file in sample_files(path) if file.path == path or file.path.absolute() not in named]
        yield from (page for file in files if file.path.absolute() not in seen for page in pages_of(file))
        seen.update(file.path.absolute() for file in files)


def _part(item: SampleFile | Picture | Record, reading: Reading) -> Seen | Record | Skipped:
    if not isinstance(item, SampleFile):
        return item if isinstance(item, Record) else _seen(item)
    try:
        source = read_source(item, reading, _PIXELS)
    except FileError as error:
        if item.needed:
            raise
        return Skipped(item.label, error.reason)
    return replace(source, account=f"{item.label}: {source.account}") if isinstance(source, Record) else _seen(source)


def _seen(item: Picture) -> Seen:
    from painter.learning.features import observe

    return Seen(item.name, observe(item), crop=item.crop)


def _unpacked(sources: Iterable[Any]) -> Iterator[Any]:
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

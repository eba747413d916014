"""Commands that list, learn, blend and change artists."""

import sys
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from painter.api.artists import library
from painter.base.errors import PainterError, require
from painter.base.words import counted
from painter.cli import unused
from painter.cli.loading import artist_from, loaded, place_of, report_chain, report_reading
from painter.cli.options import ArtistName, Force, ReadingOptions, chooses_order, numbers_in
from painter.cli.parsing import Option
from painter.cli.terminal import Result, note, progress_bar
from painter.readers.paths import PROFILE_SUFFIX
from painter.store.atomic import check_target

if TYPE_CHECKING:
    from painter.model.artist import Artist

Sources = Annotated[list[Path], Option("SOURCE...", "Folders, pictures, SVG or sequence files.")]
Profile = Annotated[Path | None, Option("-o --output FILE.artist", "Where to save; in the library if unset.")]
Name = Annotated[str | None, Option("--name NAME", "What to call the artist.")]
Samples = Annotated[list[str], Option("SAMPLE...", "Names or numbers, as `samples` lists them.")]
Recount = Annotated[bool, Option("--recount", "Drop an edited matrix, and count it from the samples.")]
LEND = {"yes": True, "no": False, "auto": None}


def artists() -> Result:
    """List the bundled and saved artists."""
    listed = library.list_artists()
    rows = [(each.name, "bundled" if each.bundled else "saved", each.description) for each in listed]
    return list(map(asdict, listed)), rows


def learn(sources: Sources, output: Profile, name: Name, reading: ReadingOptions, force: Force) -> Result:
    """Learn an artist from samples, and save the profile."""
    from painter.api.artists import learning

    output = profile_target(output, name or learning.name_for(sources), force)
    with progress_bar() as progress:
        artist = learning.learn(*sources, name=name, progress=progress, **reading)
    _report_learned(artist, reading)
    report_chain(artist)
    if chooses_order(reading):
        from painter.api.analysis import analyze, sections
        from painter.cli.page import page_text

        print(page_text([sections.orders(analyze(artist), sections.Choices())], {}), file=sys.stderr)
    return save_profile(artist, output, force)


def blend(
    names: Annotated[list[str], Option("ARTIST...", "Two or more artists.")],
    weights: Annotated[str | None, Option("--weights 3,1", "Each artist's share; equal if unset.")],
    output: Profile,
    name: Name,
    reading: ReadingOptions,
    force: Force,
) -> Result:
    """Blend artists' palettes, chains and hands into one."""
    from painter.api.artists import blending

    require(len(names) > 1, "a blend needs at least two artists")
    shares = None if weights is None else numbers_in("weights", weights)
    if output or name:
        profile_target(output, name or "", force)
    sources = [loaded(each, reading) for each in names]
    unused.check_reading(reading, *sources)
    artist = blending.blend(sources, shares)
    artist = replace(artist, name=name or artist.name)
    return save_profile(artist, profile_target(output, artist.name, force), force)


def samples(name: ArtistName, reading: ReadingOptions) -> Result:
    """List an artist's samples, with their numbers."""
    unused.mention(reading.keys() & unused.FOR_PICTURES_TOO, "the list of samples is the same")
    artist, facts, rows = artist_from(name, reading), [], []
    for number, (sample, reason) in enumerate(zip(artist.samples, artist.reasons_not_to_lend, strict=True), 1):
        steps, crop = len(sample.states), sample.crop and sample.crop.corners.tolist()
        lending = f"colors and marks only: {reason}" if reason else "lends its forms"
        facts.append({"number": number, "name": sample.name, "steps": steps, "lends_forms": not reason, "crop": crop})
        rows.append((number, sample.name, counted(steps, "step"), lending if sample.features else ""))
    return facts, rows


def add(
    name: ArtistName,
    sources: Sources,
    output: Profile,
    reading: ReadingOptions,
    recount: Recount,
    force: Force,
) -> Result:
    """Add samples to an artist, without tracing the others again."""
    from painter.api.artists.learning import add_samples, with_reading

    artist, _, output = _to_change(name, [], output, force)
    with progress_bar() as progress:
        grown = add_samples(artist, *sources, recount=recount, progress=progress, **reading)
    _report_learned(grown, reading, len(artist.samples))
    _report_kept_matrix(grown)
    return save_profile(with_reading(grown, **reading), output, force)


def remove(name: ArtistName, unwanted: Samples, output: Profile, recount: Recount, force: Force) -> Result:
    """Remove samples from an artist."""
    from painter.api.artists.learning import remove_samples

    artist, places, output = _to_change(name, unwanted, output, force)
    changed = remove_samples(artist, places, recount=recount)
    result = save_profile(changed, output, force)
    note(f"Removed {', '.join(artist.samples[place].name for place in sorted(set(places)))}")
    _report_kept_matrix(changed)
    return result


def crop(
    name: ArtistName,
    wanted: Samples,
    to: Annotated[
        str,
        Option("--to X0,Y0,X1,Y1", "A box in shares of the picture; or four corners, whole or auto.", required=True),
    ],
    output: Profile,
    force: Force,
) -> Result:
    """Choose which part of a sample's picture is learned."""
    from painter.api.artists.learning import crop_samples

    artist, places, output = _to_change(name, wanted, output, force)
    with progress_bar() as progress:
        cropped = crop_samples(artist, dict.fromkeys(places, to), progress)
    _report_kept_matrix(cropped, "")
    return save_profile(cropped, output, force)


def forms(
    name: ArtistName,
    wanted: Samples,
    lend: Annotated[str, Option("--lend yes|no|auto", "Auto leaves the choice to Painter.", required=True)],
    output: Profile,
    force: Force,
) -> Result:
    """Choose which samples lend their forms to the layout own."""
    from painter.api.artists.editing import with_forms

    require(lend.lower() in LEND, f"--lend must be yes, no or auto, not {lend!r}")
    artist, places, output = _to_change(name, wanted, output, force)
    return save_profile(with_forms(artist, places, LEND[lend.lower()]), output, force)


def _report_learned(artist: "Artist", reading: ReadingOptions, known: int = 0) -> None:
    report_reading(artist)
    unused.check_reading(reading, artist)
    if names := [sample.name for sample in artist.samples[known:] if sample.crop and sample.crop.cuts]:
        note(f"Cropped to the work: {', '.join(names)}. `painter crop` moves or undoes a crop.")


def _report_kept_matrix(artist: "Artist", advice: str = " --recount counts it from the samples instead.") -> None:
    if artist.edited_chain:
        note(f"The edited matrix is kept as it was.{advice}")


def _to_change(name: str, named: list[str], output: Path | None, force: bool) -> tuple["Artist", list[int], Path]:
    """The artist, the places of the samples named, and where it will go.

    With no other place given, a profile is changed where it is. Any other artist goes into the library.
    """
    artist, output = artist_from(name, {}), output or library.profile_of(name)
    if output is None and (taken := library.library_path(artist.name)).exists():
        raise PainterError(f"{taken} already exists, and is not {name}; name that file as the ARTIST, or give -o")
    return artist, [place_of(artist, word) for word in named], profile_target(output, artist.name, force)


def profile_target(output: Path | None, name: str, force: bool) -> Path:
    """Where a profile will go, checked before the slow work."""
    path = output or library.library_path(name)
    require(path.suffix.lower() == PROFILE_SUFFIX, f"{path}: the name of a profile ends in {PROFILE_SUFFIX}")
    check_target(path, force)
    return path


def save_profile(artist: "Artist", output: Path, force: bool) -> Result:
    library.save_artist(artist, output, force)
    samples, colors = len(artist.samples), len(artist.palette)
    facts = {"file": output, "name": artist.name, "samples": samples, "colors": colors, "order": artist.order}
    told = f"{artist.name}: {counted(samples, 'sample')}, {counted(colors, 'color')}, order {artist.order}"
    return facts | {"skipped": list(map(asdict, artist.skipped))}, [(output, told)]

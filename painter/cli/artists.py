"""Commands that list, learn, blend and change artists."""

import json
import sys
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from painter.base.errors import PainterError
from painter.base.words import counted
from painter.cli import unused
from painter.cli.loading import artist_from, loaded, report_chain, report_crops, report_reading
from painter.cli.options import READING, ArtistName, AsJson, Force, chooses_order, grouped
from painter.cli.terminal import note, print_table, printable, progress_bar
from painter.readers.kinds import PROFILE_SUFFIX
from painter.store.atomic import check_target

if TYPE_CHECKING:
    from painter.model.artist import Artist
    from painter.model.sample import Sample

Sources = Annotated[list[Path], Argument(metavar="SOURCE...", help="Folders, pictures, SVG or sequence files.")]
Profile = Annotated[
    Path | None, Option("--output", "-o", metavar="FILE.artist", help="Where to save; in the library if unset.")
]
Name = Annotated[str | None, Option("--name", metavar="NAME", help="What to call the artist.")]
Samples = Annotated[list[str], Argument(metavar="SAMPLE...", help="Names or numbers, as `samples` lists them.")]
Recount = Annotated[bool, Option("--recount", help="Drop an edited matrix, and count it from the samples.")]


def artists(as_json: AsJson = False) -> None:
    """List the bundled and saved artists."""
    from painter.api.artists.library import list_artists

    listed = list_artists()
    if as_json:
        print(json.dumps([asdict(each) for each in listed], default=str, indent=2))
    else:
        print_table([(each.name, "bundled" if each.bundled else "saved", each.description) for each in listed])


@grouped(reading=READING)
def learn(
    sources: Sources,
    output: Profile = None,
    name: Name = None,
    *,
    reading: dict[str, Any],
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Learn an artist from samples, and save the profile."""
    from painter.api.artists import learning

    output = profile_target(output, name or learning.name_for(sources), force)
    with progress_bar() as progress:
        artist = learning.learn(*sources, name=name, progress=progress, **reading)
    report_reading(artist)
    unused.check_reading(reading, artist)
    report_crops(artist.samples)
    report_chain(artist)
    if chooses_order(reading):
        from painter.api.analysis import analyze, sections
        from painter.cli.page import page_text

        print(page_text([sections.orders(analyze(artist), sections.Choices())], {}), file=sys.stderr)
    save_profile(artist, output, force, as_json)


@grouped(reading=READING)
def blend(
    names: Annotated[list[str], Argument(metavar="ARTIST...", help="Two or more artists.")],
    weights: Annotated[
        str | None, Option("--weights", metavar="3,1", help="Each artist's share; equal if unset.")
    ] = None,
    output: Profile = None,
    name: Name = None,
    *,
    reading: dict[str, Any],
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Blend artists' palettes, chains and hands into one."""
    if len(names) < 2:
        raise PainterError("a blend needs at least two artists")
    try:
        shares = None if weights is None else [float(weight) for weight in weights.split(",")]
    except ValueError:
        raise PainterError(f"weights are numbers between commas, such as 3,1, not {weights!r}") from None
    if output or name:
        profile_target(output, name or "", force)
    from painter.api.artists import blending

    sources = [loaded(each, reading) for each in names]
    unused.check_reading(reading, *sources)
    artist = blending.blend(sources, shares)
    artist = replace(artist, name=name or artist.name)
    save_profile(artist, profile_target(output, artist.name, force), force, as_json)


@grouped(reading=READING)
def samples(name: ArtistName, *, reading: dict[str, Any], as_json: AsJson = False) -> None:
    """List an artist's samples, with their numbers."""
    unused.mention(reading.keys() & unused.FOR_PICTURES_TOO, "the list of samples is the same")
    artist = artist_from(name, reading)
    listed, reasons = list(enumerate(artist.samples, 1)), artist.reasons_not_to_lend
    if as_json:
        rows = [{"number": number, "name": sample.name, "steps": len(sample.states)} for number, sample in listed]
        for row, (number, sample) in zip(rows, listed, strict=True):
            row["lends_forms"] = not reasons[number - 1]
            row["crop"] = sample.crop and sample.crop.corners.tolist()
        print(json.dumps(rows, indent=2))
    else:
        print_table(
            [
                (str(number), sample.name, counted(len(sample.states), "step"), _lending(sample, reasons[number - 1]))
                for number, sample in listed
            ]
        )


def _lending(sample: "Sample", reason: str) -> str:
    return "" if not sample.features else f"colors and marks only: {reason}" if reason else "lends its forms"


@grouped(reading=READING)
def add(
    name: ArtistName,
    sources: Sources,
    output: Profile = None,
    *,
    reading: dict[str, Any],
    recount: Recount = False,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Add samples to an artist, without tracing the others again."""
    from painter.api.artists.learning import add_samples, with_reading

    artist = artist_from(name, {})
    output = _changed_profile(name, artist, output, force)
    with progress_bar() as progress:
        grown = add_samples(artist, *sources, recount=recount, progress=progress, **reading)
    report_reading(grown, artist.skipped)
    unused.check_reading(reading, grown)
    report_crops(grown.samples[len(artist.samples) :])
    changed = with_reading(grown, **reading)
    save_profile(changed, output, force, as_json)
    _report_kept_matrix(changed)


def remove(
    name: ArtistName,
    unwanted: Samples,
    output: Profile = None,
    recount: Recount = False,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Remove samples from an artist."""
    from painter.api.artists.learning import remove_samples
    from painter.api.artists.sample_names import places_of

    artist = artist_from(name, {})
    output = _changed_profile(name, artist, output, force)
    places = places_of(artist, unwanted)
    changed = remove_samples(artist, places, recount=recount)
    save_profile(changed, output, force, as_json)
    note(f"Removed {', '.join(artist.samples[place].name for place in sorted(set(places)))}")
    _report_kept_matrix(changed)


def crop(
    name: ArtistName,
    wanted: Samples,
    to: Annotated[
        str,
        Option("--to", metavar="X0,Y0,X1,Y1", help="A box in shares of the picture; or four corners, whole or auto."),
    ],
    output: Profile = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Choose which part of a sample's picture is learned."""
    from painter.api.artists.learning import crop_samples
    from painter.api.artists.sample_names import places_of

    artist = artist_from(name, {})
    output = _changed_profile(name, artist, output, force)
    with progress_bar() as progress:
        cropped = crop_samples(artist, dict.fromkeys(places_of(artist, wanted), to), progress)
    save_profile(cropped, output, force, as_json)
    _report_kept_matrix(cropped, "")


def forms(
    name: ArtistName,
    wanted: Samples,
    lend: Annotated[str, Option("--lend", metavar="yes|no|auto", help="Auto leaves the choice to Painter.")],
    output: Profile = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Choose which samples lend their forms to the layout own."""
    from painter.api.artists.lending import with_forms
    from painter.api.artists.sample_names import places_of

    choices = {"yes": True, "no": False, "auto": None}
    if lend.lower() not in choices:
        raise PainterError(f"--lend must be yes, no or auto, not {lend!r}")
    artist = artist_from(name, {})
    output = _changed_profile(name, artist, output, force)
    save_profile(with_forms(artist, places_of(artist, wanted), choices[lend.lower()]), output, force, as_json)


def _report_kept_matrix(artist: "Artist", advice: str = " --recount counts it from the samples instead.") -> None:
    if artist.edited_chain is not None:
        note(f"The edited matrix is kept as it was.{advice}")


def _changed_profile(name: str, artist: "Artist", output: Path | None, force: bool) -> Path:
    """With no other place given, a profile is changed where it is. Any other artist goes into the library."""
    from painter.api.artists.library import library_path, profile_of

    output = output or profile_of(name)
    if output is None and (taken := library_path(artist.name)).exists():
        raise PainterError(f"{taken} already exists, and is not {name}; name that file as the ARTIST, or give -o")
    return profile_target(output, artist.name, force)


def profile_target(output: Path | None, name: str, force: bool) -> Path:
    """Where a profile will go, checked before the slow work."""
    from painter.api.artists.library import library_path

    path = output or library_path(name)
    if path.suffix.lower() != PROFILE_SUFFIX:
        raise PainterError(f"{path}: the name of a profile ends in {PROFILE_SUFFIX}")
    check_target(path, force)
    return path


def save_profile(artist: "Artist", output: Path, force: bool, as_json: bool) -> None:
    from painter.api.artists.library import save_artist

    path = save_artist(artist, output, force)
    facts = {"file": str(path), "name": artist.name, "samples": len(artist.samples), "colors": len(artist.palette)}
    if as_json:
        print(json.dumps(facts | {"order": artist.order, "skipped": list(map(asdict, artist.skipped))}, indent=2))
    else:
        sizes = f"{counted(len(artist.samples), 'sample')}, {counted(len(artist.palette), 'color')}"
        print(printable(f"{path}  {artist.name}: {sizes}, order {artist.order}"))

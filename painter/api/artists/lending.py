"""Which samples lend their forms to the layout `own`, and not only their colors and marks."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import PurePath

from painter.base.errors import PainterError, require
from painter.model.artist import Artist
from painter.model.painting import Painting
from painter.model.recipe import AUTO
from painter.model.sample import Sample
from painter.scenes.registry import LAYOUTS, OWN


def with_forms(artist: Artist, places: Iterable[int], lend: bool | None) -> Artist:
    """The artist with these samples lending their forms, or not. None leaves it to Painter again."""
    if lend not in (True, False, None):
        raise PainterError(f"lend is True, False or None, not {lend!r}")
    samples = list(artist.samples)
    for place in places:
        sample = artist.sample_at(place)
        able = sample.features and sample.forms and (sample.forms.art or sample.features.usable.any())
        require(able or not lend, f"{sample.name} has no forms to lend")
        samples[place] = with_choice(sample, lend)
    return replace(artist, samples=tuple(samples))


def about_forms(painting: Painting, artist: Artist) -> str:
    """One line on the samples whose forms a painting drew on, or on why it has a built-in layout instead."""
    if painting.scene and painting.scene.samples:
        places = [place for place in painting.scene.samples if place < len(artist.samples)]
        return f"From {', '.join(PurePath(artist.samples[place].name).stem for place in places)}"
    asked_for_own = painting.recipe.layout in (AUTO, OWN) and painting.layout in LAYOUTS
    if not asked_for_own or not any(sample.features for sample in artist.samples):
        return ""
    if painting.recipe.with_things:
        return "A built-in layout, to show what you asked for"
    return f"A built-in layout, since {'its leading sample lends no' if artist.lenders else 'no sample lends'} forms"


def with_choice(sample: Sample, lend: bool | None) -> Sample:
    if not (sample.features and sample.forms):
        return sample
    return replace(sample, features=replace(sample.features, forms=replace(sample.forms, chosen=lend)))

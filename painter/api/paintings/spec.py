"""All that decides one painting (an artist, a recipe and perhaps a photo), and the ways to change it."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePath
from typing import Any

from painter.api.artists.library import DEFAULT_ARTIST, LISTED, load_artist
from painter.api.paintings.artwork import Artwork
from painter.api.paintings.attribution import find_artist, is_by
from painter.base.errors import PainterError
from painter.base.progress import Progress
from painter.model.artist import Artist
from painter.model.edit import Edit
from painter.model.kinds import layouts_with
from painter.model.painting import Painting, Surface
from painter.model.recipe import AUTO, STAGES, Recipe, Stage
from painter.readers.source import Picture
from painter.scenes.registry import LAYOUTS, OWN, PATHS, SKETCH

SEED_FIELDS = ("seed", *(f"{stage}_seed" for stage in STAGES))  # the recipe's fields that hold a seed


@dataclass(frozen=True)
class PaintingSpec:
    """All that decides a painting. The history keeps these, which are small, and paints them again."""

    artist: Artist
    recipe: Recipe
    photo: Picture | None = None
    opened: Painting | None = None  # a painting from a file, which is shown as it is

    def __post_init__(self) -> None:
        """Settings that no longer apply are let go, where a command would refuse them."""
        recipe, photo = self.recipe, self.photo
        colors = map(str.casefold, (*self.artist.chain.names, *recipe.more, *recipe.palette))
        idle = {
            ("start",): recipe.start and recipe.start.casefold() not in colors,
            ("layout",): photo or recipe.sketch or (recipe.layout == OWN and not self.artist.lenders),
            ("with_things", "without_things"): photo or recipe.layout in PATHS,
            ("photo_colors", "photo_crop"): not photo,
            ("brush", "detail"): recipe.layout == "strip",
        }
        if self.opened is None:
            vars(self)["recipe"] = recipe.without(*(name for names in idle if idle[names] for name in names))

    @cached_property
    def view_only(self) -> bool:
        """Whether the painting's artist or photo is not at hand, so that no setting but its medium can change."""
        opened = self.opened
        return opened is not None and not (
            (opened.layout in (*LAYOUTS, SKETCH) or self.photo) and is_by(opened, self.artist)
        )

    @property
    def seeds(self) -> dict[str, Any]:
        return {name: getattr(self.recipe, name) for name in SEED_FIELDS}

    @property
    def has_handwork(self) -> bool:
        return bool(self.recipe.edits or self.recipe.sketch)

    def adds_to(self, earlier: "PaintingSpec") -> bool:
        """Whether it holds all the edits, or all the sketch, of that one."""
        new, old = self.recipe.sketch, earlier.recipe.sketch
        if new and old and not earlier.recipe.edits:
            return new.blobs[: len(old.blobs)] == old.blobs
        return self.continues(earlier)

    def painting(self, progress: Progress, earlier: Painting | None = None, strict: bool = False) -> Painting:
        """An `earlier` one lacks only the last edits. Unless `strict`, edits that no longer apply are passed over."""
        if (painting := earlier or self.opened) and len(painting.recipe.edits) == len(self.recipe.edits):
            return painting
        from painter.api.paintings.painting import paint
        from painter.compose.editing import with_edits

        painting = painting or paint(self.artist, self.recipe.without("edits"), photo=self.photo, progress=progress)
        return Artwork.of(with_edits(painting, self.recipe.edits, self.artist, progress, lenient=not strict))

    def lay_in(self) -> Surface | None:
        """Its first stroke alone, if that can be known before the painting is composed."""
        from painter.compose.compose import laid_in

        return None if self.opened or self.photo else laid_in(self.artist, self.recipe)

    def draft(self, shown: "Painted | None", dragging: bool = False) -> Painting | None:
        """A rough likeness, or None where the painting itself would come about as soon."""
        from painter.api.paintings.painting import photo_pixels
        from painter.compose.compose import drafted

        recipe, restyled = self.recipe, shown and shown.spec._restyling == self._restyling
        if self.opened or recipe.layout in PATHS or not (dragging or (recipe.style and not (restyled or recipe.edits))):
            return None
        with suppress(PainterError):  # the painting says what is wrong
            return drafted(self.artist, recipe, photo_pixels(self.photo))
        return None

    @property
    def _restyling(self) -> tuple[object, ...]:
        """All that decides the restyled picture, which is kept from one painting to the next."""
        return self.artist, self.photo, self.recipe.for_scene(), self.recipe.style

    def continues(self, earlier: "PaintingSpec") -> bool:
        """Whether it is that spec, with or without further edits."""
        return self.with_edits(self.recipe.edits[: len(earlier.recipe.edits)]) == earlier

    def with_edits(self, edits: tuple[Edit, ...]) -> "PaintingSpec":
        opened = self.opened if self.opened and len(edits) >= len(self.opened.recipe.edits) else None
        return replace(self, recipe=replace(self.recipe, edits=edits), opened=opened)

    def adjusted(self, keep: tuple[Stage, ...] = (), **settings: Any) -> "PaintingSpec":
        """The spec with these settings. A locked or edited composition stays, unless the layout changes."""
        recipe = self.recipe
        if "mood" in settings:  # which chosen samples would outrank
            settings.setdefault("samples", ())
        changed = {name for name, value in settings.items() if value != getattr(recipe, name)}
        if "layout" in changed or ("layout" in settings and (self.photo or recipe.sketch)):
            recipe = recipe.recomposed().without("sketch", "photo_crop")
            if settings["layout"] not in (AUTO, *layouts_with(recipe.with_things)):  # the later wish wins
                recipe = recipe.without("with_things")
        elif changed & {"sketch", "photo_crop"} or (self.photo and "aspect" in changed):  # a photo is framed anew
            recipe = recipe.recomposed().without("with_things", "without_things")
        elif changed & {"aspect", "mood", "samples"}:
            from painter.compose.sources import aspect_of

            if "composition" in keep or recipe.edits:
                aspect = aspect_of(self.artist, recipe, self.photo.pixels if self.photo else None)
                recipe = recipe.holding_composition(aspect)
            else:
                recipe = recipe.recomposed()
        recipe = replace(recipe, **settings)
        if self.opened is not None and list(settings) == ["medium"] and (self.view_only or recipe.medium != AUTO):
            medium = self.opened.medium if recipe.medium == AUTO else recipe.medium
            own = replace(recipe, edits=self.opened.recipe.edits)
            return replace(self, recipe=recipe, opened=replace(self.opened, recipe=own, medium=medium))
        return PaintingSpec(self.artist, recipe, None if "layout" in settings or recipe.sketch else self.photo)

    def rerolled(self, seed: int, keep: tuple[Stage, ...] = ()) -> "PaintingSpec":
        recipe = self.recipe.without("samples") if self.view_only else self.recipe
        return PaintingSpec(self.artist, recipe.reroll(seed, keep), self.photo)

    def with_seeds_of(self, other: "PaintingSpec") -> "PaintingSpec":
        same = self.recipe.seed_of("composition") == other.recipe.seed_of("composition")
        recipe = replace(self.recipe if same else self.rerolled(0).recipe, **other.seeds)
        return PaintingSpec(self.artist, recipe, self.photo)

    def with_revised_artist(self, artist: Artist) -> "PaintingSpec":
        """The same recipe for a changed artist. Samples are chosen by place, so a new list of them ends the choice."""
        same_samples = len(artist.samples) == len(self.artist.samples) and not self.view_only
        recipe = self.recipe if same_samples else self.recipe.without("samples", "composition_samples")
        return PaintingSpec(artist, recipe, self.photo)


@dataclass(frozen=True)
class Painted:
    """A finished painting, with the spec that gave it."""

    spec: PaintingSpec
    painting: Painting

    @property
    def about_forms(self) -> str:
        """One line on the samples whose forms it drew on, or on why it has a built-in layout instead."""
        painting, artist = self.painting, self.spec.artist
        if painting.scene and (places := painting.scene.samples):
            names = (PurePath(artist.samples[place].name).stem for place in places if place < len(artist.samples))
            return f"From {', '.join(names)}"
        built_in = painting.recipe.layout == AUTO and painting.layout in LAYOUTS and not painting.recipe.with_things
        why = "its leading sample lends no" if artist.lenders else "no sample lends"
        return f"A built-in layout, since {why} forms" * (built_in and artist.inferred)


def reopened(painting: Painting, at_hand: Artist | None, photo: Picture | None, progress: Progress) -> Painted:
    """A saved painting with its own artist, so that it can be painted further; failing that, with any."""
    artist = find_artist(painting, at_hand, progress) or at_hand or load_artist(LISTED + DEFAULT_ARTIST, progress)
    return Painted(PaintingSpec(artist, painting.recipe, photo, painting), painting)

"""Applies edits to a finished painting: first to its scene, and then to its strokes."""

import zlib
from dataclasses import replace

from painter.base.errors import PainterError
from painter.base.progress import Progress, quiet
from painter.compose.compose import plan_of, scene_of
from painter.compose.retouch import retouched
from painter.model.artist import Artist
from painter.model.edit import REPAINT, REROLL, Edit
from painter.model.painting import Painting
from painter.model.scene import Scene, Thing
from painter.scenes import edits
from painter.scenes.registry import PATHS


def with_edit(painting: Painting, edit: Edit, artist: Artist | None = None) -> Painting:
    if not isinstance(edit, Edit):
        raise PainterError(f"an edit is a painter.Edit, such as Edit.remove('tree-1'), not {edit!r}")
    if edit.action == REPAINT:
        return retouched(painting, edit)
    if painting.scene is None or not painting.has_things:
        raise edits.Inapplicable(
            f"{_why_no_things(painting)}, so it has no things to {edit.action}; an area can be repainted"
        )
    if edit.action == REROLL:
        return retouched(painting, edit, _rerolled(painting, painting.scene, edit.thing, artist))
    return retouched(painting, edit, edits.edited(painting.scene, edit, painting.ground))


def with_edits(painting: Painting, wanted: tuple[Edit, ...], artist: Artist, progress: Progress = quiet) -> Painting:
    """Makes those of a recipe's edits that the painting lacks.

    Other settings may have changed since they were first made, so an edit that no longer applies is passed over.
    """
    for done in range(len(painting.recipe.edits), len(wanted)):
        progress(done / len(wanted), "Retouching")
        try:
            painting = with_edit(painting, wanted[done], artist)
        except edits.Inapplicable:
            painting = replace(painting, recipe=replace(painting.recipe, edits=wanted[: done + 1]))
    return painting


def _rerolled(painting: Painting, scene: Scene, name: str, artist: Artist | None) -> Scene:
    thing = scene.things[edits.place_of(scene, name)]
    if artist is None:
        raise PainterError(f"a reroll draws the thing anew, so it needs the painting's artist, {painting.artist}")
    earlier = painting.recipe.edits
    seed = zlib.crc32(f"{scene.seed} {name} {len(earlier)}".encode())
    plan = plan_of(artist, replace(painting.recipe, layout=painting.layout, aspect=painting.aspect))
    # The scene's own seed finds the composition again, even one that a search for some kind of thing chose.
    request = replace(plan.request, seed=scene.seed, rerolled={name: seed})
    if not _has_a_form(thing):
        request = replace(request, color_seed=seed)
    redrawn = scene_of(replace(plan, request=request))
    if name not in (each.id for each in redrawn.things):
        raise edits.Inapplicable(f"{artist.name} cannot draw {name} again")
    return edits.rerolled(scene, redrawn, name, earlier, painting.ground)


def _has_a_form(thing: Thing) -> bool:
    """Whether a reroll can change the thing's shape. A plain rectangle, such as a sky, can only change color."""
    return thing.picture is not None or bool((thing.outline.sizes > 4).any())


def _why_no_things(painting: Painting) -> str:
    if painting.layout in PATHS:
        return f"this painting is in the layout {painting.layout}"
    return "this painting was saved by Painter 0.1.0" if painting.scene is None else "this painting is of a photo"

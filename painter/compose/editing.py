"""Applies edits to a finished painting: first to its scene, and then to its strokes."""

import zlib
from dataclasses import replace

import numpy as np

from painter.base.errors import PainterError
from painter.base.fields import canvas_size, length
from painter.base.progress import Progress, quiet
from painter.color.oklab import to_hex, to_lab
from painter.color.recoloring import in_turn
from painter.compose import areas
from painter.compose.coloring import coloring_for
from painter.compose.recovery import scene_of_painting, style_of_painting, with_pictures
from painter.compose.retouch import retouched, walked_again, with_edit_listed
from painter.compose.sources import source_for
from painter.model.artist import Artist
from painter.model.edit import ADD, ERASE, FLIP, MOVE, RECOLOR, REPAINT, REROLL, WHOLE, Edit
from painter.model.kinds import FLOATING, STANDING, layouts_with
from painter.model.painting import Painting
from painter.model.recipe import AUTO
from painter.model.scene import Scene, Thing, snapped
from painter.model.sketch import SCENERY
from painter.model.strokes import SCRAPED
from painter.scenes import edits
from painter.scenes.asking import added, specimen
from painter.scenes.registry import LAYOUTS, PATHS
from painter.scenes.request import SceneRequest, supply_of
from painter.scenes.things import MAP_PIXELS
from painter.target.plain import plain

REROLLS, UNLIKE = 6, 0.08  # drawings are tried until one differs by this much, in OKLab, over the thing's area
ALIKE = 0.02  # a smaller difference does not show


def with_edit(painting: Painting, edit: Edit, artist: Artist | None) -> Painting:
    if not isinstance(edit, Edit):
        raise PainterError(f"an edit is a painter.Edit, such as Edit.remove('tree-1'), not {edit!r}")
    if edit.action == FLIP and edit.thing == WHOLE:
        return _mirrored(painting, edit)
    if edit.action in (REPAINT, ERASE):
        area = areas.brushed_area(edit, painting.aspect, *canvas_size(painting.aspect))
        if painting.layout in PATHS:
            return walked_again(painting, edit, area)
        scene = before = scene_of_painting(painting)
        if edit.action == ERASE:
            scene = edits.erased(with_pictures(before, painting, area), area)
        return retouched(painting, edit, before, scene, area)
    if not painting.has_things:
        raise edits.Inapplicable(f"{_why_no_things(painting)}, so it has no things; an area can be repainted or erased")
    before = scene_of_painting(painting)
    if edit.action == ADD and (edit.line or (edit.shift and edit.thing in SCENERY)):
        from painter.scenes.sketch.scene import drawn_into

        scene = drawn_into(before, edit, _request(painting, _seed(painting, edit.thing)))
    elif edit.action == ADD:
        place = np.multiply(edit.shift, (painting.aspect, 1)) if edit.shift else None
        scene = added(before, edit.thing, _request(painting, _seed(painting, edit.thing)), place, edit.scale)
    elif edit.action == REROLL:
        scene = _rerolled(painting, before, edits.named(before, edit.thing), artist)
    else:
        scene = edits.edited(before, edit)
    return retouched(painting, edit, before, scene, np.zeros(canvas_size(painting.aspect)[::-1], bool))


def with_edits(
    painting: Painting, wanted: tuple[Edit, ...], artist: Artist, progress: Progress = quiet, lenient: bool = False
) -> Painting:
    """Makes those of a recipe's edits that the painting lacks.

    If other settings have changed since they were first made, be `lenient`: any that no longer applies is then marked
    as optional, and passed over.
    """
    for done in range(len(painting.recipe.edits), len(wanted)):
        progress(done / len(wanted), "Retouching")
        try:
            painting = with_edit(painting, wanted[done], artist)
        except edits.Inapplicable as error:
            if not (lenient or wanted[done].optional):
                raise PainterError(f"cannot {wanted[done]}: {error}") from error
            painting = with_edit_listed(painting, replace(wanted[done], optional=True))
    return painting


def _mirrored(painting: Painting, edit: Edit) -> Painting:
    """Every stroke is mirrored, so this needs no retouch."""
    strokes, regions = painting.strokes, painting.regions
    turn, back = np.array([-1, 1]), (snapped(painting.aspect), 0)
    points = np.where(painting.scraped[:, None, None], SCRAPED, strokes.points * turn + back)
    return replace(
        with_edit_listed(painting, edit),
        strokes=replace(strokes, points=points),
        regions=replace(regions, points=regions.points * turn + back),
        scene=painting.scene and edits.mirrored(painting.scene),
        retouches=tuple(replace(each, area=each.area[:, ::-1]) for each in painting.retouches),
    )


def _seed(painting: Painting, name: str, attempt: int = 0) -> int:
    return zlib.crc32(
        f"{painting.recipe.seed_of('composition')} {name} {len(painting.recipe.edits)} {attempt}".encode()
    )


def _request(painting: Painting, seed: int) -> SceneRequest:
    """For built-in things in the painting's own colors."""
    artist = Artist(painting.artist, painting.palette, (), edited_chain=painting.chain)
    supply = supply_of(artist, np.zeros(0), painting.chain)
    return SceneRequest(artist, np.zeros(0), painting.aspect, style_of_painting(painting), supply, seed, seed)


def _rerolled(painting: Painting, scene: Scene, old: Thing, artist: Artist | None) -> Scene:
    """With another thing in its place: the first that plainly differs, or else the one that differs most."""
    if artist is None:
        raise PainterError(f"a reroll draws the thing anew, so it needs the painting's artist, {painting.artist}")
    size = canvas_size(scene.aspect, MAP_PIXELS)
    before, tried = plain(scene, size), []
    for attempt in range(REROLLS):
        new = replace(_another(painting, old, artist, _seed(painting, old.id, attempt)), id=old.id, depth=old.depth)
        changed = edits.with_things(scene, [new if thing is old else thing for thing in scene.things])
        gaps = length(to_lab(plain(changed, size).pixels) - to_lab(before.pixels)).clip(0, 2 * UNLIKE)
        tried.append((gaps.sum(dtype=float) / ((before.thing == scene.things.index(old)).sum() + 1), attempt, changed))
        if tried[-1][0] > UNLIKE:
            break
    gap, _, changed = max(tried)
    least = ALIKE if len(old.shapes) > 1 else UNLIKE  # one plain shape in another off-white is no other
    return changed if gap > least else _in_another_color(painting, scene, old)


def _in_another_color(painting: Painting, scene: Scene, old: Thing) -> Scene:
    """All that can change of a thing that is always drawn alike, such as a block or a plain ground."""
    gaps = np.linalg.norm(painting.palette.lab - to_lab(np.array(old.color)), axis=1)
    unlike = painting.palette.rgb[gaps > UNLIKE]
    if not len(unlike):
        raise edits.Inapplicable(f"{old.id} has no other form or color in this palette")
    return edits.edited(scene, Edit.recolor(old.id, to_hex(unlike[_seed(painting, old.id) % len(unlike)])))


def _another(painting: Painting, old: Thing, artist: Artist, seed: int) -> Thing:
    """An object is drawn on its own, and takes the old one's place and height. Scenery comes from the whole scene."""
    kind, earlier = old.category, painting.recipe.edits
    if kind in STANDING | FLOATING and layouts_with((kind,)):
        new = specimen(kind, _request(painting, seed))
        new = new.stood(old.foot, old.height / new.height)
        redrawn, repeated = scene_of_painting(painting).holding([replace(new, id=old.id)]), [RECOLOR]
    else:
        assert painting.scene is not None
        layout = painting.layout if painting.layout in LAYOUTS else AUTO
        source = source_for(artist, replace(painting.recipe, layout=layout, aspect=painting.aspect, with_things=()))
        # The scene's own seed finds the composition again, even one that a search for some kind of thing chose.
        request = replace(source.request, seed=painting.scene.seed, rerolled={old.id: seed}, color_seed=seed)
        redrawn = edits.recolored_scene(
            source.scene_for(request), in_turn(*coloring_for(source.mood, painting.recipe).changes)
        )
        if old.id not in (thing.id for thing in redrawn.things):
            raise edits.Inapplicable(f"{artist.name} cannot draw {old.id} again")
        repeated = [RECOLOR, MOVE, FLIP]
    for edit in earlier:
        if edit.action in repeated and edit.thing in (old.id, WHOLE) and not edit.optional:
            redrawn = edits.edited(redrawn, edit)
    return edits.named(redrawn, old.id)


def _why_no_things(painting: Painting) -> str:
    if painting.layout in PATHS:
        return f"this painting is in the layout {painting.layout}"
    return (
        "this painting is of a photo" if painting.layout not in LAYOUTS else "this painting was saved by Painter 0.1.0"
    )

"""Draws sample paintings for the bundled painters: python -m scripts.draw_samples [NAME...]

New samples make another artist, which is no longer that of the paintings that users have saved.
"""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image

from painter.base.fields import fitted, noise
from painter.brush.brushwork import brush
from painter.brush.style import style_of
from painter.color.oklab import to_lab, to_rgb
from painter.model.artist import ColorAreas
from painter.model.painting import Surface
from painter.model.recipe import Recipe
from painter.model.strokes import Regions, Strokes
from painter.render.replay import render
from painter.scenes import registry as layouts
from painter.scenes.built_in import roles
from painter.scenes.built_in.builder import SceneBuilder
from painter.scenes.built_in.coloring import Uncolored
from painter.scenes.built_in.layout import BuiltInLayout
from painter.scenes.built_in.layouts.blocks import SPOTS
from painter.scenes.request import ColorSupply, ThingSeeds
from painter.target.aiming import target_of
from painter.target.plain import plain
from painter.target.regions import restacked
from scripts import cut_paper
from scripts.fictional_artists import PAINTERS, ROLES, SCHEMES, Painter

FOLDER = Path(__file__).resolve().parents[1] / "assets" / "sample_paintings"
PIXELS = 1000 * 750
STREAK, STREAK_COLORS = (12, 3), (1.0, 0.3, 0.45)  # with no samples to restyle after, the marks are streaks of noise
# The roles that a scheme leaves out borrow these colors, one for each variety in turn. A number is an accent.
BORROWED = {
    "SNOW": "CLOUD",
    "WALL": "CLOUD",
    "CLOTH": "CLOUD",
    "ROAD": "HORIZON",
    "ROCK": "EARTH",
    "HAY": "FIELD",
    "LEMON": "SUN",
    "GLAZE": "WATER",
    "WOOD": "EARTH",
    "BARK": "LINE",
    "GROUND": "HORIZON SKY",
    "BACKDROP": "SKY DISTANCE WATER",
    "BLOSSOM": "CLOUD 0",
    "FRUIT": "FIELD ROOF",
    "ACCENT": "0 1 2 3 DISTANCE LEAVES",
    "LEAVES": "LEAVES MEADOW",
    "MEADOW": "MEADOW LEAVES",
    "ANY": "WATER FIELD ROOF DISTANCE MEADOW SKY EARTH",
}


def place_of(role: roles.Role, variety: int, colors: int) -> int:
    names = ROLES.split()
    name = next((name for name, known in vars(roles).items() if known == role), None)
    unnamed = str(SPOTS.index(role)) if role in SPOTS else "SKY CLOUD HORIZON MEADOW"
    choices = BORROWED.get(name, name) if name else unnamed
    choice = choices.split()[variety % len(choices.split())]
    return len(names) + int(choice) % (colors - len(names)) if choice.isdigit() else names.index(choice)


def draw(painter: Painter, layout: str, scheme: str, seed: int) -> Image.Image:
    rng = np.random.default_rng(seed)
    colors = to_lab(np.frombuffer(bytes.fromhex("".join(SCHEMES[scheme])), np.uint8).reshape(-1, 3))
    count, style = len(colors), style_of(painter.hand, Recipe())
    texture = painter.hand.texture * np.where(np.arange(count) < 5, 0.8, 1.25)  # the air is calmer than the land
    color_areas = ColorAreas(colors, np.full(count, 1 / count), np.full(count, 0.5), texture)
    scene = SceneBuilder(painter.aspect, style, ThingSeeds(seed, {}), night=scheme == "night")
    subject = layouts.load(layout)
    assert isinstance(subject, BuiltInLayout)
    subject.draw(scene)
    uncolored = Uncolored(scene)
    chosen = np.array([place_of(*pigment, count) for pigment in uncolored.pigments])
    finished = uncolored.colored(ColorSupply(colors, colors, color_areas), chosen, 0.0)
    picture, style = plain(finished), scene.style
    whole = np.ones(picture.thing.shape, bool)
    regions = restacked(Regions.none(), None, finished, picture, whole, style)
    target = target_of(picture, regions, style, finished.focus)
    streaks = np.dstack([strength * noise(rng, *whole.shape[::-1], *STREAK) for strength in STREAK_COLORS])
    target = replace(target, color=target.color + np.float32(painter.hand.texture * (1 - style.flat)) * streaks)

    # These painters have no chain yet: they dip the brush anywhere in their target.
    dips = np.concatenate([target.washes, rng.choice(target.color.reshape(-1, 3), 3 * len(target.washes) + 500)])
    palette = rng.choice(dips, 120)
    wanted = rng.choice(dips, style.strokes)
    states = np.square(wanted[:, None] - palette).sum(2).argmin(1)
    marks = brush(target, states, palette, style, rng, whole)
    strokes = Strokes(
        marks.points, marks.width, to_rgb(marks.tint), marks.tip, marks.region, marks.softness, marks.dryness
    )
    surface = Surface(painter.aspect, to_rgb(colors[1]), strokes, regions, painter.medium, style.roughness)
    return Image.fromarray(render(surface, fitted(painter.aspect, PIXELS)))


def main(names: list[str]) -> None:
    for name in names or [*PAINTERS, cut_paper.NAME]:
        folder = FOLDER / name
        folder.mkdir(exist_ok=True)
        if name == cut_paper.NAME:
            cut_paper.draw_all(folder)
            continue
        painter = PAINTERS[name]
        (folder / "ABOUT.md").write_text(painter.about + "\n", encoding="utf-8")
        for title, *subject in painter.pictures:
            draw(painter, *subject).save(folder / f"{title}.jpg", quality=86, optimize=True)


if __name__ == "__main__":
    main(sys.argv[1:])

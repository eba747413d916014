"""Draws the sample paintings of the bundled painters: python -m scripts.draw_samples [NAME...]"""

import sys
from pathlib import Path

import numpy as np
from PIL import Image

from painter.base.arrays import Array
from painter.base.fields import blur, fitted
from painter.color.oklab import to_lab, to_rgb
from painter.compose import roles
from painter.compose.brushwork import brush
from painter.compose.layout import SceneLayout
from painter.compose.manner import manner_of
from painter.compose.plan import Plan
from painter.compose.scene import Scene
from painter.compose.staging import stage_as
from painter.compose.stock import Stock
from painter.model.color_areas import SWATCH, SWATCH_STEP, ColorAreas
from painter.model.painting import Surface
from painter.model.recipe import Recipe
from painter.model.strokes import Strokes
from painter.render.replay import render
from painter.scenes import registry as layouts
from painter.scenes.built_in.layouts.blocks import SPOTS
from scripts.fictional_artists import PAINTERS, ROLES, SCHEMES, Painter

FOLDER = Path(__file__).resolve().parents[1] / "assets" / "sample_paintings"
PIXELS = 1000 * 750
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


def swatches(count: int, texture: Array, rng: np.random.Generator) -> Array:
    streaks = [blur(rng.standard_normal((SWATCH // 2, SWATCH // 8, 3), np.float32), 0.4) for _ in range(count)]
    marks = np.array(streaks).repeat(2, 1).repeat(8, 2) * (1.0, 0.28, 0.42) * texture[:, None, None, None]
    return np.round(marks / SWATCH_STEP).astype(np.int8)


def draw(painter: Painter, layout: str, scheme: str, seed: int) -> Image.Image:
    rng = np.random.default_rng(seed)
    colors = to_lab(np.frombuffer(bytes.fromhex("".join(SCHEMES[scheme])), np.uint8).reshape(-1, 3))
    count, manner = len(colors), manner_of(painter.hand, Recipe())
    texture = painter.hand.texture * np.where(np.arange(count) < 5, 0.8, 1.25)  # the air is calmer than the land
    passages = ColorAreas(
        colors, np.full(count, 1 / count), np.full(count, 0.5), texture, swatches(count, texture, rng)
    )
    scene = Scene(painter.aspect, manner, np.random.default_rng(seed), night=scheme == "night")
    subject = layouts.load(layout)
    assert isinstance(subject, SceneLayout)
    subject.draw(scene)
    chosen = np.array(
        [place_of(role, scene.roles[:place].count(role), count) for place, role in enumerate(scene.roles)]
    )
    study = stage_as(scene, Plan.of(scene), Stock(colors, colors, passages), chosen, 0.0, rng)

    # These painters have no chain yet: they dip the brush anywhere in their study.
    dips = np.concatenate([study.washes, rng.choice(study.color.reshape(-1, 3), 3 * len(study.washes) + 500)])
    palette = rng.choice(dips, 120)
    wanted = rng.choice(dips, manner.strokes)
    states = np.square(wanted[:, None] - palette).sum(2).argmin(1)
    marks = brush(study, states, palette, scene.manner, rng)
    strokes = Strokes.of(marks.points, marks.width, to_rgb(marks.tints), **marks.manner)
    surface = Surface(painter.aspect, to_rgb(colors[1]), strokes, study.regions, painter.medium, manner.roughness)
    return Image.fromarray(render(surface, fitted(painter.aspect, PIXELS)))


def main(names: list[str]) -> None:
    for name in names or PAINTERS:
        painter, folder = PAINTERS[name], FOLDER / name
        folder.mkdir(exist_ok=True)
        (folder / "ABOUT.md").write_text(painter.about + "\n", encoding="utf-8")
        for title, *subject in painter.pictures:
            draw(painter, *subject).save(folder / f"{title}.jpg", quality=86, optimize=True)


if __name__ == "__main__":
    main(sys.argv[1:])

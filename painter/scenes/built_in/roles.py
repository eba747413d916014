"""The roles in a built-in layout, such as sky or bark, and which of an artist's color areas each prefers.

A role holds weights, by which `coloring.py` scores every color area. Call it for a paint: `SKY(-0.5)` is a deep sky.
"""

from typing import NamedTuple

RED, ORANGE, YELLOW, GREEN, BLUE = 0.45, 1.05, 1.65, 2.35, 4.3  # hue angles in OKLab


class Role(NamedTuple):
    light: float = 0.0  # positive for light color areas, negative for dark
    height: float | None = None  # where in a sample such a color area would lie
    hue: float = 0.0
    hued: float = 0.0  # how much the hue matters
    vivid: float = 0.0
    calm: float = 0.0
    airy: float = 0.0  # how much it shuns greens and browns
    darkest: float = 0.0  # a color area darker than this is lifted toward it
    pure: bool = False  # its color is the point of it, so it is neither mottled nor shifted much
    common: float = 1.0  # positive for color areas that cover much; near 0, rare accents will do
    color: tuple[float, ...] = ()  # in OKLab, if it is given and not chosen, as by a sketch

    def __call__(self, tone: float = 0.0, haze: float = 0.0, variety: int = 0) -> "Paint":
        return Paint((self, variety), tone, haze)


Pigment = tuple[Role, int]  # a role and a variety of it. Each pigment in a scene gets one color


class Paint(NamedTuple):
    pigment: Pigment
    tone: float  # -1 is its shadow and 1 its light
    haze: float  # how far it has faded into the air

    def __call__(self, lighter: float, hazier: float = 0.0) -> "Paint":
        return Paint(self.pigment, self.tone + lighter, self.haze + hazier)


ANY = Role()
GROUND = Role(calm=0.6, light=1.6, vivid=-0.3, common=3.0)
ACCENT = Role(pure=True, vivid=1.5, light=0.3, common=0.0)
LINE = Role(light=-4.0, vivid=-0.8, common=0.25)
SKY = Role(darkest=0.76, light=0.9, height=0.1, hue=BLUE, hued=1.5, vivid=0.4, calm=0.4, airy=2.5, common=0.6)
HORIZON = Role(darkest=0.86, light=1.7, height=0.25, calm=0.5, airy=2.0, common=0.7)
CLOUD = Role(darkest=0.9, light=2.2, height=0.2, vivid=-0.2, calm=0.2, airy=1.0, common=0.4)
SUN = Role(pure=True, light=2.0, hue=(ORANGE + YELLOW) / 2, hued=1.0, vivid=0.6, common=0.0)
SNOW = Role(pure=True, light=4.5, vivid=-0.6, calm=0.2, common=0.2)
DISTANCE = Role(light=-0.5, height=0.4, hue=BLUE, hued=0.9, common=0.5)
ROCK = Role(light=-0.3, height=0.55, hue=ORANGE - 0.3, hued=0.7, vivid=-0.6, common=0.7)
MEADOW = Role(height=0.75, hue=GREEN - 0.2, hued=1.2, vivid=0.3)
FIELD = Role(light=0.5, height=0.7, hue=YELLOW, hued=0.6, vivid=0.4)
EARTH = Role(height=0.85, hue=ORANGE, hued=0.7, vivid=0.3)
HAY = Role(light=0.2, hue=(ORANGE + YELLOW) / 2, hued=2.5, vivid=0.2, common=0.5)
ROAD = Role(light=1.4, calm=0.2, vivid=-0.3, height=0.75, hue=ORANGE + 0.2, hued=1.4, common=0.4)
LEAVES = Role(darkest=0.42, light=-0.7, hue=GREEN, hued=1.5, calm=-0.3, common=0.7)
EVERGREEN = Role(darkest=0.36, light=-2.0, hue=GREEN, hued=1.1, common=0.5)
BARK = Role(light=-2.2, hue=ORANGE, hued=0.4, vivid=-1.0, common=0.3)
WATER = Role(light=-0.1, height=0.65, hue=BLUE, hued=2.0, vivid=0.3, calm=0.2, airy=1.0, common=0.6)
WALL = Role(pure=True, light=2.2, hue=ORANGE + 0.3, hued=0.6, calm=0.2, common=0.1)
ROOF = Role(pure=True, light=-0.3, hue=RED + 0.2, hued=2.0, vivid=0.6, common=0.1)
BLOSSOM = Role(pure=True, light=1.6, vivid=0.4, hue=GREEN + 3.14, hued=0.5, common=0.1)
FRUIT = Role(light=0.2, hue=ORANGE, hued=2.2, vivid=1.5, pure=True, common=0.0)
LEMON = Role(light=1.0, hue=YELLOW, hued=2.2, vivid=1.3, pure=True, common=0.0)
GLAZE = Role(hue=BLUE, hued=1.5, vivid=0.6, pure=True, common=0.1)
WOOD = Role(light=-0.4, hue=ORANGE, hued=1.5, calm=0.2, height=0.85)
BACKDROP = Role(light=-0.4, height=0.2, vivid=0.6, calm=0.3, common=1.2)
CLOTH = Role(light=2.8, height=0.75, vivid=-0.4, calm=0.2, common=0.7)

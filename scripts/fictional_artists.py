"""The bundled painters, who are fictional: each one's hand, medium, subjects and schemes of color."""

from dataclasses import dataclass

from painter.model.hand import Hand

# A scheme gives the colors of these roles, in this order: air and water, then the land. Its accents follow.
ROLES = "SKY HORIZON CLOUD SUN DISTANCE WATER MEADOW FIELD EARTH LEAVES EVERGREEN ROOF LINE"


@dataclass(frozen=True)
class Painter:
    about: str
    hand: Hand
    medium: str
    aspect: float
    pictures: tuple[tuple[str, str, str, int], ...]  # title, layout, scheme and seed


SCHEMES = {
    "noon": (
        "2f6fc0 a9d8e0 fbf3dc ffd447 5f74bd 1f6aa8",
        "6fa13a f0b62c d9822b 3f8440 14483c d2452c 14213d",
        "e8552f 8a62c0",
    ),
    "sunset": (
        "3d58a8 ffbe62 ffe2b4 fff07a 8a5aa5 31549c",
        "8f9a32 f2a030 c65a2c 4f7035 1c3a44 c93a2e 201a3c",
        "ef6a4a ffd34e",
    ),
    "night": (
        "142c78 3f8fc0 a8d2dc ffd93b 2c3f94 16368a",
        "2c7a6e d9a62e 2e4f88 1f6660 0b2a38 e08428 0a1230",
        "f6c445 78b8d8",
    ),
    "spring": (
        "2f86c4 f0ecd0 fffbea ffe36a 5f78c4 2478b0",
        "5ca040 e8c440 8a66c0 2f7c44 124238 e0603a 1a2c44",
        "f08aa4 e8442e",
    ),
    "autumn": (
        "238a9c c8e0b8 fdf0cc ffd23f 6672b0 1d6c8c",
        "9aa636 f2b830 c2502a d98428 2a4a34 b82e28 23203a",
        "e2682a f4d060",
    ),
    "indigo": (
        "1f4f86 f1e4c4 fbf4e2 e8694a 4f7396 1f66a0",
        "7f9c6a dcc48a a89468 46704e 1c3c38 b5503a 161c26",
        "d85a40 e8b84a",
    ),
    "dawn": (
        "c65a56 f6e2c0 fdf3e0 f0a060 5f6a98 2c6c9c",
        "6f9470 e2c890 8f8468 4a6e56 1e3836 a8463a 1c1a26",
        "e88a80 f0c860",
    ),
    "snow": (
        "2a3444 dcdcd2 f8f6ee d85a44 7c8ea4 28588a",
        "dfe3e0 f0ece0 a9b4bc 5a7068 24343a 9c4a3c 14181e",
        "c8503c e0c078",
    ),
    "jade": (
        "2c7c8c f2e8c4 fcf6e2 f0b048 4c8488 1c7890",
        "8fae5c e6cc78 b09058 4c8450 1a443a c85c34 172224",
        "e07a5c f2d070",
    ),
    "lilac": (
        "8fb2e4 f6dfd8 fdf4ec ffe09a a29ad8 6f96d0",
        "8fbc8a ead694 dca898 5f9c80 3a6474 e27a78 3c3c68",
        "ee94b4 a884d8",
    ),
    "peach": (
        "a8cfd8 fde6c4 fff8ec ffd478 b4a0cc 6cacbc",
        "a8c47c f4d080 e4a078 74a468 3c6c60 e8684c 4c3c54",
        "f8a070 f4c84c",
    ),
    "iris": (
        "7c98dc dcdcf4 faf4f4 fce49c 8884cc 5478c4",
        "78b49c d8dc9c b89cc8 4c9484 2c5068 d86890 2c3060",
        "9c74d4 f4b4c8",
    ),
    "mist": (
        "8fb8d8 fbf5e8 ffffff f8cf80 8fa4cc 7fb4d0",
        "b4cc94 f0e0a8 e0c09c 84b088 4c7c80 d8806c 44506c",
        "e89c9c f0c470",
    ),
    "rose": (
        "b4b4e0 fdeedd fffdf8 f8b878 b49cc4 94b4dc",
        "c4d0a0 f6dcb0 e4b4a0 98b494 5c7c8c dc7c70 54486c",
        "ec94a4 f4cc84",
    ),
    "primary": (
        "f2eee2 f6f2e6 fbf8f0 f6c414 d8d8d4 1c4ca0",
        "e4e2da f6c414 f0ece0 ece8dc 1c1c22 d82c20 141418",
        "d82c20 1c4ca0 f6c414",
    ),
    "harbor": (
        "efe8d6 f4eee0 faf6ea eea428 c8d4d0 14707c",
        "e2dccb eea428 efe8d6 ece4d0 1c2c3c e25a38 161c28",
        "e25a38 14707c eea428",
    ),
    "cream": (
        "f2e6c8 f4ead0 fdf8ea f8c020 8c64b0 2458b0",
        "2c9c7c f8c020 f0e2c0 e88c9c 1c3460 e03c28 16141c",
        "e03c28 2458b0 f8c020 2c9c7c",
    ),
    "midnight": (
        "181e40 1c2448 f8f0dc f8c030 7858b8 2c78d0",
        "28b090 f8c030 202850 f080a0 30386c f05030 0a0a14",
        "f05030 3c94e0 f8c030 f080a0",
    ),
}

PAINTERS = {
    "mira-solen": Painter(
        "Fictional. Sunlit country in thick, swirling oil.",
        Hand(texture=0.036, flat=0.0, alternation=0.62, grain=0.49, coherence=0.53, hardness=0.8),
        "oil",
        4 / 3,
        (
            ("noon", "hills", "noon", 3),
            ("evening-river", "water", "sunset", 2),
            ("stars-over-the-farm", "hills", "night", 1),
            ("the-cypress-road", "hills", "spring", 12),
            ("october", "hills", "autumn", 7),
            ("the-cape", "water", "noon", 4),
            ("last-light", "hills", "sunset", 9),
            ("the-river-by-night", "water", "night", 14),
        ),
    ),
    "tomo-harukaze": Painter(
        "Fictional. Woodblock views of mountains, mist and sea.",
        Hand(texture=0.02, flat=0.35, alternation=0.92, grain=0.43, coherence=0.5, hardness=0.75),
        "ink",
        3 / 2,
        (
            ("clear-morning", "peaks", "indigo", 1),
            ("red-dawn", "peaks", "dawn", 3),
            ("after-snow", "peaks", "snow", 4),
            ("the-valley", "hills", "jade", 2),
            ("sails-returning", "water", "jade", 15),
            ("open-sea", "water", "indigo", 7),
            ("pine-cape", "water", "dawn", 4),
            ("the-far-summit", "peaks", "indigo", 9),
        ),
    ),
    "odile-brume": Painter(
        "Fictional. Gardens and flowers in soft pastel.",
        Hand(texture=0.02, flat=0.0, alternation=0.6, grain=0.41, coherence=0.42, hardness=0.62),
        "pastel",
        1.0,
        (
            ("the-iris-walk", "garden", "iris", 1),
            ("asters", "bouquet", "lilac", 1),
            ("the-border", "garden", "peach", 5),
            ("summer-jug", "bouquet", "peach", 2),
            ("two-cypresses", "garden", "lilac", 14),
            ("the-green-bottle", "bouquet", "iris", 4),
            ("apples", "bouquet", "peach", 3),
            ("june", "bouquet", "peach", 8),
        ),
    ),
    "wren-aldermere": Painter(
        "Fictional. Pale shores and fields in watercolor.",
        Hand(texture=0.008, flat=0.3, alternation=0.76, grain=0.33, coherence=0.45, hardness=0.62),
        "watercolor",
        3 / 2,
        (
            ("still-water", "water", "mist", 2),
            ("the-downs", "hills", "mist", 5),
            ("rose-morning", "water", "rose", 6),
            ("the-loch", "peaks", "mist", 5),
            ("the-lane", "hills", "rose", 8),
            ("red-cliffs", "water", "mist", 4),
            ("far-snow", "peaks", "rose", 8),
            ("the-estuary", "water", "rose", 11),
        ),
    ),
    "iver-kvadrat": Painter(
        "Fictional. Ruled bars and planes of flat color.",
        Hand(texture=0.004, flat=0.7, alternation=0.95, ruled=0.9, bar=0.016, busy=0.27),
        "oil",
        1.0,
        tuple((f"order-{number}", "blocks", ("primary", "harbor")[number % 2], number) for number in range(1, 9)),
    ),
    "zefa-orbita": Painter(
        "Fictional. Discs, wedges and lines afloat.",
        Hand(texture=0.008, flat=0.5, alternation=0.9, grain=0.38, coherence=0.5, hardness=0.75, busy=0.34),
        "oil",
        4 / 3,
        tuple(
            (f"music-{number}", "shapes", ("cream", "cream", "midnight")[number % 3], number) for number in range(1, 9)
        ),
    ),
}

"""The largest inputs that Painter takes."""

from painter.base.errors import require

PICTURE_PIXELS = 420_000_000
DECODING_BYTES = 1_700_000_000  # some formats take more than others for each pixel
SAMPLES = 5_000
SEQUENCE_STEPS = 20_000_000
SEQUENCES = 1_000_000
TEXT_BYTES = 250_000_000
MATRIX_BYTES = 5_000_000
SVG_BYTES = 50_000_000
SVG_SECONDS = 120
SVG_DEPTH = 200
SVG_ELEMENTS = 100_000
COLORS = 256
PALETTE_COLORS = 4_096  # to choose from
SIDE_PIXELS = 20_000
STROKES = 500_000
STROKE_POINTS = 32
REGION_POINTS = 2_000_000
ORDER = 4
ASPECT = 20.0
SEED = 2**32 - 1
PROFILE_BYTES = 1_500_000_000  # unpacked
PAINTING_BYTES = 250_000_000  # unpacked
STORED_TEXT_BYTES = 40_000_000  # the names and shapes in either
REPLAY_SIDE_PIXELS = 4_096
EDITS = 200  # of one painting
BATCH = 10_000


def check(count: int, most: int, what: str) -> None:
    require(count <= most, f"it holds more than the limit of {most:,} {what}")

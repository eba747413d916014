"""Options that several commands share. Those of a recipe or a reading come from each setting's one declaration."""

from pathlib import Path
from typing import Annotated, Any

from painter.base.errors import PainterError
from painter.cli.parsing import JSON, Group, Option
from painter.export.formats import FORMAT_OPTIONS, SUFFIXES
from painter.export.measures import PAPERS
from painter.model.checks import Setting, settings_of
from painter.model.page import PRINT_DPI
from painter.model.recipe import AUTO
from painter.readers.reading import Reading
from painter.render.media import MEDIA
from painter.scenes.registry import LAYOUTS

CHOICES = {"layout": LAYOUTS, "medium": MEDIA}
EXAMPLES = {
    "move": "0.1,-0.05",
    "copy": "0.2,0",
    "add": "0.3,0.8",
    "label": "0.5,0.7",
    "resize": "1.5",
    "strength": "0.5",
    "weights": "3,1",
}


def options_for(owner: type) -> Group:
    return {name: _option_for(name, declared) for name, declared in settings_of(owner).items()}


def _option_for(name: str, declared: Setting) -> Option:
    facts = [] if declared.low is None else [f"{declared.low:,} to {declared.high:,}"]
    if name in CHOICES:
        facts.append(", ".join(CHOICES[name]))
    if declared.default is not None and name != "seed":
        facts.append(f"default {declared.default}")
    words = f"{declared.help} [{'; '.join(facts)}]" if facts else declared.help
    shown = {int: "N", float: "X"}.get(declared.kind, name.upper())
    return Option(f"--{name.replace('_', '-')} {shown}", words, declared.kind)


FORCE = Option("--force", "Replace a file that exists.", bool)
READING = options_for(Reading) | {
    "tokens": Option("--tokens", "Open samples with START and close with END."),
    "header": Option("--header", "Whether the first line is a header, above a sequence a line."),
    "exact_names": Option("--exact-names", "Keep AA, Aa and aa apart; take words as written."),
}
PAGE = {
    "size": Option("--size WxH", "Pixels, or the longer side alone; about 2048x1536 if unset."),
    "paper": Option("--paper NAME", f"{', '.join(PAPERS)}; A3-portrait, A3-landscape; 30x40cm, 8x10in."),
    "dpi": Option("--dpi N", f"Pixels to the inch. [default {PRINT_DPI}]", float),
    "panels": Option("--panels N|AxB", "Split it across N pages in a row, or a grid such as 2x2."),
    "margin": Option("--margin LENGTH", "An even white margin, such as 2cm."),
    "bleed": Option("--bleed LENGTH", "Extra to trim off, such as 3mm."),
    "crop_at": Option("--crop-at X,Y", "Crop around this point, from 0,0 (top left) to 1,1."),
    **{each.name: Option(f"--{each.name}", each.help) for each in FORMAT_OPTIONS},
    "force": FORCE,
}
ARTIST_HELP = "A listed name, a .artist file, a folder of samples or one sample file."

ArtistName = Annotated[str, Option("ARTIST", ARTIST_HELP)]
Output = Annotated[Path, Option("-o --output FILE", f"Its extension picks the format: {SUFFIXES}.", required=True)]
Force = Annotated[bool, FORCE]
AsJson = Annotated[bool, JSON]
Matrix = Annotated[Path | None, Option("--matrix FILE.csv", "Use this matrix, not the learned one.")]
ReadingOptions = Annotated[dict[str, Any], READING]
PageOptions = Annotated[dict[str, Any], PAGE]


def numbers_in(option: str, text: str, separator: str = ",") -> tuple[float, ...]:
    try:
        return tuple(map(float, text.split(separator)))
    except ValueError:
        example = EXAMPLES.get(option, "0,0,0.5,0.25")
        raise PainterError(f"--{option} takes numbers such as {example}, not {text!r}") from None


def chooses_order(reading: dict[str, Any]) -> bool:
    return Reading(**reading).order == AUTO

"""Options that several commands share. Those of a recipe or a reading come from each setting's one declaration."""

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from painter.base.errors import PainterError
from painter.export.formats import FORMAT_OPTIONS
from painter.export.measures import PAPERS
from painter.model.page import PRINT_DPI
from painter.model.recipe import AUTO, Recipe
from painter.model.setting import Name, Setting, settings_of
from painter.readers.reading import Reading
from painter.render.media import MEDIA
from painter.scenes.registry import LAYOUTS

Command = Callable[..., None]
Group = dict[str, Any]
"""Annotated options by name. Each is None until it is given."""

CHOICES = {"layout": LAYOUTS, "medium": MEDIA}
EXAMPLES = {
    "move": "0.1,-0.05",
    "copy": "0.2,0",
    "add": "0.3,0.8",
    "label": "0.5,0.7",
    "resize": "1.5",
    "strength": "0.5",
}
ARTIST_HELP = "A listed name, a .artist file, a folder of samples or one sample file."
ArtistName = Annotated[str, Argument(metavar="ARTIST", help=ARTIST_HELP, show_default=False)]
Force = Annotated[bool, Option("--force", help="Replace a file that exists.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]
Matrix = Annotated[Path | None, Option("--matrix", metavar="FILE.csv", help="Use this matrix, not the learned one.")]


def option_for(name: str, declared: Setting) -> Any:
    facts = [] if declared.low is None else [f"{declared.low:,} to {declared.high:,}"]
    if name in CHOICES:
        facts.append(", ".join(CHOICES[name]))
    if declared.default is not None and name != "seed":
        facts.append(f"default {declared.default}")
    words = f"{declared.help}  [{'; '.join(facts)}]" if facts else declared.help
    metavar = {int: "N", float: "X", Name: "STATE"}.get(declared.kind, name.upper())
    kind = str if declared.kind is Name else declared.kind
    return Annotated[kind | None, Option(f"--{name.replace('_', '-')}", metavar=metavar, help=words)]


def options_for(owner: type) -> Group:
    return {name: option_for(name, declared) for name, declared in settings_of(owner).items()}


RECIPE = options_for(Recipe)
READING = options_for(Reading) | {
    "tokens": Annotated[
        bool | None, Option("--tokens/--no-tokens", help="Open samples with START and close with END.")
    ],
    "header": Annotated[
        bool | None, Option("--header/--no-header", help="Whether the first line is a header, above a sequence a line.")
    ],
    "exact_names": Annotated[
        bool | None, Option("--exact-names/--no-exact-names", help="Keep AA, Aa and aa apart; take words as written.")
    ],
}
EXPORT = {
    "size": Annotated[
        str | None, Option("--size", metavar="WxH", help="Pixels, or the longer side alone; about 2048x1536 if unset.")
    ],
    "paper": Annotated[
        str | None,
        Option("--paper", metavar="NAME", help=f"{', '.join(PAPERS)}; A3-portrait, A3-landscape; 30x40cm, 8x10in."),
    ],
    "dpi": Annotated[float | None, Option("--dpi", metavar="N", help=f"Pixels to the inch.  [default {PRINT_DPI}]")],
    "panels": Annotated[
        str | None, Option("--panels", metavar="N|AxB", help="Split it across N pages in a row, or a grid such as 2x2.")
    ],
    "margin": Annotated[str | None, Option("--margin", metavar="LENGTH", help="An even white margin, such as 2cm.")],
    "bleed": Annotated[str | None, Option("--bleed", metavar="LENGTH", help="Extra to trim off, such as 3mm.")],
    "crop_at": Annotated[
        str | None,
        Option("--crop-at", metavar="X,Y", help="Crop around this point, from 0,0 (top left) to 1,1."),
    ],
    **{
        each.name: Annotated[bool | None, Option(f"--{each.name}/--no-{each.name}", help=each.help)]
        for each in FORMAT_OPTIONS
    },
    "force": Force,
}


def repeated(name: str, metavar: str, help: str) -> Any:
    return Annotated[list[str] | None, Option(f"--{name}", metavar=metavar, help=help)]


def numbers_in(option: str, text: str, separator: str = ",") -> tuple[float, ...]:
    try:
        return tuple(map(float, text.split(separator)))
    except ValueError:
        example = EXAMPLES.get(option, "0,0,0.5,0.25")
        raise PainterError(f"--{option} takes numbers such as {example}, not {text!r}") from None


def chooses_order(reading: dict[str, Any]) -> bool:
    return Reading(**reading).order == AUTO


def grouped(**groups: Group) -> Callable[[Command], Command]:
    """Shows Typer a whole group of options in place of one parameter, which gets those given, as a dict.

    @grouped(reading=READING)
    def learn(source: str, *, reading: dict[str, Any]) -> None: ...
    """

    def expand(command: Command) -> Command:
        @functools.wraps(command)
        def gather(**given: Any) -> None:
            for parameter, group in groups.items():
                given[parameter] = {name: value for name in group if (value := given.pop(name)) is not None}
            command(**given)

        parameters: list[inspect.Parameter] = []
        for own in inspect.signature(command).parameters.values():
            if own.name in groups:
                parameters += [
                    inspect.Parameter(name, own.KEYWORD_ONLY, default=None, annotation=option)
                    for name, option in groups[own.name].items()
                ]
            else:
                parameters.append(own.replace(kind=own.KEYWORD_ONLY))
        vars(gather)["__signature__"] = inspect.Signature(parameters)
        gather.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return gather

    return expand

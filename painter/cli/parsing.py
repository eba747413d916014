"""Reads a command's options from the annotations of its function, and hands them to argparse.

    def show(artist: Annotated[str, Option("ARTIST", "A name.")], reading: Annotated[dict[str, Any], READING]): ...

A parameter takes one `Option`; or a `Group` of them, and gets those that were given, by name; or a list of them, and
gets each one's flag and words in the order given. A command that returns a result also takes --json.
"""

import re
from argparse import Action, ArgumentParser, ArgumentTypeError, BooleanOptionalAction, RawDescriptionHelpFormatter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from types import UnionType
from typing import Any, NamedTuple, NoReturn, get_args, get_origin

from painter.base.errors import PainterError, require

Command = Callable[..., Any]


class Option(NamedTuple):
    usage: str  # as help shows it: "-o --output FILE" or "--force"; for an argument, "ARTIST", "[FILE]" or "SOURCE..."
    help: str = ""
    kind: Any = str  # within a group; otherwise it is the parameter's. A list may be repeated
    default: Any = None
    required: bool = False

    @property
    def flags(self) -> list[str]:
        return [word for word in self.usage.split() if word.startswith("-")]


Group = dict[str, Option]
JSON = Option("--json", "Print JSON.", bool)


class Parser(ArgumentParser):
    def __init__(self, prog: str, **choices: Any) -> None:
        layout = partial(RawDescriptionHelpFormatter, max_help_position=32)
        super().__init__(prog, allow_abbrev=False, formatter_class=layout, **choices)
        self.register("type", Path, _path)
        self._negative_number_matcher = re.compile("-[^-]")  # so that -0.1,0 and -> are values too

    def error(self, message: str) -> NoReturn:
        raise PainterError(f"{message}. See `{self.prog} --help`")

    def add(self, name: str, option: Option) -> None:
        shown, kind = option.usage.split()[len(option.flags) :], option.kind
        how = {"dest": name, "help": option.help, "default": option.default}
        if kind is bool and not option.default:
            how |= {"action": "store_true", "default": False}
        elif not shown:  # a switch that is on or unset, and so has a --no- form
            how["action"] = BooleanOptionalAction
        elif kind == list[tuple[str, ...]]:
            how |= {"action": _InOrder, "nargs": len(shown), "metavar": tuple(shown), "default": []}
        else:
            many, optional = get_origin(kind) is list, option.usage.startswith("[")
            how |= {"type": get_args(kind)[0] if many or isinstance(kind, UnionType) else kind, "metavar": shown[0]}
            if option.flags:
                how |= {"action": "append" if many else "store", "required": option.required}
            elif many or optional:
                how["nargs"] = "?" if not many else "*" if optional else "+"
        self.add_argument(*option.flags, **how)


def _path(word: str) -> Path:
    """An empty word, as from a shell variable that is unset, would mean the whole current folder."""
    if not word:
        raise ArgumentTypeError("the file's name is empty")
    return Path(word)


class _InOrder(Action):
    def __call__(self, parser: Any, namespace: Any, words: Any, flag: Any = None) -> None:
        getattr(namespace, self.dest).append((flag.removeprefix("--"), *words))


def options_of(command: Command) -> Iterator[tuple[str, Option]]:
    """Each one, with the name that its value gets."""
    for name, kind, declared in _parameters(command):
        if isinstance(declared, dict):
            yield from declared.items()
        else:
            for option in declared if isinstance(declared, list) else [declared]:
                yield name, option._replace(kind=kind)
    if command.__annotations__["return"]:
        yield "as_json", JSON


def parse(title: str, command: Command, words: Sequence[str]) -> dict[str, Any]:
    """The value of each of `options_of` this command."""
    arguments = [option.usage for _, option in options_of(command) if not option.flags]
    parser = Parser(title, usage=" ".join([title, "[OPTIONS]", *arguments]), description=command.__doc__)
    for name, option in options_of(command):
        parser.add(name, option)
        if option.kind in (Path, Path | None):
            require(sum(map(words.count, option.flags)) < 2, f"{option.usage} can be given only once")
    return vars(parser.parse_intermixed_args(words))


def call(command: Command, values: dict[str, Any]) -> Any:
    def given(group: Group) -> dict[str, Any]:
        return {name: values[name] for name in group if values[name] is not None}

    return command(*(given(each) if isinstance(each, dict) else values[name] for name, _, each in _parameters(command)))


def _parameters(command: Command) -> list[tuple[Any, ...]]:
    """The name, the type and the declaration of each."""
    return [(name, *get_args(hint)) for name, hint in command.__annotations__.items() if name != "return"]

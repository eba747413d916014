"""A model's fields declare what they may hold, and are checked once, as it is built. Imports no NumPy.

    class Dots(Checked):
        places: Annotated[Lengths, "dots 2"]
        colors: Annotated[Bytes, "dots 3"]
        wetness: Annotated[float, within(0, 1)]

A check takes a value and the field's name, and gives the value to keep. Text is an array's shape, in which a word
stands for the same length wherever the class uses it.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, fields
from typing import Annotated, Any, ClassVar, dataclass_transform

from painter.base import limits
from painter.base.errors import PainterError, require

Check = Callable[[Any, str], Any]
DECIMALS = 4  # of what a user places: finer than the eye can tell, and short enough for a recipe's text


@dataclass_transform(frozen_default=True, eq_default=False, field_specifiers=(field,))
class Checked:
    """Each subclass is a frozen dataclass. It equals only itself, unless it is declared with `eq=True`."""

    _checks: ClassVar[list[tuple[str, str, Check | str]]]

    def __init_subclass__(cls, eq: bool = False) -> None:
        made: Any = dataclass(frozen=True, eq=eq)(cls)
        cls._checks = [
            (each.name, f"the {cls.__name__.lower()}'s {each.name.replace('_', ' ')}", check)
            for each in fields(made)
            for check in getattr(each.type, "__metadata__", ())
        ]
        cls._checks += [(name, name, declared.check) for name, declared in settings_of(made).items()]

    def __post_init__(self) -> None:
        values, lengths = vars(self), dict[str, int]()
        for name, called, check in self._checks:
            if not isinstance(check, str):
                values[name] = check(values[name], called)
            elif not _has_shape(values[name].shape, check.split(), lengths):
                raise PainterError(f"{called} has the wrong shape, {values[name].shape}")
        self._check()

    def _check(self) -> None:
        """Whatever concerns several fields."""


def _has_shape(shape: tuple[int, ...], sides: list[str], lengths: dict[str, int]) -> bool:
    return len(shape) == len(sides) and all(
        length == (int(side) if side.isdecimal() else lengths.setdefault(side, length))
        for length, side in zip(shape, sides, strict=True)
    )


def check_names(owner: Any, names: Iterable[str], noun: str) -> None:
    """Refuses any that is not a field of this dataclass."""
    known = [each.name for each in fields(owner)]
    for name in names:
        require(name in known, f"there is no {noun} {name!r}; choose from {', '.join(known)}")


def given_fields(model: Any) -> dict[str, Any]:
    """Those that are not at their defaults."""
    return {each.name: value for each in fields(model) if (value := getattr(model, each.name)) != each.default}


def within(low: float, high: float, kind: Callable[[Any], float] = float) -> Check:
    noun, ability = ("a whole number", "__index__") if kind is int else ("a number", "__float__")

    def check(value: Any, name: str) -> float:
        if not (hasattr(value, ability) and low <= value <= high):
            raise PainterError(f"{name} must be {noun} from {low:,} to {high:,}, not {value!r}")
        return kind(value)

    return check


def rounded(value: Any) -> float:
    return round(float(value), DECIMALS)


def instance(kind: type) -> Check:
    noun = "words" if kind is str else f"a painter.{kind.__name__}"

    def check(value: Any, name: str) -> Any:
        if not isinstance(value, kind):
            raise PainterError(f"{name} must be {noun}, not {value!r}")
        return value

    return check


def each(check_one: Check, most: int = limits.SEQUENCES) -> Check:
    """For a list, which is kept as a tuple."""

    def check(values: Any, name: str) -> tuple[Any, ...]:
        if not isinstance(values, tuple | list):
            raise PainterError(f"{name} must be a list, not {values!r}")
        require(len(values) <= most, f"{name} may list at most {most:,}, not {len(values):,}")
        return tuple(check_one(value, f"each of {name}") for value in values)

    return check


def words_in(text: Any, name: str) -> tuple[str, ...]:
    """One text, or a list of them."""
    return each(instance(str))([text] if isinstance(text, str) else text, name)


class Name(str):
    """The kind of a setting whose letter case is kept."""


@dataclass(frozen=True)
class Setting:
    """One declaration of a setting drives its widget, its command-line option and its check."""

    default: Any
    label: str
    help: str
    kind: type
    low: float | None = None
    high: float | None = None

    def check(self, value: Any, name: str) -> Any:
        """The value as this setting's kind."""
        if value is None and self.default is None:
            return None
        if self.low is not None and self.high is not None:
            return within(self.low, self.high, self.kind)(value, name)
        require(isinstance(value, str | int), f"{name} must be a word, not {value!r}")
        return str(value).strip() if self.kind is Name else str(value).strip().lower()


def setting(default: Any, label: str, help: str, kind: type, *limits: float) -> Any:
    return field(default=default, metadata={"setting": Setting(default, label, help, kind, *limits)})


def settings_of(owner: Any) -> dict[str, Setting]:
    return {item.name: item.metadata["setting"] for item in fields(owner) if "setting" in item.metadata}


Word = Annotated[str, instance(str)]
Share = Annotated[float, within(0, 1)]
Aspect = Annotated[float, within(1 / limits.ASPECT, limits.ASPECT)]  # width over height
RoundShare = Annotated[float, within(0, 1, rounded)]
Places = Annotated[tuple[float, ...], each(within(0, 1, rounded))]  # x, y, x, y, ... as shares of the width and height

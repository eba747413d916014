"""One declaration of a setting drives its widget, its command-line option and its check. Imports no NumPy."""

from dataclasses import dataclass, field, fields
from typing import Any

from painter.base.errors import require
from painter.model.checks import within


class Name(str):
    """The kind of a setting whose letter case is kept."""


@dataclass(frozen=True)
class Setting:
    default: Any
    label: str
    help: str
    kind: type
    low: float | None = None
    high: float | None = None

    def check(self, name: str, value: Any) -> Any:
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


def check_settings(owner: Any) -> None:
    for name, declared in settings_of(owner).items():
        vars(owner)[name] = declared.check(name, getattr(owner, name))

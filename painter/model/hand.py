"""How a picture was painted, apart from what it shows."""

from dataclasses import dataclass

from painter.model.setting import check_settings, setting


@dataclass(frozen=True)
class Hand:
    aspect: float = setting(4 / 3, "Canvas", "Width over height.", float, 0.0, 1e6)

    def __post_init__(self) -> None:
        check_settings(self)

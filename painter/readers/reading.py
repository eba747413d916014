"""The choices made wherever samples are read. Imports no NumPy."""

from dataclasses import dataclass

from painter.base import limits
from painter.base.errors import PainterError
from painter.model.recipe import AUTO
from painter.model.setting import check_settings, setting

DEFAULT_COLORS = 32
_AS_TYPED = ("column", "group", "sort", "bins")


@dataclass(frozen=True)
class Reading:
    colors: int | None = setting(
        None, "Colors", f"The most colors to keep; {DEFAULT_COLORS} for pictures if unset.", int, 1, limits.COLORS
    )
    order: int | str = setting(1, "Order", f"How many colors the chain remembers: 1 to {limits.ORDER}, or auto.", str)
    tokens: bool = True  # whether samples open with START and close with END
    column: str | None = setting(None, "Column", "The table column that holds the states.", str)
    group: str | None = setting(None, "Group", "The table column that tells paintings apart.", str)
    sort: str | None = setting(None, "Sort", "The table column that orders the rows.", str)
    bins: str | None = setting(None, "Bins", "Names and cuts that turn numbers into states, as in Dry,0,Wet.", str)

    def __post_init__(self) -> None:
        typed = {name: getattr(self, name) for name in _AS_TYPED}
        check_settings(self)
        for name, value in typed.items():
            object.__setattr__(self, name, None if value is None else str(value).strip() or None)
        orders: dict[object, int | str] = {str(order): order for order in range(1, limits.ORDER + 1)}
        if self.order != AUTO and self.order not in orders:
            raise PainterError(f"order must be from 1 to {limits.ORDER}, or auto, not {self.order!r}")
        object.__setattr__(self, "order", orders.get(self.order, AUTO))

    @property
    def tabular(self) -> bool:
        """Whether a text file must be read as a table."""
        return any(getattr(self, name) for name in _AS_TYPED)

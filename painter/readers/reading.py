"""The choices made wherever samples are read. Imports no NumPy."""

from painter.base import limits
from painter.base.errors import PainterError
from painter.model.checks import Checked, Name, setting
from painter.model.recipe import AUTO

DEFAULT_COLORS = 32
SPLITS = ("letters", "spaces", "lists", "none")


class Reading(Checked, eq=True):
    colors: int | None = setting(
        None, "Colors", f"The most colors to keep; {DEFAULT_COLORS} for pictures if unset.", int, 1, limits.COLORS
    )
    order: int | str = setting(1, "Order", f"How many colors the chain remembers: 1 to {limits.ORDER}, or auto.", str)
    tokens: bool = True  # whether samples open with START and close with END
    column: str | None = setting(None, "Column", "The table column that holds the states.", Name)
    group: str | None = setting(None, "Group", "The table column that tells paintings apart.", Name)
    sort: str | None = setting(None, "Sort", "The table column that orders the rows.", Name)
    bins: str | None = setting(None, "Bins", "Names and cuts that turn numbers into states, as in Dry,0,Wet.", Name)
    split: str | None = setting(
        None, "Split", "How a line or cell is cut into steps: letters, spaces, lists, none, or a mark such as -.", Name
    )
    encoding: str | None = setting(None, "Encoding", "The text's encoding, such as cp1251; detected if unset.", Name)
    # Each of these is None until the user says, and a file that leaves it in doubt is refused.
    header: bool | None = None  # whether the first line is a header, above one sequence a line
    exact_names: bool | None = None  # whether every spelling is a state of its own

    def _check(self) -> None:
        try:
            "".encode(self.encoding or "ascii")
        except (LookupError, ValueError):
            raise PainterError(f"there is no encoding {self.encoding!r}; try utf-8, cp1252 or shift_jis") from None
        if self.split and self.split[1:].isalpha() and self.split not in SPLITS:
            raise PainterError(f"split must be {', '.join(SPLITS)}, or a mark such as -, not {self.split!r}")
        if self.order != AUTO:
            if str(self.order) not in map(str, range(1, limits.ORDER + 1)):
                raise PainterError(f"order must be from 1 to {limits.ORDER}, or auto, not {self.order!r}")
            vars(self)["order"] = int(self.order)

    @property
    def tabular(self) -> bool:
        """Whether a text file must be read as a table."""
        return bool(self.column or self.group or self.sort or self.bins)

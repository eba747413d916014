"""How a long job reports, and how it is stopped."""

from collections.abc import Callable

Progress = Callable[[float, str], None]
"""Takes the fraction done and a few words. It raises `Canceled` to stop the job."""


def quiet(fraction: float, doing: str) -> None:
    """The progress of a job that nobody watches."""

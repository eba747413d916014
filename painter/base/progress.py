"""How a long job reports, and how it is stopped."""

from collections.abc import Callable

Progress = Callable[[float, str], None]
"""Takes the fraction done and a few words. It raises `Canceled` to stop the job."""


def quiet(fraction: float, doing: str) -> None:
    """The progress of a job that nobody watches."""


def part_of(progress: Progress, part: int, parts: int, doing: str = "") -> Progress:
    """The progress of one of a job's equal parts, counted from 0. `doing` takes the place of the part's own words."""
    return lambda fraction, words: progress((part + fraction) / parts, doing or words)

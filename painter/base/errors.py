"""The two ways in which a job ends early."""


class PainterError(ValueError):
    """Bad input. The message names the file and the cause, and is shown to the user as it is."""


class Canceled(Exception):
    """The user stopped the job."""


def require(holds: object, fault: str) -> None:
    if not holds:
        raise PainterError(fault)

"""The command line. Each command imports what it needs only when it runs, so that help is instant."""

from painter.cli.app import main

__all__ = ["main"]

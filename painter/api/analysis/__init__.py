"""What a chain implies, as numbers, tables and sentences. The window, the commands and notebooks all show these."""

from painter.api.analysis.core import Analysis, analyze

__all__ = ["Analysis", "analyze"]

"""The chain, shown and explained: the studio's summary, and the tab of deeper views."""

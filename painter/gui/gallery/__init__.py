"""The Gallery tab, which holds the favorites."""

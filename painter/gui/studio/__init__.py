"""The Studio tab, where paintings are made."""

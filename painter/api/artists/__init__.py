"""Makes artists from samples or matrices, changes them, and keeps the user's library of them."""

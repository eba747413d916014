"""The hand-written layouts."""

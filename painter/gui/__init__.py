"""The window. `Workspace` is the model; panels show it and tell it what the user wants; `Window` assembles them.

Whatever needs Numba, OpenCV, SciPy or Pillow is imported inside the work of a job, so the window never waits for it.
"""

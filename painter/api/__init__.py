"""The use cases, which the window and the command line share. They are the public Python API."""

"""The main window, with its menus, tabs and drops."""

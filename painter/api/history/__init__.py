"""The ways back to earlier work: undo, the history of paintings, unsaved artists and the last session."""

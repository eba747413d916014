"""What the window is working on, the jobs that work on it, and what it remembers between launches."""

"""The code that runs inside sandbox workers and imports jaclang."""

"""Files, stored formats, locks and console output."""

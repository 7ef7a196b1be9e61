"""Task + completion -> Grade."""

"""Parse API documentation into leaves."""

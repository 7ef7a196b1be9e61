"""Fill a hole in a user's file with the best of several answers."""

"""What a pattern is: its period and speed, its objects, and when it settles."""

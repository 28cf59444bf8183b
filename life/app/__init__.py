"""The app as plain Python: commands in, and a frame, a status and events out. `Workbench` and `Figure` compose it."""

"""The app without a browser: a `Workbench` takes commands, and gives a frame and a status."""

"""The board explaining itself. All of it works on snapshots, and takes a small share of the time during a run."""

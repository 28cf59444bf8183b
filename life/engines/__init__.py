"""Cells, and the ways to step them. `Simulation` is the way in: it picks an engine, and may change it."""

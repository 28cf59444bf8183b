"""What runs the small player: MicroPython in a worker, for figures."""

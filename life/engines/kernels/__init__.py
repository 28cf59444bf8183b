"""A rule's circuit on NumPy arrays, on Python integers, and as emitted WebAssembly."""

"""The rule circuit as WebAssembly SIMD, written at run time and pointed at NumPy's own buffers."""

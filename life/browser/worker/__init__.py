"""What runs on Pyodide, in a worker."""

"""The camera, and a scene as pixels."""

"""Bringing a pattern in, and choosing the rule and the world that it lives in."""

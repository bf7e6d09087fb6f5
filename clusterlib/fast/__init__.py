"""Numerics for large inputs only. They change how long a method takes, and no more."""

"""Estimates of how densely the points lie, and the clusterers built on them."""

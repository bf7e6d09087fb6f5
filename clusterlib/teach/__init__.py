"""Tools for lessons: show a function's source, step through a run, check an answer."""

from clusterlib.teach.exercises import Case, Exercise
from clusterlib.teach.frames import stepper
from clusterlib.teach.live import slider
from clusterlib.teach.source import show_source

__all__ = ["Case", "Exercise", "show_source", "slider", "stepper"]

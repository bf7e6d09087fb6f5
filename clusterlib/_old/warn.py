"""Warnings that point at the user's line, however deep they are raised."""

import inspect
import traceback
import warnings


def warn(message: str, category: type[Warning] = UserWarning) -> None:
    """Warn from the first caller outside the library."""
    modules = (
        frame.f_globals.get("__name__", "")
        for frame, _ in traceback.walk_stack(inspect.currentframe())
    )
    outside = (
        i for i, name in enumerate(modules, 1) if not name.startswith("clusterlib.")
    )
    warnings.warn(message, category, stacklevel=next(outside, 1))

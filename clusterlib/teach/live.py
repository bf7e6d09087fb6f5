"""A slider for a parameter, which runs the method again at every move."""

from collections.abc import Iterable
from importlib.util import find_spec
from numbers import Integral
from typing import Any

import numpy as np

from clusterlib.plot.style import DPI
from clusterlib.teach.frames import Draw, Size, draw_frame, image_tag, stepper

STOPS = 8  # on a live slider, from each given value to the next


def slider(
    name: str,
    values: Iterable[float],
    draw: Draw,
    description: str = "The effect of a parameter.",
    *,
    panels: int = 1,
    figsize: Size = (5.0, 4.0),
) -> Any:
    """Show the effect of a parameter under a slider, as a cell's last line.

    In an open notebook the slider is live: it also stops between the given values, and
    calls `draw` at every move. Anywhere else, as in the built book, it is a `stepper`
    through the given values. So it is if ipywidgets is not installed.

    Parameters
    ----------
    name : str
        The slider's label.
    values : iterable of numbers
        Values of the parameter, in order. If all are integers, so is every stop.
    draw, description, panels, figsize
        As for `stepper`, with a value in place of a state.

    Examples
    --------
    >>> from clusterlib.teach import slider
    >>> slider("h", [0.1, 1], lambda h, ax: ax.set_title(f"h = {h}"), "Two widths.")
    Stepper: Two widths.
      h = 0.1
      h = 1
    """
    values = list(values)
    if not (values and _someone_is_there()):
        return stepper(values, draw, description, panels=panels, figsize=figsize)
    from IPython.display import HTML, display
    from ipywidgets import SelectionSlider, interactive

    width = f"{DPI * figsize[0]:.0f}px"

    def show(value: float) -> None:
        picture, caption = draw_frame(value, draw, panels, figsize)
        style = f"width:{width};max-width:100%"
        display(HTML(image_tag(picture, f"{description} {caption}", style)))

    control = SelectionSlider(
        options=stops(values),
        description=name,
        continuous_update=False,
        layout={"width": width, "max_width": "95%"},
    )
    return interactive(show, value=control)


def stops(values: list[float]) -> list[float]:
    """Return the values, with round numbers at even steps between each two."""
    places = np.arange(STOPS * (len(values) - 1) + 1) / STOPS
    between = np.interp(places, range(len(values)), values)
    whole = all(isinstance(value, Integral) for value in values)
    rounded = [round(x) if whole else float(f"{x:.3g}") for x in between]
    return sorted({*values, *rounded}, reverse=bool(values[0] > values[-1]))


def _someone_is_there() -> bool:
    """Tell a person's front end, which offers to take input, from a batch run."""
    if not find_spec("ipywidgets"):
        return False
    from IPython.core.getipython import get_ipython

    kernel = getattr(get_ipython(), "kernel", None)
    return bool(kernel and kernel.get_parent()["content"].get("allow_stdin"))

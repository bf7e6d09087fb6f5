"""Step through pictures with a slider that needs neither a kernel nor the network."""

from base64 import b64encode
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from html import escape
from io import BytesIO
from itertools import islice
from typing import Any, TypeAlias

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from clusterlib.core.validation import check_integer
from clusterlib.plot.style import DPI

Draw: TypeAlias = Callable[..., object]
Size: TypeAlias = tuple[float, float]
MOST_FRAMES = 100  # each adds some 30 kB to the page

# Inline handlers find their own frames, so two steppers on a page cannot collide.
SHOW = (
    "const box = this.closest('.stepper');"
    "box.querySelectorAll('img').forEach("
    "(img, i) => img.style.display = i == this.value ? 'block' : 'none');"
    "box.querySelector('output').textContent = +this.value + 1"
)
MOVE = (
    "const slider = this.parentNode.querySelector('input');"
    "slider.step{}(); slider.dispatchEvent(new Event('input'))"
)


@dataclass(frozen=True, repr=False)
class Stepper:
    """Frames and their descriptions, which a notebook shows under a slider."""

    frames: Sequence[bytes]
    captions: Sequence[str]
    description: str
    width: int

    def __repr__(self) -> str:
        lines = [f"Stepper: {self.description}", *filter(None, self.captions)]
        return "\n  ".join(lines)

    def _repr_html_(self) -> str:
        n = len(self.frames)
        return (
            f'<div class="stepper" style="max-width:{self.width}px">'
            f"{''.join(map(self._image, range(n)))}"
            '<div style="display:flex;gap:0.6em;align-items:center;margin:0.4em 0">'
            f'<button type="button" onclick="{MOVE.format("Down")}">Back</button>'
            f'<input type="range" min="0" max="{n - 1}" value="0" autocomplete="off" '
            'data-lm-suppress-shortcuts="true" '  # or JupyterLab takes the arrow keys
            f'aria-label="Step" style="flex:1;min-width:0" oninput="{SHOW}">'
            f'<button type="button" onclick="{MOVE.format("Up")}">Next</button>'
            f'<span style="white-space:nowrap"><output>1</output> / {n}</span>'
            "</div></div>"
        )

    def _image(self, i: int) -> str:
        alt = f"{self.description} Frame {i + 1}. {self.captions[i]}"
        style = f"width:100%;display:{'none' if i else 'block'}"
        return image_tag(self.frames[i], alt, style)


def image_tag(picture: bytes, alt: str, style: str) -> str:
    """Return the HTML of a picture that is held in the page itself."""
    source = f"data:image/webp;base64,{b64encode(picture).decode()}"
    return f'<img alt="{escape(alt)}" style="{style}" src="{source}">'


def stepper(
    states: Iterable[Any],
    draw: Draw,
    description: str = "The steps of an algorithm.",
    *,
    panels: int = 1,
    figsize: Size = (5.0, 4.0),
) -> Stepper:
    """Draw each state, and show the pictures with a slider as a cell's last line.

    Parameters
    ----------
    states : iterable
        From 1 to 100 things to draw, such as ``model.steps(X)``.
    draw : callable
        Called as ``draw(state, ax)`` with new axes for each frame.
    description : str
        What the frames show, for readers who cannot see them. Each frame's title is
        added to it.
    panels : int, default 1
        Axes side by side. With two, the call is ``draw(state, left, right)``.
    figsize : (float, float), default (5.0, 4.0)
        A frame's width and height, in inches.

    Examples
    --------
    >>> from clusterlib.teach import stepper
    >>> stepper([1, 2], lambda n, ax: ax.set_title(f"n = {n}"), "Counting.")
    Stepper: Counting.
      n = 1
      n = 2
    """
    states = list(islice(states, MOST_FRAMES + 1))
    if not 1 <= len(states) <= MOST_FRAMES:
        raise ValueError(
            f"A stepper shows from 1 to {MOST_FRAMES} states, but got "
            f"{'more' if states else 'none'}. Thin a long run with list(states)[::5]."
        )
    drawn = [draw_frame(state, draw, panels, figsize) for state in states]
    frames, captions = zip(*drawn, strict=True)
    return Stepper(frames, captions, description, round(DPI * figsize[0]))


def draw_frame(state: Any, draw: Draw, panels: int, figsize: Size) -> tuple[bytes, str]:
    """Return the picture of one state, and its titles."""
    # Made without pyplot, which would show each frame a second time.
    figure, file = Figure(figsize, layout="constrained"), BytesIO()
    axes = figure.subplots(1, check_integer(panels, "panels"), squeeze=False)[0]
    draw(state, *axes)
    # Lossless WebP is under half the size of PNG, and a page may hold fifty frames.
    lossless = {"lossless": True}
    figure.savefig(file, format="webp", dpi=2 * DPI, facecolor="w", pil_kwargs=lossless)
    return file.getvalue(), "; ".join(filter(None, map(Axes.get_title, axes)))

"""One look for every figure, and text that is drawn as the user typed it."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

import matplotlib.pyplot as plt
from matplotlib import cycler, font_manager  # type: ignore[attr-defined]
from matplotlib.axes import Axes
from matplotlib.text import Text

from clusterlib.core.validation import check_integer

# Okabe and Ito's colours, which readers with colour blindness can tell apart, with a
# brown for their yellow and a purple for their black. Eight colours and nine markers
# give 72 different pairs.
#: The clusters' colours, in order: ``ax.plot(x, y, color=COLORS[1])``.
COLORS = [
    "#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#7A5C00",
    "#6A3D9A",
]  # fmt: skip
MARKERS = "os^DvP<>p"
NOISE_COLOR = "black"  # to some eyes a grey looks like the green or the pink
INK = "#222222"
DPI = 96  # a browser's, at which 11-point type is a little smaller than a page's text
MOST_IN_LEGEND = 12
CHINESE_FONTS = [
    "Noto Sans CJK SC", "Noto Sans CJK JP", "Source Han Sans SC", "Microsoft YaHei",
    "PingFang SC", "Hiragino Sans GB", "Arial Unicode MS", "SimHei",
    "WenQuanYi Zen Hei",
]  # fmt: skip
STYLE = {
    "axes.prop_cycle": cycler(color=COLORS),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 11,
    "figure.constrained_layout.use": True,
    "figure.dpi": DPI,
    "figure.facecolor": "white",  # legible on a dark page too
    "figure.figsize": (5.6, 3.8),
    "font.size": 11,
    "legend.fontsize": 10,
    "legend.frameon": False,
    "savefig.dpi": 2 * DPI,
}


def use_style() -> None:
    """Make the book's style matplotlib's default, for your own figures too.

    Examples
    --------
    >>> import matplotlib.pyplot as plt
    >>> from clusterlib.plot import use_style
    >>> with plt.rc_context():  # without this line, the style stays
    ...     use_style()
    ...     plt.rcParams["axes.spines.top"]
    False
    """
    plt.style.use(STYLE)
    if "inline" in plt.get_backend():  # in a notebook, draw two dots for each pixel
        from matplotlib_inline.backend_inline import set_matplotlib_formats

        set_matplotlib_formats("retina")


def panels(n: int, *, columns: int = 2, height: float = 3.0, **options: Any) -> Any:
    """Start a figure as wide as the page, and return a list of its n axes.

    Parameters
    ----------
    n : int
        The number of panels.
    columns : int, default 2
        Panels side by side.
    height : float, default 3.0
        The height of a row, in inches.
    **options
        Passed to ``matplotlib.pyplot.subplots``, such as ``sharey=True``.

    Examples
    --------
    >>> from clusterlib.plot import panels
    >>> left, right = panels(2)
    """
    columns = min(check_integer(columns, "columns"), check_integer(n, "n"))
    rows = -(-n // columns)
    options = {"figsize": (6.6, height * rows), "layout": "constrained", **options}
    options.setdefault("gridspec_kw", {"hspace": 0.08})  # room for a lower row's titles
    axes = plt.subplots(rows, columns, squeeze=False, **options)[1].ravel()
    for unused in axes[n:]:
        unused.remove()
    return list(axes[:n])


def color(cluster: int) -> str:
    """Return a cluster's colour."""
    return COLORS[cluster % len(COLORS)]


def marker(cluster: int) -> str:
    """Return a cluster's marker."""
    return MARKERS[cluster % len(MARKERS)]


def named_axes(ax: Axes | None, names: Sequence[str], title: str | None) -> Axes:
    """Return the given axes, or those of a new figure, with x, y and the plot named."""
    ax = ax or plt.subplots(layout="constrained")[1]
    as_typed([ax.set_xlabel(names[0]), ax.set_ylabel(names[1])])
    if title is not None:
        as_typed([ax.set_title(title)])
    return ax


def add_legend(ax: Axes, handles: Any, names: Any, *, beside: bool = True) -> None:
    """Put a legend beside the axes, where it hides no point, or else inside them."""
    # The names go in afterwards: matplotlib drops those that begin with an underscore.
    place: Any = {"loc": "upper left", "bbox_to_anchor": (1, 1)} if beside else {}
    legend = ax.legend(handles, [" "] * len(names), **place)
    for text, name in zip(legend.get_texts(), names, strict=True):
        text.set_text(str(name))
    as_typed(legend.get_texts())


def width_in_inches(ax: Axes) -> float:
    """Return the axes' width."""
    return ax.bbox.width / ax.figure.dpi


def name_ticks(axis: Any, names: Sequence[Any], **look: Any) -> None:
    """Write the names at 0, 1, …, upright if they would run into each other."""
    axis.set_ticks(range(len(names)), [str(name) for name in names], **look)
    as_typed(texts := axis.get_ticklabels())
    inches = (
        max((len(t.get_text()) * t.get_fontsize() for t in texts), default=0) * 0.7 / 72
    )
    if axis is axis.axes.xaxis and inches * len(texts) > width_in_inches(axis.axes):
        axis.set_tick_params(labelrotation=90)


def as_typed(texts: Iterable[Text]) -> None:
    """Keep dollar signs from starting a formula, and find Chinese characters a font."""
    for text in texts:
        text.set_parse_math(False)
        text.set_fontfamily([*text.get_fontfamily(), *_chinese_fonts()])


@cache
def _chinese_fonts() -> list[str]:
    installed = font_manager.fontManager.get_font_names()
    return [name for name in CHINESE_FONTS if name in installed][:1]

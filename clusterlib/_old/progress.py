"""A progress bar that appears only when there is something to wait for."""

from collections.abc import Iterable
from typing import TypeVar

from tqdm import tqdm

T = TypeVar("T")
PATIENCE = 2.0  # seconds


def progress(items: Iterable[T], what: str) -> Iterable[T]:
    """Yield the items, with a bar once they have taken a while.

    The environment variable ``TQDM_DISABLE=1`` turns the bar off.
    """
    return tqdm(items, desc=what, delay=PATIENCE, leave=False)

"""Check a student's function on small inputs, and name the likely slip."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np


class Case:
    """One small input, its right result, and the results that typical slips give.

    Parameters
    ----------
    *arguments
        What the student's function is called with. Lists become NumPy arrays.
    expected : number or array
        The right result, to a relative error of 1e-4.
    slips : dict of str to number or array, optional
        A hint for each wrong result that is worth recognising.

    Examples
    --------
    >>> import numpy as np
    >>> from clusterlib.teach import Case
    >>> Case([1, 2, 3], expected=2).fault(np.mean) is None
    True
    """

    def __init__(
        self, *arguments: Any, expected: Any, slips: Mapping[str, Any] | None = None
    ):
        self.arguments = [np.array(a) if isinstance(a, list) else a for a in arguments]
        self.expected, self.slips = expected, slips or {}

    def fault(self, answer: Callable[..., Any]) -> str | None:
        """Say what the answer does wrong on this input, if anything."""
        name = getattr(answer, "__name__", "answer")
        call = f"{name}({', '.join(map(_show, self.arguments))})"
        arguments = deepcopy(self.arguments)
        try:
            with np.errstate(all="ignore"):  # the NaN itself is reported below
                result = answer(*arguments)
        except NotImplementedError:
            raise
        except Exception as error:
            return f"{call}\nraised {type(error).__name__}: {error}"
        if not _matches(result, self.expected):
            found = f"returned {_show(result)}\nexpected {_show(self.expected)}"
            return f"{call}\n{found}{self._hint(result)}"
        if not all(map(_same, arguments, self.arguments)):
            return f"{call}\nchanged its input.\nHint: work on a copy."
        return None

    def _hint(self, result: Any) -> str:
        for hint, wrong in self.slips.items():
            if _matches(result, wrong):
                return f"\nHint: {hint}"
        if result is None:
            return "\nHint: the function ended without reaching a return statement."
        values, shape = _numbers(result), np.shape(self.expected)
        if values is not None and values.shape != shape:
            return f"\nHint: the result has shape {values.shape}, not {shape}."
        return ""


@dataclass(frozen=True, repr=False)
class Verdict:
    """The outcome of a check. It is true if the answer passed."""

    exercise: str
    status: Literal["passed", "not right yet", "not attempted yet"]
    detail: str = ""

    def __bool__(self) -> bool:
        return self.status == "passed"

    def __repr__(self) -> str:
        lines = [f"Exercise {self.exercise}: {self.status}.", *self.detail.splitlines()]
        return "\n  ".join(lines)


class Exercise:
    """The cases that an answer must get right.

    Parameters
    ----------
    number : str
        The exercise's number, such as "3.4".
    *cases : Case
        At least one, the simplest first.

    Examples
    --------
    >>> import numpy as np
    >>> from clusterlib.teach import Case, Exercise
    >>> slips = {"this is the sum; divide by the count.": 6}
    >>> exercise = Exercise("0.1", Case([1, 2, 3], expected=2, slips=slips))
    >>> exercise.check(np.mean)
    Exercise 0.1: passed.
    >>> exercise.check(sum)
    Exercise 0.1: not right yet.
      sum([1, 2, 3])
      returned 6
      expected 2
      Hint: this is the sum; divide by the count.
    """

    def __init__(self, number: str, *cases: Case):
        if not cases:
            raise ValueError(f"Exercise {number} needs at least one Case.")
        self.number, self.cases = number, cases

    def check(self, answer: Callable[..., Any]) -> Verdict:
        """Try the answer on each case, and report the first that it gets wrong.

        A stub that raises `NotImplementedError` is "not attempted yet". No error in
        the answer stops the notebook.
        """
        try:
            fault = next(filter(None, (c.fault(answer) for c in self.cases)), None)
        except NotImplementedError:
            return Verdict(self.number, "not attempted yet")
        return Verdict(self.number, "not right yet" if fault else "passed", fault or "")


def _numbers(value: Any) -> Any:
    try:
        values = np.asarray(value)
    except ValueError:  # ragged
        return None
    return values if values.dtype.kind in "biuf" else None


def _same(now: Any, before: Any) -> bool:
    return np.array_equal(now, before, equal_nan=_numbers(before) is not None)


def _matches(result: Any, wanted: Any) -> bool:
    values = _numbers(result)
    if values is None or values.shape != np.shape(wanted):
        return False
    return np.allclose(values, wanted, rtol=1e-4, atol=1e-9, equal_nan=True)


def _show(value: Any) -> str:
    values = _numbers(value)
    if values is None:
        return repr(value)
    formatter: Any = {"all": lambda x: f"{x:.6g}"}
    text = np.array2string(values, separator=", ", formatter=formatter)
    return " ".join(text.split())

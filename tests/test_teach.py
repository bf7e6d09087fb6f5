from itertools import count

import matplotlib.pyplot as plt
import numpy as np
import pytest

from clusterlib.teach import Case, Exercise, show_source, slider, stepper
from clusterlib.teach.live import stops
from tests.common import refused


def documented(x):
    """First line.

    More.
    """
    return x + 1  # a comment


def test_show_source_hides_only_the_docstring():
    code = "def documented(x):\n    return x + 1  # a comment"
    assert show_source(documented)._repr_markdown_() == f"````python\n{code}\n````"
    assert "More." in repr(show_source(documented, docstrings=True))


def test_a_stepper_embeds_one_picture_per_state():
    shown = stepper("ab", lambda name, ax: ax.set_title(f"<{name}>"), 'Say "hi".')
    html = shown._repr_html_()
    assert len(set(shown.frames)) == html.count("data:image/webp") == 2
    assert 'alt="Say &quot;hi&quot;. Frame 2. &lt;b&gt;"' in html
    assert not plt.get_fignums()


@pytest.mark.parametrize("states", [[], count()])
def test_a_stepper_refuses_none_and_too_many(states):
    with refused("from 1 to 100"):
        stepper(states, print)


def test_with_nobody_there_a_slider_is_a_stepper():
    shown = slider("h", [1, 2], lambda h, ax: ax.set_title(h))
    assert shown.captions == ("1", "2")


def test_a_live_slider_stops_between_the_given_values():
    assert stops([2, 5]) == [2, 3, 4, 5] and stops([3]) == [3]
    assert stops([1.0, 0.2]) == [1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2]


def stub(x):
    raise NotImplementedError


def in_place(x):
    x *= 2
    return x


DOUBLE = Exercise(
    "0.1",
    Case([2, 2], expected=[4, 4]),
    Case([1, 3], expected=[2, 6], slips={"these are squares.": [1, 9]}),
)


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (stub, "not attempted yet"),
        (
            np.square,
            "square([1, 3])\n  returned [1, 9]\n  expected [2, 6]\n  Hint: these",
        ),
        (lambda x: None, "return statement"),
        (lambda x: 4, "shape (), not (2,)"),
        (lambda x: x[5], "raised IndexError"),
        (lambda x: x * 0 / 0, "returned [nan, nan]"),
        (lambda x: "four", "returned 'four'"),
        (lambda x: [[1], [2, 3]], "returned [[1], [2, 3]]"),
        (in_place, "changed its input"),
    ],
)
def test_a_check_says_what_is_wrong(answer, said):
    verdict = DOUBLE.check(answer)
    assert not verdict and said in repr(verdict)
    assert DOUBLE.check(lambda x: list(2.0 * x))


def test_an_exercise_needs_a_case():
    with refused("at least one Case"):
        Exercise("0.2")

"""A tiny convolution of one channel. A click on a result shows the window that it came from."""

from collections.abc import Sequence

import numpy as np

from ascend_core.workbench.convolution import conv2d
from pages.stage import Scene
from pages.widgets import component
from pages.widgets.picking import show_picture

_window = component("window", "dom", "picking", "cells")


def show(scene: Scene, image: Sequence[Sequence[int]], weights: Sequence[Sequence[int]]) -> None:
    """The cards are `image`, `weights`, `result` and `pick`. `seen` has offsets in the result."""
    result = conv2d(np.array(image)[..., None], np.array(weights)[..., None, None])[..., 0]
    picture = {
        "padded": np.pad(image, len(weights) // 2).tolist(),
        "weights": weights,
        "result": result.astype(int).tolist(),
        "words": {name: scene.card(name) for name in ("image", "weights", "result", "pick")},
    }
    show_picture(_window, picture, list(map(str, range(result.size))), "window")

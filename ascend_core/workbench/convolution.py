"""The right answer for a convolution, in lessons' formulas and in users'."""

import numpy as np

from ascend_core.isa.vocabulary import Array

SIDES = (1, 3, 5, 7)
MOST_ELEMENTS = 1 << 22
MOST_PRODUCTS = 1 << 33


def conv2d(x: Array, w: Array) -> Array:
    """x is [..., H, W, C] and w is [side, side, C, outputs]. Stride 1; zeros keep H and W."""
    if np.ndim(x) < 3 or np.ndim(w) != 4 or x.shape[-1] != w.shape[2]:
        raise ValueError("conv2d takes an image [..., H, W, C] and a filter [side, side, C, O]")
    side, (height, width, channels) = w.shape[0], x.shape[-3:]
    if side not in SIDES or w.shape[1] != side:
        raise ValueError(f"a filter must be square, with a side in {SIDES}")
    pixels = int(np.prod(x.shape[:-3])) * (height + side - 1) * (width + side - 1)
    if pixels * max(channels, w.shape[3]) > MOST_ELEMENTS or pixels * w.size > MOST_PRODUCTS:
        raise ValueError("the convolution is too large")

    ring = (side // 2, side // 2)
    padded = np.pad(x.astype(np.float64), [(0, 0)] * (x.ndim - 3) + [ring, ring, (0, 0)])
    y = np.zeros((*x.shape[:-1], w.shape[3]))
    for down, across in np.ndindex(side, side):
        y += padded[..., down : down + height, across : across + width, :] @ w[down, across]
    return y

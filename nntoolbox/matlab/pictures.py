"""Pictures as arrays, which scripts that recognise letters start from."""

from typing import Any

import numpy as np

from nntoolbox.files.paths import find_file
from nntoolbox.language.indexing import Array, as_array
from nntoolbox.matlab import kinds
from nntoolbox.matlab.conversions import (
    UnsupportedError,
    aligned,
    choice,
    class_name,
    converted,
    doubles,
    flat,
    numbers,
    require_room,
    shape_of,
)
from nntoolbox.matlab.operands import keeps_single
from nntoolbox.matlab.options import word
from nntoolbox.matlab.registry import builtin

LUMINANCE = (0.298936021293775, 0.587043074451121, 0.114020904255103)  # ITU-R BT.601.


@builtin(acts=True)
def imread(path: Any, kind: Any = None, *, nargout: int = 1) -> Any:
    """The pixels of a picture: logical, grey, RGB or positions in its palette; and that palette."""
    from PIL import Image  # matplotlib's own reader of pictures.

    with Image.open(find_file(path, *([f".{kind}"] if kind else []))) as picture:
        plain = {"RGBA": "RGB", "LA": "L"}.get(picture.mode, picture.mode)
        pixels = np.array(picture.convert(plain))
        colors = np.array(picture.getpalette() if plain == "P" else [], float)
    palette = colors.reshape(-1, 3) / 255 if colors.size else np.empty((0, 0))
    return pixels.view(np.uint8) != 0 if pixels.dtype == bool else pixels, palette


@builtin
def rgb2gray(pixels: Any) -> Array:
    """The brightness of each pixel of an RGB picture, or the greys of a palette."""
    array = numbers(pixels)
    if array.shape[1:] == (3,) and array.dtype == np.float64:
        return np.tile((array @ LUMINANCE)[:, None], 3)
    if array.shape[2:] != (3,):
        raise ValueError("rgb2gray needs a picture with three planes of colour.")
    return converted(doubles(array) @ LUMINANCE, array.dtype)


@builtin
def im2double(pixels: Any) -> Array:
    """A picture as doubles between 0 and 1."""
    dtype = as_array(pixels).dtype
    if dtype.kind not in "iu":
        return doubles(pixels)
    limits = np.iinfo(dtype)
    return (doubles(pixels) - limits.min) / (limits.max - limits.min)


@builtin
def im2bw(pixels: Any, level: Any = 0.5) -> Array:
    """Whether each pixel is brighter than `level`."""
    if flat(level).size != 1:
        raise UnsupportedError("im2bw with a palette is not supported.")
    return im2double(rgb2gray(pixels) if as_array(pixels).ndim > 2 else pixels) > flat(level)[0]


@builtin
def imresize(pixels: Any, size: Any, method: Any = "bicubic") -> Array:
    """Scale a picture by a factor, or to ``[rows columns]``."""
    method = choice("imresize", method, "nearest", "bilinear", "bicubic")
    array, wanted = as_array(pixels), flat(size)
    if wanted.size == 2 and np.isnan(wanted).sum() == 1:  # NaN keeps the proportions.
        wanted = np.where(
            np.isnan(wanted),
            np.ceil(np.nanmax(wanted / array.shape[:2]) * np.array(array.shape[:2])),
            wanted,
        )
    if wanted.size not in (1, 2) or not (wanted > 0).all():
        raise ValueError("imresize needs a positive factor, or [rows columns].")
    scales = wanted / array.shape[:2] if wanted.size == 2 else wanted.repeat(2)
    lengths = wanted if wanted.size == 2 else np.ceil(scales * array.shape[:2])
    require_room([int(max(*lengths, *array.shape)) * 3] * 2)
    result = doubles(array)
    for axis in np.argsort(scales, kind="stable"):
        weights = _resampling(array.shape[axis], int(lengths[axis]), scales[axis], method)
        result = np.moveaxis(np.tensordot(weights, result, (1, axis)), 0, axis)
        result = result if array.dtype == bool else converted(result, array.dtype)
    return result > 0.5 if array.dtype == bool else result


def _resampling(old: int, new: int, scale: float, method: str) -> Array:
    """How much each old pixel (column) counts in each new one (row), mirrored at the edges."""
    centres = (np.arange(new)[:, None] + 0.5) / scale - 0.5
    if method == "nearest":
        return (np.arange(old) == np.floor(centres + 0.5).clip(0, old - 1)).astype(float)
    narrowing = min(scale, 1)  # Shrinking widens the kernel, against aliasing.
    reach = np.ceil(2 / narrowing)
    places = (np.floor(centres) + np.arange(-reach, reach + 1)).astype(int)
    x = np.abs(places - centres) * narrowing
    keys = np.where(x <= 1, (1.5 * x - 2.5) * x**2 + 1, -0.5 * (x - 1) * (x - 2) ** 2 * (x < 2))
    kernel = keys if method == "bicubic" else np.maximum(1 - x, 0)
    weights = np.zeros((new, old))
    mirrored = np.minimum(places % (2 * old), (-1 - places) % (2 * old))
    np.add.at(weights, (np.arange(new)[:, None], mirrored), kernel)
    return weights / weights.sum(1, keepdims=True)


@builtin
def mat2gray(values: Any, limits: Any = None) -> Array:
    """Doubles that run from 0 to 1 as `values` run between `limits`, by default their extremes."""
    array = doubles(values)
    low, high = (np.nanmin(array), np.nanmax(array)) if limits is None else flat(limits)
    return np.fmax(0, np.fmin(array if low == high else (array - low) / (high - low), 1))


@builtin(gives=kinds.always(kinds.NUMBER))
def graythresh(pixels: Any) -> float:
    """The level between 0 and 1 that best parts dark from bright (Otsu, 1979)."""
    levels = flat(converted(255 * doubles(im2double(pixels)), np.uint8)).astype(int)
    shares = np.bincount(levels, minlength=256) / levels.size
    dark, moment = np.cumsum(shares), np.cumsum(shares * np.arange(256))
    is_parted = (dark > 0) & (np.arange(256) < levels.max(initial=0))
    between = np.where(is_parted, (moment[-1] * dark - moment) ** 2 / (dark * (1 - dark)), 0)
    return np.flatnonzero(between == between.max()).mean() / 255 if is_parted.any() else 0.0


@builtin
def imbinarize(pixels: Any, level: Any = None) -> Array:
    """Whether each pixel is brighter than `level`, by default that of `graythresh`."""
    if isinstance(level, str):
        word("imbinarize", level, "global")
    limit = graythresh(pixels) if level is None or isinstance(level, str) else level
    return np.greater(*aligned(doubles(im2double(pixels)), doubles(limit)))


@builtin(gives=kinds.keeps_doubles)
@keeps_single
def immse(a: Any, b: Any) -> Any:
    """The mean squared difference of two arrays."""
    if shape_of(a) != shape_of(b) or class_name(a) != class_name(b):
        raise ValueError("immse needs two arrays of one size and class.")
    return np.mean((flat(a) - flat(b)) ** 2) if flat(a).size else np.empty((0, 0))

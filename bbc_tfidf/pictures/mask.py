"""Read the shape that a cloud is to fill."""

import os
from typing import Any

import numpy as np
from PIL import Image, ImageOps

from bbc_tfidf.base.errors import InputError

# Not 255, since the white of a scan or a JPEG is seldom pure.
WHITE = 240


def read_mask(mask: Any, width: int, height: int) -> Image.Image:
    """The shape, as large as fits the canvas and in its middle: 255 where words may go, and 0 elsewhere."""
    shape = _shape(_open(mask) if isinstance(mask, str | os.PathLike) else mask)
    bounds = shape.getbbox()
    if bounds is None:
        raise InputError("The mask leaves no room. Give a dark shape on a white or transparent ground.")
    shape = shape.crop(bounds)
    zoom = 0.95 * min(width / shape.width, height / shape.height)
    size = max(1, round(shape.width * zoom)), max(1, round(shape.height * zoom))
    canvas = Image.new("L", (width, height))
    canvas.paste(
        shape.resize(size, Image.Resampling.NEAREST), ((width - size[0]) // 2, (height - size[1]) // 2)
    )
    return canvas


def _open(path: str | os.PathLike[str]) -> Image.Image:
    try:
        with Image.open(path) as image:
            return ImageOps.exif_transpose(image)
    except (OSError, Image.DecompressionBombError) as error:
        raise InputError(f"Cannot read the mask {str(path)!r} ({error}). Give a PNG or JPEG file.") from None


def _shape(mask: Any) -> Image.Image:
    if not isinstance(mask, Image.Image):
        mask = _from_array(mask)
    on_white = Image.alpha_composite(Image.new("RGBA", mask.size, "white"), mask.convert("RGBA"))
    return on_white.convert("L").point(lambda grey: 255 * (grey < WHITE))


def _from_array(mask: Any) -> Image.Image:
    wrong = InputError("mask must be an image, an image file, or an array of pixels or of booleans.")
    try:
        pixels = np.asarray(mask)
    except ValueError:
        raise wrong from None
    is_picture = pixels.ndim == 2 or (pixels.ndim == 3 and pixels.shape[2] in (3, 4))
    if not is_picture or not pixels.size or pixels.dtype.kind not in "buif" or not np.isfinite(pixels).all():
        raise wrong
    if pixels.dtype == bool:
        pixels = ~pixels
    # Some arrays, such as those of matplotlib's imread, have white at 1.
    if pixels.max() <= 1:
        pixels = pixels * np.float32(255)
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))

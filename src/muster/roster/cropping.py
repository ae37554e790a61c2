"""Crops any picture to a JPEG that fits the sheet's frame."""

import warnings
from io import BytesIO
from math import ceil, sqrt

from PIL import Image, ImageOps

from muster.errors import InputError

MOST_PIXELS = 60_000_000
_WORKING_PIXELS = 6_000_000
_SIZE = (600, 750)


def as_portrait(content: bytes, origin: str) -> bytes:
    """One that already fits is left as it is, so that its name stays the same."""
    too_big = InputError(f"{origin} is over the limit of {MOST_PIXELS:,} pixels.", "Make it smaller.")
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(BytesIO(content), formats=("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF"))
            if image.width * image.height > MOST_PIXELS:
                raise too_big
            if (image.format, image.size, image.mode) == ("JPEG", _SIZE, "RGB") and not image.getexif():
                image.load()
            else:
                content = _framed(_thinned(image))
    except Image.DecompressionBombError:
        raise too_big from None
    except MemoryError:
        raise InputError(f"{origin} is too large for this computer's memory.", "Make it smaller.") from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise InputError(f"{origin} is not a picture that Muster can read.", "Save it as JPEG or PNG.") from None
    return content


def _thinned(image: Image.Image) -> Image.Image:
    """Shrink a large picture first, since turning, converting and smooth scaling each copy all of it."""
    shrink = max(1.0, sqrt(image.width * image.height / _WORKING_PIXELS))
    size = (ceil(image.width / shrink), ceil(image.height / shrink))
    image.draft(None, size)
    thinned = image.resize(size, Image.Resampling.NEAREST)
    image.close()
    return thinned


def _framed(image: Image.Image) -> bytes:
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):  # Converting 16 bits of grey clips them, where it should scale them.
        image = image.convert("I").point(lambda grey: grey * (255 / 65535))
    cropped = ImageOps.fit(image.convert("RGBA"), _SIZE, centering=(0.5, 0.35))
    on_white = Image.alpha_composite(Image.new("RGBA", _SIZE, "white"), cropped)
    encoded = BytesIO()
    on_white.convert("RGB").save(encoded, "JPEG", quality=88)
    return encoded.getvalue()

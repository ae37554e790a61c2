"""Portraits, kept beside the roster in files that are named by their content."""

import re
import warnings
from hashlib import sha256
from io import BytesIO
from pathlib import Path

from muster.errors import InputError
from muster.files import write_atomically

MOST_PIXELS = 60_000_000
_SIZE = (600, 750)
_NAME = re.compile(r"portrait-[0-9a-f]{12}\.jpg")


def _name_of(picture: bytes) -> str:
    return f"portrait-{sha256(picture).hexdigest()[:12]}.jpg"


def keep_portrait(home: Path, content: bytes, origin: str) -> str:
    """Crops a picture to the sheet's frame, and returns the name that it is kept under."""
    from PIL import Image, ImageOps

    too_big = InputError(f"{origin} is over the limit of {MOST_PIXELS:,} pixels.", "Make it smaller.")
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(BytesIO(content), formats=("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF"))
            if image.width * image.height > MOST_PIXELS:
                raise too_big
            image.load()
            if (image.format, image.size, image.mode) != ("JPEG", _SIZE, "RGB") or image.getexif():
                upright = (ImageOps.exif_transpose(image) or image).convert("RGBA")
                cropped = ImageOps.fit(upright, _SIZE, centering=(0.5, 0.35))
                encoded = BytesIO()
                on_white = Image.alpha_composite(Image.new("RGBA", _SIZE, "white"), cropped)
                on_white.convert("RGB").save(encoded, "JPEG", quality=88)
                content = encoded.getvalue()
    except Image.DecompressionBombError:
        raise too_big from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise InputError(f"{origin} is not a picture that Muster can read.", "Save it as JPEG or PNG.") from None
    write_atomically(home / "portraits" / _name_of(content), content)
    return _name_of(content)


def read_portrait(home: Path, name: str) -> bytes | None:
    try:
        content = (home / "portraits" / name).read_bytes() if _NAME.fullmatch(name) else None
    except OSError:
        return None
    return content if content and _name_of(content) == name else None

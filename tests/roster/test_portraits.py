import os
import subprocess
import sys
from io import BytesIO

import pytest
from PIL import Image

from muster.roster.cropping import as_portrait


def framed(image, form="PNG", **options):
    encoded = BytesIO()
    image.save(encoded, form, **options)
    return Image.open(BytesIO(as_portrait(encoded.getvalue(), "face")))


@pytest.mark.parametrize("form", ["PNG", "TIFF"])
def test_sixteen_bits_of_grey_stay_grey(form):
    portrait = framed(Image.new("I;16", (60, 75), 0x4040), form)
    assert portrait.getpixel((300, 300)) == pytest.approx((64, 64, 64), abs=2)


def test_a_photograph_is_turned_upright():
    sideways = Image.new("RGB", (150, 120), "white")
    sideways.paste("black", (0, 0, 75, 120))
    exif = Image.Exif()
    exif[0x0112] = 6  # Its left side is the top.
    portrait = framed(sideways, "JPEG", exif=exif).convert("L")
    assert (portrait.getpixel((300, 50)), portrait.getpixel((300, 700))) == pytest.approx((0, 255), abs=5)


def test_what_is_transparent_is_white():
    assert framed(Image.new("RGBA", (8, 8), (0, 0, 0, 0))).getpixel((300, 300)) == (255, 255, 255)


_UNDER_A_CAP = """
import pathlib, resource
resource.setrlimit(resource.RLIMIT_AS, (500 * 2**20,) * 2)
from muster.session.characters import keep_picture
from muster.session.session import Session
keep_picture(Session(), pathlib.Path("huge.png"))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="It needs Linux's limit on memory.")
@pytest.mark.slow
def test_the_largest_picture_allowed_fits_in_500_megabytes(home):
    Image.new("RGBA", (7500, 8000), "navy").save("huge.png", compress_level=1)
    subprocess.run([sys.executable, "-c", _UNDER_A_CAP], env=os.environ, check=True)
    (portrait,) = (home / "portraits").iterdir()
    assert Image.open(portrait).getpixel((300, 300)) == pytest.approx((0, 0, 128), abs=3)

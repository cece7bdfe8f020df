"""A picture, made again: upright, small, and with nothing in it but the picture."""

from io import BytesIO
from typing import TYPE_CHECKING

from league.readers.records import UnreadableFile
from league.readers.sheet import MAX_BYTES, MEGABYTE

if TYPE_CHECKING:
    from PIL.Image import Image as Picture

MAX_PIXELS = 64_000_000
LONGEST_SIDE = 1600
MAX_CREST_BYTES = 10_000
# A side in pixels and a number of colours, best first. The last fits even if it will not compress.
_CREST_SIZES = ((256, 256), (256, 64), (200, 64), (160, 64), (128, 64), (96, 64))


def plain_jpeg(data: bytes) -> bytes:
    from PIL import Image  # a server that is sent no picture need not load it

    upright = _upright(data, "photo")
    paper = Image.new("RGB", upright.size, "white")
    paper.paste(upright, mask=upright)
    paper.save(jpeg := BytesIO(), "JPEG", quality=70, optimize=True)
    return jpeg.getvalue()


def crest_png(data: bytes) -> bytes:
    """Square, and clear wherever the picture does not reach. iOS 12 cannot show a WebP."""
    from PIL import Image, ImageOps

    upright = _upright(data, "picture")
    if (drawn := upright.getbbox()) is None:
        raise UnreadableFile(["That picture is blank."])
    trimmed = upright.crop(drawn)
    square = Image.new("RGBA", (max(trimmed.size),) * 2)
    square.paste(
        trimmed, ((square.width - trimmed.width) // 2, (square.height - trimmed.height) // 2)
    )
    for side, colours in _CREST_SIZES:
        small = ImageOps.contain(square, (side, side), Image.Resampling.LANCZOS)
        small.quantize(colours).save(png := BytesIO(), "PNG", optimize=True)
        if png.tell() <= MAX_CREST_BYTES:
            break
    return png.getvalue()


def _upright(data: bytes, noun: str) -> "Picture":
    from PIL import Image, ImageOps

    if len(data) > MAX_BYTES:
        raise UnreadableFile([f"A {noun} may be at most {MAX_BYTES // MEGABYTE} MB."])
    try:
        with Image.open(BytesIO(data), formats=("JPEG", "PNG", "WEBP")) as picture:
            if picture.width * picture.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            return ImageOps.exif_transpose(picture).convert("RGBA")
    except Image.DecompressionBombError:
        fault = f"A {noun} may have {MAX_PIXELS // 10**6} megapixels at most."
    except (OSError, ValueError, SyntaxError):  # as Pillow says that a file is damaged
        fault = f"That is not a JPEG, PNG or WebP {noun}, or it is damaged."
    raise UnreadableFile([fault])

"""A photo, made again: upright, small, and with nothing in it but the picture."""

from io import BytesIO

from league.files.records import UnreadableFile
from league.files.sheet import MAX_BYTES, MEGABYTE

MAX_PIXELS = 64_000_000
LONGEST_SIDE = 1600


def plain_jpeg(data: bytes) -> bytes:
    from PIL import Image, ImageOps  # a server that is sent no photo need not load it

    if len(data) > MAX_BYTES:
        raise UnreadableFile([f"A photo may be at most {MAX_BYTES // MEGABYTE} MB."])
    try:
        with Image.open(BytesIO(data), formats=("JPEG", "PNG", "WEBP")) as photo:
            if photo.width * photo.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            photo.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            upright = ImageOps.exif_transpose(photo).convert("RGBA")
    except Image.DecompressionBombError:
        raise UnreadableFile(
            [f"A photo may have {MAX_PIXELS // 10**6} megapixels at most."]
        ) from None
    except (OSError, ValueError, SyntaxError):  # as Pillow says that a file is damaged
        raise UnreadableFile(["That is not a JPEG, PNG or WebP photo, or it is damaged."]) from None
    paper = Image.new("RGB", upright.size, "white")
    paper.paste(upright, mask=upright)
    paper.save(jpeg := BytesIO(), "JPEG", quality=70, optimize=True)
    return jpeg.getvalue()

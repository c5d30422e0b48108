"""What `--paste` reads."""

from __future__ import annotations

from PIL import Image, ImageGrab

from sudokulens.puzzle.errors import InputError


def pasted() -> Image.Image | list[str]:
    """Return the clipboard's picture or, on Windows, the paths of copied files."""
    try:
        content = ImageGrab.grabclipboard()
    except NotImplementedError:
        raise InputError("Pasting needs xclip, or wl-clipboard on Wayland: install it.") from None
    except ChildProcessError as error:
        raise InputError(f"The clipboard can't be read ({' '.join(str(error).split())}).") from None
    except Image.DecompressionBombError:
        raise InputError("The clipboard's picture is too large: save it as a file.") from None
    except OSError:  # Some programs hand over their text when asked for a picture.
        content = None
    if not content:
        raise InputError("The clipboard holds no picture: copy one, or take a screenshot.")
    return content

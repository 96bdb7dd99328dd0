"""Says what to install or do where Linux cannot show a window, since Qt would only abort."""

import ctypes
import os
import sys

# What Qt needs beyond its wheel, with the Debian and Ubuntu package that holds it.
_ALWAYS = {
    "libGL.so.1": "libgl1",
    "libEGL.so.1": "libegl1",
    "libfontconfig.so.1": "libfontconfig1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}
_FOR_X11 = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}
_NO_DISPLAY = (
    "Klausel's window needs a display, and {reason}. Start it from a desktop session or through `ssh -X`.\n"
    "Without a display, `klausel analyse FILE` writes the report, and `xvfb-run klausel-desktop` runs it unseen."
)


def obstacle() -> str | None:
    if sys.platform != "linux":
        return None
    platform = os.environ.get("QT_QPA_PLATFORM") or ("wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb")
    needed = _ALWAYS | _FOR_X11 if platform == "xcb" else _ALWAYS
    if missing := {library: package for library, package in needed.items() if not _loads(library)}:
        return (
            "Klausel's window needs system libraries that are not installed. Install them with\n"
            f"  Debian, Ubuntu:  sudo apt-get install {' '.join(missing.values())}\n"
            f"  Fedora:          sudo dnf install {' '.join(repr(f'{library}()(64bit)') for library in missing)}"
        )
    if platform == "xcb" and not _display_answers():
        display = os.environ.get("DISPLAY")
        return _NO_DISPLAY.format(reason=f"DISPLAY={display} does not answer" if display else "DISPLAY is not set")
    return None


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _display_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # Left open: an X server without other clients would reset, and turn Qt away meanwhile.
    return not xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None)))

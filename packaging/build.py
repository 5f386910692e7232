"""Builds the desktop app for this system in dist/, smoke-tests it and packs it for download."""

import platform
import shutil
import subprocess
import sys
from pathlib import Path

from debian_package import build_deb
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader
from smoke import smoke_test

from sheetapp import __version__
from sheetapp.bundled import resource

HERE = Path(__file__).resolve().parent
BUILD = HERE.parent / "build"
DIST = HERE.parent / "dist"


def draw_icon(target: Path, pixels: int) -> None:
    reader = QImageReader(str(resource("icons", "app.svg")))
    reader.setScaledSize(QSize(pixels, pixels))
    if not reader.read().save(str(target)):
        sys.exit(f"Could not draw {target}: {reader.errorString()}")


def freeze() -> None:
    options = ["--noconfirm", "--clean", "--log-level=WARN", f"--workpath={BUILD}", f"--distpath={DIST}"]
    subprocess.run([sys.executable, "-m", "PyInstaller", *options, HERE / "sheetapp.spec"], check=True)


def strip_symbols(folder: Path) -> None:
    """Only Python and Typst have much to lose, and stripping can break a library that was patched, as Qt's are."""
    patterns = ("libpython*", "python*/lib-dynload/*.so", "typst/*.so")
    libraries = [path for pattern in patterns for path in folder.glob(pattern)]
    subprocess.run(["strip", "--strip-unneeded", *libraries], check=True)


def main() -> None:
    BUILD.mkdir(exist_ok=True)
    draw_icon(BUILD / "app.ico", 256)
    draw_icon(BUILD / "app.icns", 512)
    freeze()
    app = DIST / "sheetapp"
    archive = DIST / f"sheetapp-{__version__}-{platform.system()}-{platform.machine()}".lower()
    if sys.platform == "darwin":
        bundle = DIST / "Sheetapp.app"
        smoke_test(bundle / "Contents/MacOS/sheetapp")
        # A plain zip would lose the links inside Qt's frameworks.
        subprocess.run(["ditto", "-c", "-k", "--keepParent", bundle, f"{archive}.zip"], check=True)
        print(f"Built {archive}.zip")
        return
    for notice in ("LICENSE", "NOTICES.md"):
        shutil.copy(HERE.parent / notice, app)
    if sys.platform == "win32":
        smoke_test(app / "sheetapp.exe")
        print("Built", shutil.make_archive(str(archive), "zip", DIST, app.name))
    else:
        strip_symbols(app / "_internal")
        smoke_test(app / "sheetapp")
        print("Built", build_deb(app, BUILD / "deb", DIST) if shutil.which("dpkg-shlibdeps") else app)


if __name__ == "__main__":
    main()

# The PyInstaller recipe for Linux, Windows and macOS. Run it through build.py, which draws the icons first.
import sys
from pathlib import Path

from PyInstaller.depend.bindepend import get_imports
from PyInstaller.utils.hooks import copy_metadata

from sheetapp import __version__

ROOT = Path(SPECPATH).parent
ICON = {"win32": str(ROOT / "build/app.ico"), "darwin": str(ROOT / "build/app.icns")}.get(sys.platform)

# Qt plugins to keep, by folder; an empty tuple keeps the whole folder.
PLUGINS = {
    "iconengines": ("qsvgicon",),
    "imageformats": ("qgif", "qjpeg", "qsvg", "qwebp"),
    "platforminputcontexts": ("compose", "ibus"),
    "platforms": ("qxcb", "qwayland-generic", "qwayland.", "qoffscreen", "qwindows", "qcocoa"),
    "platformthemes": ("qxdgdesktopportal",),
    "printsupport": (),
    "styles": (),
    "wayland-decoration-client": (),
    "wayland-shell-integration": ("xdg-shell",),
}
# Only the dropped plugins link to these.
UNUSED_QT = ("Egl", "Network", "OpenGL", "Pdf", "Qml", "Quick", "VirtualKeyboard", "WaylandEgl", "WlShell")


def can_load(plugin):
    """The WebP plugin of Qt 6.8.0 for Arm Linux links to a libwebp that current systems no longer have."""
    missing = [name for name, path in get_imports(plugin) if path is None] if sys.platform == "linux" else []
    if missing:
        print(f"Leaving out {Path(plugin).name}: this system has no {', '.join(missing)}")
    return not missing


def is_needed(destination, source):
    path = Path(destination)
    if path.name == "direct_url.json":  # names the folder that the build was made in
        return False
    if "PySide6" in path.parts and "plugins" in path.parts:
        names = PLUGINS.get(path.parent.name)
        return names is not None and (not names or any(name in path.name for name in names)) and can_load(source)
    if "PySide6" in path.parts and "translations" in path.parts:
        return False
    # macOS keeps a library as a QtName.framework folder; opengl32sw is the software OpenGL of Windows.
    names = [part.removeprefix("lib").replace("Qt6", "Qt") for part in path.parts]
    return not any(name.startswith((*(f"Qt{unused}" for unused in UNUSED_QT), "opengl32sw")) for name in names)


def module_name(source):
    return ".".join(source.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


found = Analysis(
    [str(ROOT / "sheetapp/__main__.py"), str(ROOT / "sheetapp/window_entry.py")],
    pathex=[str(ROOT)],
    # Games and dialogs are imported by name when first needed, which the analysis cannot see.
    hiddenimports=[module_name(source) for source in ROOT.glob("sheetapp/**/*.py") if source.stem != "__main__"],
    datas=[
        (str(ROOT / "resources"), "sheetapp/resources"),
        *copy_metadata("sheetapp", recursive=True),  # carries each library's license text
    ],
    excludes=["PySide6.QtDBus", "PySide6.QtNetwork", "readline", "setuptools", "ssl", "tkinter"],
)
if sys.platform == "linux":
    # The system's own X11, font and C++ libraries match its drivers and get its security updates.
    found.exclude_system_libraries()
modules = PYZ(found.pure)


def program(name, *, without, console):
    scripts = [script for script in found.scripts if script[0] != without]
    return EXE(modules, scripts, exclude_binaries=True, name=name, console=console, icon=ICON, upx=False)


programs = [program("sheetapp", without="window_entry", console=True)]
if sys.platform != "linux":
    programs.append(program("sheetapp-window", without="__main__", console=False))
files = [entry for entry in found.binaries + found.datas if is_needed(*entry[:2])]
folder = COLLECT(*programs, files, name="sheetapp", upx=False)

if sys.platform == "darwin":
    kinds = {"d20sheet": "Sheetapp character", "d20party": "Sheetapp party"}
    BUNDLE(
        folder,
        name="Sheetapp.app",
        icon=ICON,
        version=__version__,
        info_plist={
            "CFBundleExecutable": "sheetapp-window",
            "LSBackgroundOnly": False,
            "CFBundleDocumentTypes": [
                {"CFBundleTypeName": name, "CFBundleTypeExtensions": [suffix], "CFBundleTypeRole": "Editor"}
                for suffix, name in kinds.items()
            ],
        },
    )

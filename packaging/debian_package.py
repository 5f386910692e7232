"""Wraps the frozen app in a .deb with its icon, desktop entry and file types."""

import shutil
import subprocess
from pathlib import Path

from sheetapp import __version__
from sheetapp.bundled import resource

HERE = Path(__file__).resolve().parent

# The three desktop packages hold the triggers that register the icon and file types, so no install script is needed.
CONTROL = """\
Package: sheetapp
Version: {version}
Architecture: {architecture}
Maintainer: The Sheetapp authors
Installed-Size: {kibibytes}
Depends: {libraries}, desktop-file-utils, hicolor-icon-theme, shared-mime-info
Recommends: fonts-dejavu-core
Suggests: fonts-noto-cjk
Section: games
Priority: optional
Description: offline character sheet for d20 games
 Builds, levels, rolls and prints characters for Niche D20, Defenses and
 Nightfall. Every number is explained and every roll shows its exact odds.
"""


def build_deb(app: Path, workspace: Path, destination: Path) -> Path:
    shutil.rmtree(workspace, ignore_errors=True)
    root = workspace / "debian/sheetapp"
    _lay_out(app, root)
    files = [path for path in root.rglob("*") if path.is_file() and not path.is_symlink()]
    (root / "DEBIAN").mkdir()
    (root / "DEBIAN").chmod(0o755)  # dpkg-deb refuses a private one
    architecture = _output("dpkg", "--print-architecture")
    control = CONTROL.format(
        version=__version__,
        architecture=architecture,
        kibibytes=sum(path.stat().st_size for path in files) // 1024,
        libraries=_system_libraries(files, workspace),
    )
    (root / "DEBIAN/control").write_text(control, encoding="utf-8")
    deb = destination / f"sheetapp_{__version__}_{architecture}.deb"
    _output("dpkg-deb", "--root-owner-group", "--build", root, deb)
    return deb


def _lay_out(app: Path, root: Path) -> None:
    shutil.copytree(app, root / "usr/lib/sheetapp", symlinks=True)
    shared = {
        "applications/sheetapp.desktop": HERE / "sheetapp.desktop",
        "mime/packages/sheetapp.xml": HERE / "file-types.xml",
        "icons/hicolor/scalable/apps/sheetapp.svg": resource("icons", "app.svg"),
        "doc/sheetapp/copyright": HERE.parent / "LICENSE",
    }
    for name, source in shared.items():
        target = root / "usr/share" / name
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)
    (root / "usr/bin").mkdir()
    (root / "usr/bin/sheetapp").symlink_to("../lib/sheetapp/sheetapp")
    # Every user must be able to run it, whatever the builder's umask was.
    _output("chmod", "-R", "u=rwX,go=rX", root)


def _system_libraries(files: list[Path], workspace: Path) -> str:
    """The packages, with versions, of the libraries that these files link to and do not include."""
    binaries = [path for path in files if path.read_bytes().startswith(b"\x7fELF")]
    (workspace / "debian/control").write_text("Source: sheetapp\n", encoding="utf-8")  # dpkg-shlibdeps wants one
    own_folders = sorted({f"-l{path.parent}" for path in binaries})
    listing = _output("dpkg-shlibdeps", "-O", "--warnings=0", *own_folders, *binaries, cwd=workspace)
    return listing.removeprefix("shlibs:Depends=")


def _output(*command: str | Path, cwd: Path | None = None) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, cwd=cwd).stdout.strip()

#!/bin/sh
# On Debian and Ubuntu, installs whichever of the named packages or groups are missing. Elsewhere it does nothing.
set -eu

packages_of() {
    case $1 in
    window) # what Qt links to for X11, Wayland and printing, and one font
        echo libegl1 libgl1 libglib2.0-0 libfontconfig1 libdbus-1-3 libsm6 libcups2 libx11-xcb1 libxkbcommon-x11-0 \
            libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-randr0 libxcb-shape0 libxcb-sync1 libxcb-xfixes0 \
            libwayland-client0 libwayland-cursor0 fonts-dejavu-core
        ;;
    screen) echo xvfb xauth xdotool ;;
    test) echo fonts-noto-cjk ;;
    package) echo binutils dpkg-dev ;;
    *) echo "$1" ;;
    esac
}

is_installed() {
    # Debian 13 and Ubuntu 24.04 add "t64" to some names; apt still finds them by the old one.
    dpkg-query --show --showformat '${db:Status-Status}\n' "$1" "$1t64" 2>/dev/null | grep -qx installed
}

command -v apt-get >/dev/null && command -v dpkg-query >/dev/null || exit 0

missing=
for name in "$@"; do
    for package in $(packages_of "$name"); do
        is_installed "$package" || missing="$missing $package"
    done
done
[ -n "$missing" ] || exit 0

echo "Sheetapp needs these system packages and will now install them:$missing"
as_root=
if [ "$(id -u)" != 0 ]; then
    if ! command -v sudo >/dev/null; then
        echo "That takes root, and there is no sudo here. As root, run: apt-get install$missing" >&2
        exit 1
    fi
    as_root=sudo
fi
# One unreachable third-party source fails the update, yet the install can still succeed.
$as_root apt-get -qq update || true
# shellcheck disable=SC2086 # one word per package
$as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120 \
    install --no-install-recommends --no-remove $missing

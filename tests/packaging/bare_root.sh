#!/usr/bin/env bash
# Runs smoke.py on the Linux archive in a minimal Debian that has one font, no Python and no network.
#   sudo PYTHON=.venv/bin/python tests/packaging/bare_root.sh ARCHIVE [ROOT]
# Needs debootstrap, xvfb, xauth and xdotool. ROOT is made if it is missing, and is kept for the next run.
set -euo pipefail
archive=$(realpath "$1")
root=$(realpath -m "${2:-build/bare-root}")
application="/opt/Jürgen Weiß/klausel"

if [[ ! -e $root ]]; then
    debootstrap --variant=minbase --include=fontconfig-config,fonts-dejavu-core bookworm "$root" >/dev/null
fi
if [[ ! -e $root/etc/debian_version || $root == / ]] || compgen -G "$root/usr/bin/python*" >/dev/null; then
    echo "$root is not a bare Debian. Name a folder that does not exist yet." >&2
    exit 1
fi
rm -rf "${root:?}$application"
mkdir -p "$root${application%/*}"
tar -xzf "$archive" -C "$root${application%/*}"

# The contracts lie under the same path inside and outside the root.
TMPDIR=$(mktemp -d -p /var/tmp)
chmod 777 "$TMPDIR"
mkdir -p "$root$TMPDIR"

inside() {
    mount --bind "$TMPDIR" "$root$TMPDIR"
    mount -t proc proc "$root/proc"
    mount -t tmpfs tmpfs "$root/dev/shm"
    local enter=(chroot --userspec=1000:1000 "$root" env PATH=/usr/bin "HOME=$TMPDIR" QT_QPA_PLATFORM=xcb)
    "${enter[@]}" "$application/install.sh"
    # The display has only an abstract socket, which nothing outside this network namespace can reach.
    xvfb-run --auto-servernum --server-args="-screen 0 1280x720x24 -ac -nolisten unix" \
        "${PYTHON:-python3}" "$smoke" "$TMPDIR/.local/bin" --through "${enter[*]@Q}"
}
smoke=$(dirname "$(realpath "$0")")/smoke.py
export root application smoke TMPDIR
export -f inside
# The mounts and processes end with these namespaces.
unshare --net --mount --pid --kill-child --mount-proc bash -euc inside
rm -r "$TMPDIR" "${root:?}$TMPDIR"

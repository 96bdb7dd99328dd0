#!/bin/sh
# Adds Klausel, where it lies now, to your menu, to "Open with" and to ~/.local/bin. With --remove, undoes that.
set -eu
here=$(dirname "$(readlink -f "$0")")
data=${XDG_DATA_HOME:-$HOME/.local/share}
programs=$HOME/.local/bin
entry=$data/applications/klausel.desktop
icon=$data/icons/hicolor/scalable/apps/klausel.svg

case ${1:-} in
"")
    mkdir -p "$programs" "${entry%/*}" "${icon%/*}"
    ln -sf "$here/klausel" "$here/klausel-desktop" "$programs"
    cp "$here/klausel.svg" "$icon"
    # A desktop entry escapes a quoted argument twice over.
    quoted=$(printf %s "$programs/klausel-desktop" | sed 's/[\\"`$]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
    { grep -v '^Exec=' "$here/klausel.desktop" && printf 'Exec="%s" %%F\n' "$quoted"; } >"$entry"
    echo "Klausel is in your menu. If you move $here, run this again."
    ;;
--remove)
    rm -f "$programs/klausel" "$programs/klausel-desktop" "$entry" "$icon"
    echo "Klausel is out of your menu. You can now delete $here. Your workspace is kept."
    ;;
*)
    echo "Usage: $0 [--remove]" >&2
    exit 2
    ;;
esac
if command -v update-desktop-database >/dev/null; then
    update-desktop-database "${entry%/*}"
fi

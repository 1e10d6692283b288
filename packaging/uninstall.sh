#!/bin/sh
# Removes the files that install.sh listed under a prefix, and those of pmv's own folders that are then empty.
set -eu
list=share/pmv/installed-files
[ -f "$1/$list" ] || {
    echo "pmv is not installed in $1; give the PREFIX and DESTDIR that it was installed with" >&2
    exit 1
}
cd "$1"
while read -r file; do rm -f "./$file"; done <"$list"
rm "$list"
for folder in include/pmv share/doc/pmv share/pmv; do
    [ ! -d "$folder" ] || find "$folder" -type d -empty -delete
done

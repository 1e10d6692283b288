#!/bin/sh
# Usage: run.sh BUILD VERSION. Installs from the package, the archive and a clone, deletes each source,
# and uses the result as a user who is not root.
set -eu
build=$(realpath "$1")
source=$PWD
home=$(mktemp -d)
trap 'rm -rf "$home"' EXIT
cp tests/install/use.sh tests/install/suite.c "$home"
cd "$home"
chmod -R a+rwX .

as_user() {
    if [ "$(id -u)" -eq 0 ]; then set -- setpriv --reuid 65534 --regid 65534 --clear-groups "$@"; fi
    env -u MAKEFLAGS -u MAKELEVEL HOME="$home" XDG_CACHE_HOME="$home/cache" PATH=/usr/bin:/bin "$@"
}

use() {
    as_user mkdir "$home/$2-use"
    (cd "$home/$2-use" && as_user sh ../use.sh "$1" ../suite.c)
    echo "From the $2: it works"
}

from_source() {
    chmod -R a+rwX "$1"
    as_user make -s -C "$1" -j"$(nproc)" install PREFIX="$home/$2" >/dev/null
    rm -rf "$1"
    use "$home/$2" "$2"
}

package=$(ls "$build/pmv_$2"_*.deb)
apt-get install --simulate "$package" >/dev/null
dpkg-deb --extract "$package" package
use "$home/package/usr" package

tar xf "$build/pmv-$2.tar.gz"
from_source "pmv-$2" archive

git clone --quiet "file://$source" checkout
from_source checkout clone

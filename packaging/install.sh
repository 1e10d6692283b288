#!/bin/sh
# Usage: install.sh BUILD ROOT VERSION PACKAGES. It lists what it installs, for uninstall.sh.
set -eu
build="$1"
root="$2"
umask 022
list="$root/share/pmv/installed-files"
[ ! -f "$list" ] || sh packaging/uninstall.sh "$root"
mkdir -p "$root/share/pmv"

# put NAME [MODE], from standard input
put() {
    echo "$1" >>"$list"
    install -D -m "${2:-644}" /dev/stdin "$root/$1"
}

put bin/pmv 755 <"$build/pmv"
put lib/libpmv.a <"$build/libpmv.a"
(cd "$build/include" && find . -type f) | cut -c3- | sort | while read -r file; do
    put "include/pmv/$file" <"$build/include/$file"
done
for file in README.md CHANGELOG.md CONTRIBUTING.md LICENSE docs/*; do put "share/doc/pmv/$file" <"$file"; done
put share/bash-completion/completions/pmv <packaging/completion.bash
sh packaging/man.sh "$build/pmv" "$3" >"$build/pmv.1"
put share/man/man1/pmv.1 <"$build/pmv.1"

# Plug-ins may call any function of the library, so a program takes it whole, and exports it.
put lib/pkgconfig/pmv.pc <<END
prefix=\${pcfiledir}/../..

Name: pmv
Description: Verification of particle methods, for a suite of your own
Version: $3
Requires: $4
Cflags: -I\${prefix}/include/pmv -fopenmp -ffp-contract=off -Wno-psabi
Libs: -L\${prefix}/lib -Wl,--whole-archive,-lpmv,--no-whole-archive -rdynamic -fopenmp -lcsv -ldl -lm
END

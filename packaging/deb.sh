#!/bin/sh
# Usage: deb.sh ROOT VERSION OUT, where pmv is installed in ROOT/usr.
set -eu
root="$1"
rm -r "$root/usr/share/pmv"
mv "$root/usr/share/doc/pmv/LICENSE" "$root/usr/share/doc/pmv/copyright"
gzip -9nf "$root/usr/share/man/man1/pmv.1"
strip --strip-unneeded "$root/usr/bin/pmv"

# dpkg-shlibdeps wants a source package around it.
mkdir -p "$root/debian" "$root/DEBIAN"
: >"$root/debian/control"
libraries=$(cd "$root" && dpkg-shlibdeps -O usr/bin/pmv 2>/dev/null | sed 's/^shlibs:Depends=//')
rm -r "$root/debian"
[ -n "$libraries" ]

# Plug-ins need a compiler and headers, and a suite of one's own the libraries to link with.
cat >"$root/DEBIAN/control" <<END
Package: pmv
Version: $2
Architecture: $(dpkg --print-architecture)
Maintainer: ${DEB_MAINTAINER:-The pmv project <pmv@localhost>}
Section: science
Priority: optional
Installed-Size: $(du -sk "$root/usr" | cut -f1)
Depends: $libraries, gnuplot-nox | gnuplot, libjs-katex, gcc, libc6-dev, pkg-config, libgsl-dev, libglib2.0-dev, libjansson-dev, libcsv-dev, libexpat1-dev, libdeflate-dev, libhdf5-dev
Suggests: bash-completion, fonts-wqy-microhei, slurm-client
Description: verification suite for SPH and MPM particle methods
 pmv runs convergence studies against exact solutions, on its own core, on a
 plug-in, or on another solver's output, and gives each result a verdict.
END
dpkg-deb --root-owner-group --build "$root" "$3"
rm -r "$root"

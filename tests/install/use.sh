#!/bin/sh
# Usage: use.sh PREFIX SUITE.c. What a user does with an installed pmv, in the current folder.
set -eu
PATH="$1/bin:$PATH"
PKG_CONFIG_PATH="$1/lib/pkgconfig"
export PATH PKG_CONFIG_PATH

pmv run 'mpm/partition*' mpm/bar:volume >/dev/null
ls pmv-out/figures/*.pdf pmv-out/assets/katex.min.js >/dev/null
pmv new wall x
pmv try x.c --study sph/wall-density:dx --study sph/conformance | grep -q 'Scorecard of x'

# shellcheck disable=SC2046 # one word for each flag
cc "$2" $(pkg-config --cflags --libs pmv) -o suite
./suite run | grep -q 'Passed: 1 pass'

zcat -f "$1"/share/man/man1/pmv.1* | grep -q 'expect\\-order'
bash -c '. "$0/share/bash-completion/completions/pmv"
    COMP_WORDS=(pmv run sph/coue) COMP_CWORD=2 && _pmv pmv && [ "${COMPREPLY[*]}" = sph/couette ]' "$1"

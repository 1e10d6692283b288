#!/bin/sh
# Installs what is missing for the make goals given as arguments.
set -eu

missing=""
compiler="${CC:-cc}"

want() { missing="$missing $1"; }
program() { command -v "$1" >/dev/null 2>&1 || want "$2"; }
library() { pkg-config --exists "$1" 2>/dev/null || want "$2"; }
header() { echo "#include <$1>" | $compiler -E -x c - >/dev/null 2>&1 || want "$2"; }
python() { python3 -c "import ensurepip" 2>/dev/null || want "python3-venv python3-dev"; }

program "${compiler%% *}" gcc
program pkg-config pkg-config
program gnuplot gnuplot-nox
[ -e "${KATEX:-/usr/share/javascript/katex}" ] || want libjs-katex
header stdio.h libc6-dev
header csv.h libcsv-dev
library gsl libgsl-dev
library gio-2.0 libglib2.0-dev
library jansson libjansson-dev
library expat libexpat1-dev
library libdeflate libdeflate-dev
library hdf5 libhdf5-dev
library criterion libcriterion-dev

for goal in "$@"; do
    case "$goal" in
    coverage) program lcov lcov ;;
    mutants | timing-trials) python ;;
    dist | deb | installs)
        program git git
        program dpkg-shlibdeps dpkg-dev
        ;;
    browser)
        python
        program chromium chromium
        program pdflatex texlive-latex-base
        program pdftotext poppler-utils
        [ -n "$(fc-list :lang=zh 2>/dev/null)" ] || want fonts-wqy-microhei
        ;;
    matrix)
        program clang clang
        find /usr/lib/llvm* -name omp.h 2>/dev/null | grep -q . || want libomp-dev
        ;;
    slurm)
        PATH="$PATH:/usr/sbin"
        program slurmctld slurmctld
        program slurmd slurmd
        program sbatch slurm-client
        program munged munge
        ;;
    fuzz)
        program clang clang
        find /usr/lib/clang/ /usr/lib/llvm* -name 'libclang_rt.fuzzer*' 2>/dev/null | grep -q . || want libclang-rt-dev
        ;;
    adapters | bench-peers)
        python
        program g++ g++
        ;;
    lint | format)
        python
        program clang-format clang-format
        program clang-tidy clang-tidy
        program shellcheck shellcheck
        ;;
    esac
done

[ -n "$missing" ] || exit 0

as_root=""
[ "$(id -u)" -eq 0 ] || as_root=sudo
if ! command -v apt-get >/dev/null 2>&1 || ! command -v "${as_root:-env}" >/dev/null 2>&1; then
    echo "pmv needs these packages (Debian's names); install them and run make again:" >&2
    echo " $missing" >&2
    exit 1
fi

echo "Installing:$missing" >&2
$as_root apt-get update -qq
# shellcheck disable=SC2086 # one word for each package
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing

#!/bin/sh
# Usage: matrix.sh BUILD SEEDS [VARIANT...]. The quick tier must give the same verdicts for every seed,
# and for each variant of the build.
set -eu
build="$1"
seeds="$2"
shift 2

# run NAME SEED [STUDY...] fails unless the verdicts are those of the first run, for all or for these studies.
run() {
    out="$build/$1/seed-$2"
    program="$build/$1/pmv"
    seed="$2"
    shift 2
    rm -rf "$out"
    echo "$out"
    env PATH=/no-gnuplot "$program" run "$@" --seed "$seed" --timeout 3600 --out "$out" >"$out.log" 2>&1
    cut -d, -f1-7,14 "$out/results.csv" >"$out.verdicts"
    cut -d, -f1-2 "$out.verdicts" | sort -u >"$out.experiments"
    if [ $# -eq 0 ]; then cat; else grep -Ff "$out.experiments"; fi <"$build/verdicts" | diff - "$out.verdicts"
}

make -s BUILD="$build/gcc"
rm -rf "$build/first"
env PATH=/no-gnuplot "$build/gcc/pmv" run --out "$build/first" >/dev/null 2>&1
cut -d, -f1-7,14 "$build/first/results.csv" >"$build/verdicts"

# An experiment whose fractions agree to every digit for two seeds draws no random numbers.
[ "$seeds" -lt 2 ] || run gcc 2
for seed in $(seq 3 "$seeds"); do
    # shellcheck disable=SC2046 # one word for each experiment
    run gcc "$seed" $(awk -F, 'FNR == 1 { next }
        { name = $1 ":" $2; gsub(/"/, "", name) }
        NR == FNR { value[FNR] = $8; next }
        { differs[name] += value[FNR] != $8; fractions[name] += $8 != int($8) }
        END { for (name in differs) if (differs[name] || !fractions[name]) print name }' \
        "$build/first/results.csv" "$build/gcc/seed-2/results.csv")
done

for variant in "$@"; do
    echo "$variant"
    make -s BUILD="$build/${variant%=*}" "$variant"
    run "${variant%=*}" 1
done

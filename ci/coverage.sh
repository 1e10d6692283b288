#!/bin/sh
# Usage: coverage.sh BUILD. Reports the lines that ran, and fails if they are too few.
set -eu
lines="$1/lcov.info"
root=$(pwd -P)
lcov --quiet --capture --directory "$1/objects" --base-directory . --no-external \
    --exclude "$root/tests/*" --output-file "$lines.raw" 2>/dev/null
lcov --quiet --add-tracefile "$lines.raw" --output-file "$lines"
genhtml --quiet --output-directory "$1/html" "$lines"
echo "Report: $1/html/index.html"

# at_least FOLDER PERCENT
at_least() {
    awk -F'[:,]' -v folder="$1" -v root="$root/" -v least="$2" '
        /^SF:/ { counts = index($0, "SF:" root folder) == 1 }
        /^DA:/ && counts { all++; ran += $3 > 0 }
        END {
            printf "%.1f%% of %d lines in ./%s, of at least %d%%\n", 100 * ran / all, all, folder, least
            exit all == 0 || 100 * ran < least * all
        }' "$lines"
}
status=0
at_least core/ 95 || status=1
at_least analytic/ 95 || status=1
at_least "" 90 || status=1
exit "$status"

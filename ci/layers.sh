#!/bin/sh
# Includes point down only. Each line names a layer, and the headers that it may not include.
set -eu
status=0
while read -r layer barred; do
    if grep -rnE --include='*.[ch]' "^# *include *[\"<]($barred|\.\./)" "$layer"; then
        echo "$layer/ may not include those" >&2
        status=1
    fi
done <<'END'
core (analytic|reports|harness|cases|tests|gsl)/|glib|gio|jansson|stdio|pmv
core/math core/(geometry|sph|mpm)/
core/geometry core/(sph|mpm)/
core/sph core/mpm/
core/mpm core/sph/
analytic (core|reports|harness|cases|tests)/|glib|gio|jansson|pmv
reports (core|analytic|harness|cases|tests)/|pmv
harness (cases|tests)/
cases tests/
END
exit "$status"

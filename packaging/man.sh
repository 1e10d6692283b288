#!/bin/sh
# Usage: man.sh PMV VERSION. The man page is made of the program's own help, so that it cannot drift.
set -eu
roff() { sed -e 's/\\/\\e/g' -e 's/-/\\-/g' -e 's/…/.../g'; }

cat <<END
.TH PMV 1 "" "pmv $2"
.SH NAME
pmv \\- verify SPH and MPM particle methods against exact solutions
.SH SYNOPSIS
.B pmv
.I COMMAND
.RI [ OPTION ...]
.RI [ OPERAND ...]
.SH DESCRIPTION
pmv runs convergence studies on its own core, on a plug-in, or on another solver's output, and gives each
result a verdict. Tables go to standard output, and messages to standard error.
.SH COMMANDS
END
for command in $("$1" --help | awk '$1 == "pmv" && /^ / {print $2}'); do
    LC_ALL=C.UTF-8 "$1" "$command" --help | roff | awk '
        NR == 2 { sub(/ \[OPTION\.\.\.\]/, ""); print ".SS" $0 }
        NR == 4 { print $0 "." }
        /^  \\-/ && !/\\-\\-help/ { split($0, part, /   */); print ".TP\n.B " part[2] "\n\\&" part[3] }'
done
cat <<'END'
.SH EXIT STATUS
0 if all is well; 1 for a fail or error verdict, or a regression; 2 for bad usage or input.
.SH ENVIRONMENT
.TP
.B CC
The compiler for plug-ins; cc by default.
.TP
.B XDG_CACHE_HOME
Under it, pmv try keeps the errors of the built-in methods.
.TP
.B NO_COLOR
Turns off colours.
.SH SEE ALSO
The manual, in share/doc/pmv under the prefix that pmv is installed in.
END

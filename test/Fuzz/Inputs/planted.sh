#!/bin/sh
# Stands in for pare-opt, which is in $REAL. Where passes run, it has the fault that $PLANT names.
real="$REAL/pare-opt"
case "$1 $PLANT" in
"--insert-checks arithmetic") "$real" "$@" | sed '/: i64/s/arith\.addi/arith.subi/' ;;
"--insert-checks location") "$real" "$@" | "$real" ;;
"--insert-checks crash") kill -SEGV $$ ;;
*) exec "$real" "$@" ;;
esac

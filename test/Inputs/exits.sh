# usage: exits.sh STATUS COMMAND...
# Succeeds if COMMAND exits with STATUS.
expected=$1
shift
"$@"
actual=$?
[ "$actual" = "$expected" ] && exit 0
echo "exit status $actual, but expected $expected" >&2
exit 1

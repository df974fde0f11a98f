# usage: deep.sh FILE PREFIX [BUILD OPTION...]
# Prints what FILE prints without its recursion, in 1 MB of stack and 64 MB of
# heap. FILE spells its depth as 100000000. Calls get no `tail` marks and LLVM
# runs at -O0, so that only the pass can have removed a call.
set -eu
file=$1
prefix=$2
shift 2
options=$*

at_depth() { sed "s/constant 100000000 /constant $1 /" "$file"; }
eliminate() { pare-opt --eliminate-tail-recursion=mark-tail-calls=false; }
mark() { sed 's/func @main()/& attributes {pare.tailrec}/'; }
run() {
  pare build -O0 - -o "$prefix.exe" "$@"
  prlimit --stack=1048576 --data=64000000 "$prefix.exe"
}

# The recursion agrees where it fits, and overflows where it does not.
at_depth 1001 | run >"$prefix.before"
at_depth 1001 | eliminate | run >"$prefix.after"
diff "$prefix.before" "$prefix.after" >&2
at_depth 100000 | run 2>&1 | grep -q 'error: stack overflow'

# The mark alone is enough.
at_depth 100000 | eliminate | run >"$prefix.after"
at_depth 100000 | mark | run $options >"$prefix.marked"
diff "$prefix.after" "$prefix.marked" >&2

eliminate <"$file" | run $options

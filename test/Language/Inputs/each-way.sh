# usage: each-way.sh FILE [OPTION...]
# Runs a program with and without optimization, and with each kind of count.
# Prints its output if every run succeeds with the same.
expected=$(pare run "$@" -O0 --check-rc) || exit
for options in "" --check-rc --atomic-rc; do
  if ! actual=$(pare run "$@" $options) || [ "$actual" != "$expected" ]; then
    printf 'optimized, with "%s":\n%s\nat -O0:\n%s\n' "$options" "$actual" "$expected" >&2
    exit 1
  fi
done
printf '%s\n' "$expected"

# Runs the program $2 with 1 to $1 arguments. Each run must fail a check.
for count in $(seq "$1"); do
  timeout 60 prlimit --data=1000000000 "$2" $(seq "$count") 2>&1
  [ $? = 3 ] || exit 1
done

#!/bin/sh
# The questions that the suite `examples` leaves out must meet their `expect` too.
set -u
. tests/lib.sh

grep -v '^#' tests/slow_examples/questions.txt >"$scratch/chosen"
while IFS=: read -r file question; do
  check "$file:$question" "$pz" test "examples/$file" --ask "$question" --time 600
done <"$scratch/chosen"
finish

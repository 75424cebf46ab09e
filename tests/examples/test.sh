#!/bin/sh
# Every question of the examples must meet its `expect`. The slow ones have a suite of their own.
# instances.md tries the examples on other instances.
set -u
. tests/lib.sh

tests/transcript.sh "$1" tests/examples/instances.md || failures=1

cd examples || exit 2
grep -oE '^ask \w+' -- */*.pz | sed 's/:ask /:/' >"$scratch/questions"
grep -v '^#' "$root/tests/slow_examples/questions.txt" >"$scratch/slow"

same "every slow question exists" "" "$(grep -vxFf "$scratch/questions" "$scratch/slow")"
same "every expect is in a named question" "" "$(grep -lw expect -- */*.pz | xargs grep -L '^ask ')"

grep -vxFf "$scratch/slow" "$scratch/questions" >"$scratch/chosen"
while IFS=: read -r file question; do
  check "$file:$question" "$pz" test "$file" --ask "$question" --time 600
done <"$scratch/chosen"
finish

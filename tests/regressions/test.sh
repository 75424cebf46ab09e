#!/bin/sh
# Puzzles that pz once got wrong, each with its right figures, on three back ends.
set -u
. tests/lib.sh

for file in tests/regressions/*.pz; do
  [ -f "$file" ] || continue
  for backend in interp jit c; do
    check "$file ($backend)" "$pz" test "$file" --backend "$backend" --time 120
  done
done

# These went wrong only with some engine or option, so they get every run of the differential test.
for file in tests/regressions/every_way/*.pz; do
  check "$file" "$build/differential" "$file" --backend interp --no-shrink
done
finish

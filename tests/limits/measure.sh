#!/bin/sh
# Runs every absurd puzzle, and every question of the given files, with --time 1 --memory 200M.
# Names those that take over 1.5 s or 250 MB. It needs GNU time and a machine with a core to spare.
# usage: tests/limits/measure.sh BUILD [FILE.pz ...]
. tests/lib.sh
shift

# measure NAME ARGUMENTS...
measure() {
  name=$1
  shift
  env time -q -a -o "$scratch/figures" -f '%x %e %M' timeout -s KILL 10 "$pz" solve "$@" \
    --time 1 --memory 200M --json >/dev/null 2>&1
  tail -n 1 "$scratch/figures" | NAME=$name awk '$1 > 3 || $2 > 1.5 || $3 * 1024 > 250e6 {
    printf "status %d, %.2f s, %d MB: %s\n", $1, $2, $3 * 1024 / 1e6, ENVIRON["NAME"]; exit 1 }' ||
    failures=$((failures + 1))
}

while IFS= read -r puzzle; do
  case $puzzle in '#'*) continue ;; esac
  printf '%b\n' "$puzzle" >"$scratch/absurd.pz"
  measure "$puzzle" "$scratch/absurd.pz"
done <tests/limits/absurd.txt

# A sweep has the limits anew for each value, and is left out.
for file; do
  grep -q '^ask' "$file" || measure "$file" "$file"
  sed -n '/^ask [^:]* in [^:]*:/d; s/^ask \([A-Za-z0-9_]*\).*/\1/p' "$file" >"$scratch/asks"
  while read -r ask; do measure "$file --ask $ask" "$file" --ask "$ask"; done <"$scratch/asks"
done

awk '{ if ($2 > time) time = $2; if ($3 > size) size = $3 }
  END { printf "%d runs: at most %.2f s and %d MB\n", NR, time, size * 1024 / 1e6 }' "$scratch/figures"
finish

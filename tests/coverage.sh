#!/bin/sh
# Adds up the product's lines that a build with --coverage has run, by folder.
# BUILD/missed.txt gets every line that never ran.
# usage: tests/coverage.sh BUILD
set -eu
build=${1:?usage: $0 BUILD}

# A header's line counts once, and as run if any file ran it.
find "$build" -name '*.gcno' -exec gcov --stdout {} + 2>/dev/null |
  awk -F: -v missed="$build/missed.txt" '
  $3 == "Source" && $2 == 0 { file = $4; sub(/^\.\//, "", file); next }
  file ~ /^(\/|tests\/|grammar\/|build)/ || $1 !~ /[0-9#=]/ || $2 + 0 == 0 { next }
  { place = file ":" ($2 + 0); text[place] = substr($0, 17); ran[place] += $1 ~ /[0-9]/ }
  END {
    for (place in ran) {
      folder = place
      sub(/\/[^\/]*$/, "", folder)
      lines[folder]++; lines["total"]++
      if (ran[place]) { run[folder]++; run["total"]++ }
      else print place ":" text[place] | "sort -t: -k1,1 -k2,2n >" missed
    }
    for (folder in lines)
      printf "%-30s %6d of %6d lines %5.1f%%\n", folder, run[folder], lines[folder],
        100 * run[folder] / lines[folder] | "sort"
  }'

#!/bin/sh
# Every puzzle and transcript in the manual is run, every link leads to a file, and the folders are
# layered as the architecture says.
set -u
. tests/lib.sh

broken_links() {
  grep -oE '\]\([^)#: ]+[)#]|src="[^"]+"' "$1" | sed 's/^](//; s/^src="//; s/.$//' |
    while read -r target; do [ -e "$(dirname "$1")/$target" ] || echo "$target"; done
}

for page in README.md docs/*.md; do
  same "the links of $page" "" "$(broken_links "$page")"
done
# Each folder with those that it includes from.
folder_includes() {
  grep -rE '^#include "(compiler|runtime)/' compiler runtime |
    sed -E 's|/[^/]*:#include "| |; s|/[^/]*".*||' | sort -u
}
same 'no folders include each other in a circle' '' "$(folder_includes | tsort 2>&1 >/dev/null)"
same 'the runtime includes nothing of the compiler' '' "$(folder_includes | grep '^runtime.* compiler')"
same 'the checker includes nothing that searches' '' "$(folder_includes |
  grep -E '^compiler/(check|puzzle|eval) .*/(term|model|stage|analyse|ground|kernel|search|solve)')"

tests/transcript.sh "$build" README.md docs/*.md && finish

#!/bin/sh
# Every puzzle and transcript in the manual is run, and every link leads to a file.
set -u
. tests/lib.sh

broken_links() {
  grep -oE '\]\([^)#: ]+[)#]|src="[^"]+"' "$1" | sed 's/^](//; s/^src="//; s/.$//' |
    while read -r target; do [ -e "$(dirname "$1")/$target" ] || echo "$target"; done
}

for page in README.md docs/*.md; do
  same "the links of $page" "" "$(broken_links "$page")"
done

tests/transcript.sh "$build" README.md docs/*.md && finish

#!/bin/sh
# Every puzzle and transcript in the manual is run, and every link leads to a file and its heading.
set -u
. tests/lib.sh

anchors() {
  sed -n 's/^##* //p' "$1" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-'
}

broken_links() {
  grep -oE '\]\([^): ]+\)|src="[^"]+"' "$1" | sed 's/^](//; s/^src="//; s/.$//' |
    while IFS='#' read -r target anchor; do
      file=$(dirname "$1")/${target:-$(basename "$1")}
      [ -e "$file" ] && { [ -z "$anchor" ] || anchors "$file" | grep -qx -- "$anchor"; } ||
        echo "$target#$anchor"
    done
}

for page in README.md CHANGELOG.md docs/*.md; do
  same "the links of $page" "" "$(broken_links "$page")"
done

tests/transcript.sh "$build" README.md docs/*.md && finish

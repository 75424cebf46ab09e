#!/bin/sh
# Runs the puzzles and transcripts in Markdown files; transcript.awk gives the conventions.
# usage: tests/transcript.sh [--update] BUILD FILE.md...
# With --update, an output that differs is written into the file. Read the change before you keep it.
set -u

update=
if [ "${1:-}" = --update ]; then
  update=yes
  shift
fi
. tests/lib.sh
shift

mkdir "$scratch/bin"
ln -s "$pz" "$scratch/bin/pz"
PATH=$scratch/bin:$PATH

for page; do
  folder=$(mktemp -d "$scratch/page.XXXXXX")
  ln -s "$root/examples" "$folder/examples"
  if awk -v folder="$folder" -v copy="$scratch/copy" -f tests/transcript.awk "$page"; then
    continue
  elif [ -n "$update" ]; then
    cat "$scratch/copy" >"$page"
  fi
  failures=$((failures + 1))
done
finish

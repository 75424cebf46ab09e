#!/bin/sh
# The folders are layered as docs/architecture.md says, and each engine keeps to its own.
set -u
. tests/lib.sh

# Each may include only from itself and those before it.
layers='include base runtime compiler/front compiler/meaning compiler/middle compiler/back compiler/forms
  solve design engines proof standalone host api app'

# Each folder with one that it includes from.
folder_includes() {
  # shellcheck disable=SC2086 # a word for each layer
  grep -srE '^#include ".*/' $layers | sed -E 's|/[^/]*:#include "| |; s|/[^/]*".*||' | sort -u
}

upward_includes() {
  folder_includes | awk -v layers="$(echo "$layers" | xargs)" '
    function rank(folder) {
      for (i = 1; i <= count; i++) if (index(folder "/", names[i] "/") == 1) return i
    }
    BEGIN { count = split(layers, names) }
    rank($2) > rank($1)'
}

same 'no folder includes from a later layer' '' "$(upward_includes)"
same 'no folders include each other in a circle' '' "$(folder_includes | tsort 2>&1 >/dev/null)"
same 'the command line uses the library through pz.h alone' '' \
  "$(grep -r '^#include "' app | grep -vE '"(app/|include/pz.h)')"
same 'what checks a certificate includes no analysis, no search and no writer' '' \
  "$(grep -r '^#include "' proof | grep -v '^proof/write/' |
    grep -vP '"(base|compiler/front|compiler/meaning|proof(?!/write))/')"
same 'only the collector touches the result' '' \
  "$(grep -rnE '(->|\.)collector\b' solve engines api | grep -v '^solve/search/')"

# naming ID TYPE: the lines outside an engine's folder that name its id, its type or its files. In
# solve/ and engines/ they may not quote its name either; elsewhere "graph" is a word of the language.
# A written solver has no list of engines, so its parts name those that it carries.
naming() {
  home=$(grep -rl "^const EngineType $2_engine\b" engines)
  folder=${home%/*}
  [ -d "$folder" ] && [ "$folder" != engines ] || echo "$2 has no folder of its own"
  # shellcheck disable=SC2086 # a word for each layer
  {
    grep -rnE "\bENGINE_$1\b|\b$2_engine\b|$folder/" $layers
    grep -rnF "\"$(echo "$2" | tr _ -)\"" solve engines
  } | grep -v "^$folder/\|^engines/list\.h:\|^standalone/parts/"
}

sed -n 's/^ *X(\(.*\), \(.*\)).*/\1 \2/p' engines/list.h >"$scratch/engines"
same 'the list has every engine' "$("$pz" help engines | sed -n '2,/^$/p' | grep -c .)" \
  "$(grep -c . "$scratch/engines")"
while read -r id type; do
  same "nothing outside its folder names $type" '' "$(naming "$id" "$type")"
done <"$scratch/engines"

finish

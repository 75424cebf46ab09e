#!/bin/sh
# The folders are layered as docs/architecture.md says.
set -u
. tests/lib.sh

# Each may include only from itself and those before it.
layers='include base runtime compiler/front compiler/meaning compiler/middle compiler/back compiler/forms
  solve engines host api app'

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

finish

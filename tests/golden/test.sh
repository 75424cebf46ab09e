#!/bin/sh
# Whole messages and plain outputs, pinned. `tests/transcript.sh --update` rewrites them.
exec tests/transcript.sh "$1" tests/golden/*.md

#!/bin/sh
# Every puzzle and transcript in the manual is run.
exec tests/transcript.sh "$1" README.md docs/*.md

#!/bin/sh
# Fuzzes one reader. The corpus grows in BUILD/corpus, and a finding is saved in BUILD/findings.
# usage: tests/fuzz/run.sh BUILD READER SECONDS
set -eu
build=$1 reader=$2 seconds=$3
corpus=$build/corpus/$reader
mkdir -p "$corpus" "$build/findings"

n=0
sed -n "s/^$reader //p" tests/fuzz/seeds.txt | while IFS= read -r seed; do
  n=$((n + 1))
  printf '%b' "$seed" >"$corpus/seed-$n"
done
if [ "$reader" = source ]; then
  for puzzle in examples/*/*.pz tests/regressions/*.pz; do
    grep -v '^ *#' "$puzzle" >"$corpus/$(basename "$puzzle")"
  done
fi

# The words of the language are the quoted ones in its tables.
grep -ohE '"[a-z_]+"' compiler/front/syntax/ast.h compiler/front/syntax/ops.h compiler/front/syntax/layout.c \
  compiler/front/resolve/question.c compiler/front/syntax/look.c grammar/lexer.l | sort -u >"$build/words"

# libFuzzer's entropic schedule would spend over half of the time on its own lists of features.
exec "$build/fuzz-$reader" -max_total_time="$seconds" -max_len=2048 -timeout=20 -rss_limit_mb=2048 \
  -entropic=0 -dict="$build/words" -artifact_prefix="$build/findings/$reader-" \
  -print_final_stats=1 "$corpus"

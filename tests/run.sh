#!/bin/sh
# Runs the test suites side by side, shows what fails, and adds up the score.
# usage: tests/run.sh BUILD SUITE...
#
# A suite is a folder here: one with a test.sh, or one of the two that are C programs. It prints
# `ok NAME` or `FAIL NAME` for each test. One that exits badly has failed, whatever it printed.
set -u

run_suite() {
  case $1 in
  unit) "$build/unit-tests" ;;
  differential) "$build/differential" ;;
  *) "tests/$1/test.sh" "$build" ;;
  esac
}

# Prints a line about the suite, and all but the passes of one that failed.
score_suite() {
  log=$logs/$1.log
  began=$(date +%s)
  run_suite "$1" >"$log" 2>&1 </dev/null
  status=$?
  passed=$(grep -acE '^(ok |\[ +OK \])' "$log")
  failed=$(grep -ac '^FAIL ' "$log")
  if [ "$status" != 0 ] && [ "$failed" = 0 ]; then failed=1; fi
  if [ "$passed" = 0 ] && [ "$failed" = 0 ]; then passed=1; fi
  echo "$passed $failed" >"$logs/$1.score"
  [ "$failed" = 0 ] || grep -avE '^(ok |\[ +(OK|RUN) +\])' "$log"
  printf '%-13s %5d ok %3d wrong %4d s\n' "$1" "$passed" "$failed" $(($(date +%s) - began))
}

# Making a folder is atomic, so each suite is taken by one worker.
work() {
  for suite; do
    if mkdir "$logs/$suite.taken" 2>/dev/null; then score_suite "$suite"; fi
  done
}

: "${2:?usage: $0 BUILD SUITE...}"
build=$(cd "$1" && pwd) || exit 2
shift
cd "$(dirname "$0")/.." || exit 2

logs=$(mktemp -d) || exit 2
trap 'rm -rf "$logs"' EXIT
trap 'exit 130' INT TERM
export PZ_CACHE="$logs/cache" LC_ALL=C
unset MAKEFLAGS MAKELEVEL

# The workers form a pipeline, since a shell makes background jobs deaf to Ctrl-C.
{ work "$@" >&3 | work "$@"; } 3>&1

cat "$logs"/*.score | awk -v suites=$# '
  { passed += $1; failed += $2 }
  END { failed += suites - NR; print passed " passed, " failed " failed"; exit failed > 0 }'

# What the test.sh of each suite shares. Source it from the project's root, with the build folder
# as the script's first argument.
# shellcheck shell=sh disable=SC2034 # the variables are for the suites

root=$PWD
build=$(cd "${1:?usage: $0 BUILD}" && pwd) || exit 2
pz=$build/pz
scratch=$(mktemp -d) || exit 2
failures=0
trap 'rm -rf "$scratch"' EXIT
trap 'exit 130' INT TERM

pass() {
  echo "ok $1"
}

# fail NAME DETAIL
fail() {
  echo "FAIL $1"
  printf '%s\n' "$2" | sed 's/^/     /'
  failures=$((failures + 1))
}

# check NAME COMMAND...: the command must succeed. Its output is shown only if it does not.
check() {
  check_name=$1
  shift
  if check_output=$("$@" 2>&1); then pass "$check_name"; else fail "$check_name" "$check_output"; fi
}

# same NAME EXPECTED ACTUAL
same() {
  if [ "$2" = "$3" ]; then
    pass "$1"
  else
    fail "$1" "$(printf 'expected: %s\n but got: %s' "$2" "$3")"
  fi
}

# The last command of a suite.
finish() {
  [ "$failures" = 0 ]
}

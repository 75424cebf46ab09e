#!/bin/sh
# Checks for, or installs, the Debian packages of some groups:
# build, test, llvm, mpi, browser, lint.
# usage: packages.sh check|install GROUP...
set -eu

# group, package, and the program, header or library that shows it to be there
PACKAGES="
build gcc ${CC:-cc}
build libc6-dev stdio.h
build flex flex
build bison bison
build libgmp-dev gmp.h
build libjansson-dev jansson.h
build libexpat1-dev expat.h
build libutf8proc-dev utf8proc.h
build libcadical-dev ccadical.h
build libnauty2-dev nauty/nausparse.h
build g++ g++
test libcmocka-dev cmocka.h
test pkgconf pkg-config
llvm llvm-dev llvm-config
mpi libmpich-dev mpich-headers
browser chromium chromium
lint clang clang
lint libclang-rt-dev sanitizers
lint clang-format clang-format
lint clang-tidy clang-tidy
lint shellcheck shellcheck
"

is_present() {
  case $1 in
  *.h) echo "#include <$1>" | ${CC:-cc} -E -x c - >/dev/null 2>&1 ;;
  mpich-headers) echo "#include <mpi.h>" | mpicc.mpich -E -x c - >/dev/null 2>&1 ;;
  sanitizers) ls "$(clang -print-runtime-dir 2>/dev/null)"/libclang_rt.asan* >/dev/null 2>&1 ;;
  *) command -v "$1" >/dev/null ;;
  esac
}

list_missing() {
  echo "$PACKAGES" | while read -r group package sign _; do
    case " $* " in
    *" $group "*) is_present "$sign" || printf ' %s' "$package" ;;
    esac
  done
}

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

action=$1
shift
missing=$(list_missing "$@")
[ -n "$missing" ] || exit 0
if [ "$action" = check ] || ! command -v apt-get >/dev/null; then
  echo "Missing packages:$missing. On Debian or Ubuntu, 'make deps' installs them." >&2
  exit 1
fi
as_root apt-get update
# shellcheck disable=SC2086 # one word for each package
as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $missing

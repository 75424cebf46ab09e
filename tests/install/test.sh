#!/bin/sh
# An installed pz works away from the checkout, and the packages hold what they should.
set -u
. tests/lib.sh

run_make() {
  make -s -C "$root" BUILD="$build" "$@"
}

# try_installed NAME PREFIX
try_installed() {
  puzzle=$2/share/doc/pz/examples/plays/rush_hour.pz
  same "$1 solves with native code" c "$("$2/bin/pz" solve "$puzzle" --backend c --print backend)"
  check "$1 builds a solver" "$2/bin/pz" build "$puzzle" -o solver
  same "the solver from $1 needs nothing" 51 "$(env -i ./solver --print optimum)"
}

cd "$scratch" || exit 2
version=$("$pz" --version | cut -d ' ' -f 2)
staged="$scratch/with space"

check "make install" run_make install DESTDIR="$staged" PREFIX=/opt/pz
try_installed "the installed pz" "$staged/opt/pz"
same "the man page has every option" "$("$pz" --help | grep -c '^  -')" \
  "$(grep -c '^\.B \\&\\-' "$staged/opt/pz/share/man/man1/pz.1")"
check "make uninstall" run_make uninstall DESTDIR="$staged" PREFIX=/opt/pz
same "uninstall leaves no file" "" "$(find "$staged" -type f)"

check "make dist" run_make dist
tar -xzf "$build/pz-$version.tar.gz"
check "the tarball has all that the build names" make -n -C "pz-$version" test install

if command -v dpkg-deb >/dev/null; then
  check "make deb" run_make deb
  dpkg-deb -x "$build/pz_${version}_$(dpkg --print-architecture).deb" unpacked
  try_installed "the packaged pz" "$scratch/unpacked/usr"
fi
finish

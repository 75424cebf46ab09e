#!/bin/sh
# Copies the program, its plug-ins, its man page, the manual, the examples and the notices under
# a prefix.
# usage: install.sh BUILD PREFIX
set -eu
build=$1
prefix=$2
umask 022

install -D -m 755 "$build/pz" "$prefix/bin/pz"
for plugin in "$build"/pz-*.so; do
  [ ! -f "$plugin" ] || install -D -m 644 -t "$prefix/lib/pz" "$plugin"
done
install -D -m 644 "$build/pz.1" "$prefix/share/man/man1/pz.1"

# The layout is the checkout's, so that the manual's links still work.
find CHANGELOG.md LICENSE README.md docs examples notices -type f ! -name '*.in' | while read -r file; do
  install -D -m 644 "$file" "$prefix/share/doc/pz/$file"
done

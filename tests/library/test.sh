#!/bin/sh
# libpz is fit to be a guest in another program. tests/unit/library.c tests what it does.
set -u
. tests/lib.sh

check 'make libraries' make -s BUILD="$build" libraries
shared=$build/libpz.so.$("$pz" --version | cut -d ' ' -f 2)

declared=$(${CC:-cc} -E include/pz.h | grep -o 'pz_[a-z_]*(' | tr -d '(' | sort)
exported() { nm --defined-only --just-symbols "$@" | grep -v '^$\|:$' | sort; }
same 'the static library exports pz.h and no more' "$declared" "$(exported -g "$build/libpz.a")"
same "the shared one does too, and answers nauty's call" "$(printf 'alloc_error\n%s' "$declared")" \
  "$(exported -D "$shared")"
check 'pz.h is C++ too' g++ -fsyntax-only -Wall -Wextra -Werror -x c++ include/pz.h

# pz's own objects in the library, whose sources are in the checkout or generated.
objects() {
  for folder in base runtime compiler solve design engines proof host api; do
    find "$folder" -name '*.c' 2>/dev/null
  done | sed 's/c$/o/'
  echo grammar/lexer.o grammar/parser.o
}
objects=$(objects)
cd "$build" || exit 2

# The tables in .data.rel.ro hold addresses, and only the loader writes them.
# shellcheck disable=SC2086 # a word for each object
same 'the library has no writable globals' '' "$(size -A $objects | awk '
  / :$/ { file = $1; files++ }
  $1 ~ /^\.t?(data|bss)/ && $1 !~ /^\.data\.rel\.ro/ && $2 > 0 { print file, $1 }
  END { if (files < 100) print "only " files " objects" }')"

exits='_?exit|_Exit|quick_exit|abort|raise|kill|signal|sigaction'
starts='v?fork|clone|system|popen|exec[lv]p?e?|posix_spawnp?|pthread_create'
prints='stdout|stderr|(__)?v?d?printf(_chk)?|puts|putchar|perror'
# shellcheck disable=SC2086 # a word for each object
same 'only host/ exits, forks or prints' '' \
  "$(nm -A -u $objects | grep -E " U ($exits|$starts|$prints)$" | grep -v '^host/')"
# shellcheck disable=SC2086 # a word for each object
same 'and it does not print' '' "$(nm -A -u $objects | grep -E " U ($prints)$")"

cd "$scratch" || exit 2
ln -s "$shared" libpz.so.0
for library in "$build/libpz.a" "$shared"; do
  ${CC:-cc} -std=c11 -D_GNU_SOURCE -I"$root" -o starved "$root/tests/library/starved.c" "$library" \
    -lstdc++ -lm -ldl -pthread
  same "each allocation fails in turn in ${library##*/}, in silence" 0 \
    "$(LD_LIBRARY_PATH=. ./starved 2>&1; echo $?)"
  rm -f starved
done

${CC:-cc} -std=c11 -I"$root" -o givens "$root/tests/library/givens.c" "$build/libpz.a" \
  -lstdc++ -lm -ldl -pthread
same 'a Slitherlink is grounded once for all its givens' "1000 checks, some unique, 1 grounding
no 'find' declares 'loop', so it cannot be given
a given for 'clue' needs a key
'clue' has no key f6
clue[a1] cannot be 4: it is one of {0, 1, 2, 3}" "$(./givens)"

${CC:-cc} -std=c11 -I"$root" -o given_values "$root/tests/library/given_values.c" "$build/libpz.a" \
  -lstdc++ -lm -ldl -pthread
same 'givens cut down the 8 * 6 * 5 * 9 answers for a set, an order, a partition and a table' \
  'S 1080 S 270 p 1440 p 360 P 432 m 720' "$(./given_values | xargs)"

# shellcheck disable=SC2016 # not for the shell to expand
same 'the manual shows the example as it is' "$(cat "$root/examples/library/queens.c")" \
  "$(sed -n '/^```c$/,/^```$/{p;/^```$/q;}' "$root/docs/library.md" | sed '1d;$d')"
finish

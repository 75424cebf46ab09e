#!/bin/sh
# Whatever goes wrong around pz, it gives the right result or a clear error, and leaves no debris.
. tests/lib.sh
cd "$scratch" || exit 2
mkdir tmp
export TMPDIR="$scratch/tmp"

echo 'board grid(3, 4); tour r by knight; count; up to reversal' >route.pz
echo 'board grid(5, 5); piece Q moves queen; place 5 of Q; count
require attacked(c) & Q.cells == {} for c in Q.cells' >queens.pz
echo 'board grid(3, 3); find on[cells] in bool; require connected({c for c in cells if on[c]})
maximize count(on[c] and c.x != 1 for c in cells), count(not on[c] for c in cells); unique' >shade.pz
echo 'param n = 4; board grid(n, n); piece N moves knight; start N on a1
goal N.cell == (n - 1, n - 1); minimize moves; count' >play.pz
echo 'board graph([[1, 2], [1, 3], [1, 4]]); find c in cells; count; up to symmetry' >star.pz
echo '[{"n": 5}, {"n": 6}]' >sizes.json

# Every line must be one of the right ones or `unknown`, and a result that is missing must be owned
# up to by the exit status and in words.
judge_starved() {
  ! grep -q 'Dynamic allocation failed' said || return # nauty's words, as it exits
  case $1 in
  0) cmp -s out right ;;
  2 | 3) ! grep -vxF -f right out | grep -qvx unknown && { [ -s said ] || grep -qx unknown out; } ;;
  *) false ;;
  esac
}

# each_allocation_fails ARGUMENTS...: a long run is sampled, ever more thinly.
each_allocation_fails() {
  set -- solve "$@" --backend interp --threads 1 --print answers --none unknown
  "$pz" "$@" >right || return
  at=1
  while rm -f starved; do
    STARVE_AT=$at STARVED=starved LD_PRELOAD=./starve.so "$pz" "$@" >out 2>said
    status=$?
    [ -e starved ] || break
    judge_starved $status || {
      echo "allocation $at: status $status: $(cat out said)"
      return 1
    }
    at=$((at + 1 + at / 200))
  done
  [ "$at" -gt 3 ]
}

${CC:-cc} -D_GNU_SOURCE -shared -fPIC -o starve.so "$root/tests/faults/starve.c"
for arguments in route.pz queens.pz shade.pz star.pz 'play.pz sizes.json'; do
  # shellcheck disable=SC2086 # several words
  check "each allocation fails in turn: $arguments" each_allocation_fails $arguments
done

# native CACHE [OPTIONS]: the optimum, by generated C if that can be had.
native() {
  cache=$1
  shift
  PZ_CACHE=$cache "$pz" solve play.pz --backend c --print optimum "$@" 2>said
}

backend() {
  PZ_CACHE=$1 CC=${2:-} "$pz" solve play.pz --backend c --print backend 2>said
}

odd="$scratch/a \"b\" 'c' \$d; e"
mkdir "$odd"
same 'paths with spaces and quotes' c "$(TMPDIR=$odd backend "$odd/cache")"
same 'the cache is private' '700 600' "$(stat -c %a "$odd/cache" "$odd"/cache/* | uniq | xargs)"
same 'a cached kernel needs no compiler' c "$(backend "$odd/cache" /missing/cc)"
chmod go+w "$odd/cache"
same 'a cache that others can write is not loaded' interp "$(backend "$odd/cache" /missing/cc)"

native damaged >/dev/null
for kernel in damaged/*; do
  printf 'damage' | dd of="$kernel" bs=1 seek=6000 conv=notrunc 2>/dev/null
done
same 'a damaged kernel is not loaded' interp "$(backend damaged /missing/cc)"
same 'a damaged kernel is replaced' '2 c' "$(native damaged) $(backend damaged /missing/cc)"
for kernel in damaged/*; do truncate -s 100 "$kernel"; done
same 'a kernel that was cut short' 2 "$(native damaged)"

mkdir -m 500 locked
same 'a read-only cache' 2 "$(native locked)"
same 'a cache that is a file' 2 "$(native play.pz)"
same 'processes that share a cache' '2 2 2' "$({ native both & native both & native both & wait; } | xargs)"
same 'they leave whole files' '' "$(find both -name '*tmp*')"

# old_file NAME KILOBYTES AGE
old_file() {
  truncate -s "$2K" "full/$1"
  touch -d "$3 ago" "full/$1"
}
native full >/dev/null
used=$(echo full/*)
touch -d '9 days ago' "$used"
old_file 000000000000000a.table 600 '3 days'
old_file 000000000000000b.kernel 600 '2 days'
old_file 000000000000000c.table.7.tmp 1 '2 days'
old_file 000000000000000d.table.7.tmp 1 '1 minute'
old_file notes.table 2000 '5 days'
native full >/dev/null
PZ_CACHE_MB=1 native full n=7 >/dev/null
same 'a full cache evicts what was used longest ago, and old debris' \
  'full/000000000000000b.kernel full/000000000000000d.table.7.tmp' "$(echo full/00000000*)"
check 'it keeps an old kernel that was used, and files that are not its own' ls "$used" full/notes.table
same 'a cache of no size' '2 ' "$(PZ_CACHE_MB=0 native tiny) $(ls tiny)"

printf '#!/bin/sh\necho "cc: broken" >&2\nexit 1\n' >failing
printf '#!/bin/sh\nexec sleep 100\n' >hanging
# shellcheck disable=SC2016 # for that script to expand
printf '#!/bin/sh\nwhile [ "$1" != -o ]; do shift; done\necho rubbish >"$2"\n' >lying
chmod +x failing hanging lying
for compiler in missing failing lying; do
  same "a $compiler compiler" '2 1' "$(CC=./$compiler native none) $(grep -c interpret said)"
done
CC=./hanging PZ_CACHE=none timeout 50 "$pz" solve play.pz --backend c --time 0.3 >/dev/null 2>&1
same 'a compiler that hangs is ended at the time limit' 3 $?

same 'SIGCHLD may have been ignored' c "$(PZ_CACHE=ignored env --ignore-signal=CHLD "$pz" solve play.pz --backend c --print backend 2>&1)"
mkdir home
env -u PZ_CACHE HOME="$scratch/home" XDG_CACHE_HOME=relative "$pz" solve play.pz --backend c >/dev/null
same 'a relative XDG_CACHE_HOME is ignored' home/.cache/pz "$(find home relative -name pz 2>/dev/null)"

# A limit on the size of files stands for a disk that fills.
fill_disk() (
  trap '' XFSZ
  ulimit -f 1
  "$@" 2>&1
)
same 'a full disk under the compiler' 2 "$(fill_disk native none)"
echo old >solver
fill_disk "$pz" build play.pz -o solver >/dev/null
same 'a full disk under pz build' '2 old solver' "$? $(cat solver) $(echo solver*)"
"$pz" solve play.pz >/dev/full 2>said
same 'a full disk under the output' '2 1' "$? $(grep -c 'cannot write' said)"

echo 'find v[1..40] in 1..9; list' >endless.pz
same 'a closed pipe ends a listing' 1 "$(timeout 50 "$pz" solve endless.pz --json | head -n 1 | wc -l)"
(
  trap '' PIPE
  timeout 50 "$pz" solve endless.pz --json 2>/dev/null
  echo $? >status
) | head -n 1 >/dev/null
same 'and so it does where the signal is ignored' 2 "$(cat status)"

. "$root/tests/faults/watchdog.sh"

same 'no temporary file is left' '' "$(ls -A tmp)"
finish

#!/bin/sh
# Past each stated limit there is a refusal that names it, and no absurd puzzle runs away or crashes.
. tests/lib.sh
cd "$scratch" || exit 2

# refused NAME WORDS, with the puzzle on standard input
refused() {
  cat >p.pz
  timeout 60 "$pz" solve p.pz >said 2>&1
  status=$?
  if { [ $status = 2 ] || [ $status = 3 ]; } && grep -qF "$2" said; then
    pass "$1"
  else
    fail "$1" "status $status: $(head -c 400 said)"
    return 1
  fi
}

# repeat COUNT FORMAT: the format may take the number and the one before it.
repeat() {
  awk -v count="$1" -v format="$2" 'BEGIN { for (i = 1; i <= count; i++) printf format, i, i - 1 }'
}

# limit NAME WORDS PUZZLE
limit() {
  printf '%s\n' "$3" | refused "$1" "$2" || failures=$((failures + 1))
}

x='find x in 0..1;'
limit 'the size of a file' '256 MB' 'use "/dev/zero"'
limit 'brackets' 'nested too deeply' "$x require $(repeat 20000 '(') x > 0 $(repeat 20000 ')')"
limit 'operators' '1000 levels deep' "$x require 0 < x $(repeat 2000 '+ %d')"
limit 'loops' '1000 levels deep' "$x require x > 0 $(repeat 2000 ' for k%d in 1..1')"
limit 'definitions' 'deep at most' "$x require a5000 > x; let a0 = 0; $(repeat 5000 'let a%d = a%d\n')"
limit 'definitions in order' 'deep at most' "$x let a0 = x; $(repeat 50000 'require a%d > 0 * a%d\n' |
  sed 's/require \(.*\) > 0 \* \(.*\)/let \1 = \2/'); require a50000 > 0"
limit 'collections' '32 deep' "$x let a = $(repeat 40 '[') 1 $(repeat 40 ']')"
limit 'a file that uses itself' 'uses itself' 'use "p.pz"'
for i in $(seq 70); do echo "use \"$((i + 1)).pz\"" >"$i.pz"; done
limit 'files that use files' '64 deep' 'use "1.pz"'
limit 'a side' '1073741824' 'board grid(2000000000, 2); tour r by king'
limit 'a cube' '1000' 'board cube(1001); tour r by king'
limit 'a list' '16777216' "$x require sum(1..20000000) > x"
limit 'subsets' '16777216' "$x require size(subsets(1..100, 50)) > x"
limit 'a family' '65536' 'board grid(2, 2); piece p[1..100000]; place p[1]'
limit 'variables' '4194304' 'find v[1..5000000] in bool'
limit 'an int' '64' "$x require x < 9223372036854775807 + 1"
limit 'a coordinate' '32-bit' "$x require x < (3000000000, 0).x"

# A short DATA file can stand for a huge grid. It is refused unbuilt, and the next one still runs.
# huge_grid NAME WORDS PUZZLE GRID NEXT
huge_grid() {
  printf '%b\n\n%b\n' "$4" "$5" >grids.txt
  timeout 60 "$pz" solve "$3" grids.txt --memory 100M --threads 1 --json >said 2>&1
  if grep -qF "$2" said && grep -qE '"status": ?"(optimal|solved)"' said; then
    pass "$1"
  else
    fail "$1" "$(head -c 600 said)"
  fi
}

sokoban=$root/examples/plays/sokoban.pz level='5#|#@$.#|5#'
huge_grid 'run lengths' 'memory limit' "$sokoban" '#@$.#|3000(3000#|)' "$level"
huge_grid 'nested run lengths' '16777216' "$sokoban" '4000(4000(4000(4000(4000(4000#)))))' "$level"
huge_grid 'a ragged level' 'memory limit' "$sokoban" '#@$.3000#|3000(#|)' "$level"
huge_grid 'a ragged level of 2^32 cells' '16777216' "$sokoban" '16(4096#)|16(4096(#|))' "$level"
huge_grid 'many large levels' 'memory limit' "$sokoban" "$(repeat 40 '500(500#|)\n\n')" "$level"
printf 'param shape =\n  | #.\n  | ..\nboard shape\npiece p\nplace 1 of p\n' >shape.pz
huge_grid 'a ragged outline' 'memory limit' shape.pz "$(repeat 3000 .; repeat 3000 '\n .')" '..\n..'

# Below the limits, what goes into a constant must not be kept again for each turn of a loop.
for rule in 'b not in queen(a)' 'a not in rook(b) | bishop(b)' 'a not in sight(b)' 'not sees(a, b)' \
  'a not in {c for c in queen(b) if c != b}' 'all(c != a for c in queen(b))'; do
  printf '%s\n' 'board grid(18, 18); piece Q; place 18 of Q' \
    'def sight(a) = rook(a) | bishop(a); def sees(a, b) = b in queen(a)' \
    "require $rule for a in Q.cells for b in Q.cells" >p.pz
  check "18 queens fit in 200 MB with $rule" "$pz" solve p.pz --memory 200M --threads 1
done

echo 'board grid(24, 24); find v[cells] in bool
require v[a] != v[b] for a in cells for b in cells if b in knight(a) or abs(a.x - b.x) + abs(a.y - b.y) == 1' >p.pz
check "a filter on all pairs of 576 cells fits in 200 MB" "$pz" solve p.pz --memory 200M --threads 1

{ printf 'let xs = [' && repeat 400000 '[%d, %d], ' && echo "]; $x"; } >p.pz
check "a line may hold 400,000 lists" "$pz" solve p.pz --threads 1

# Questions are built one at a time.
{ echo "$x" && repeat 10000 'ask q%d: count\n'; } >p.pz
same "10,000 questions fit in 100 MB" 10000 \
  "$(prlimit --data=100000000 "$pz" solve p.pz --all --threads 1 --print answers | grep -cx 2)"

ends_well() {
  timeout 60 "$pz" solve p.pz --time 0.05 --memory 40M --threads 1 >/dev/null
  case $? in 0 | 2 | 3) ;; *) return 1 ;; esac
}

while IFS= read -r puzzle; do
  case $puzzle in '#'*) continue ;; esac
  printf '%b\n' "$puzzle" >p.pz
  check "$(printf '%.150s' "$puzzle" | tr '\134' '|')" ends_well
done <"$root/tests/limits/absurd.txt"
finish

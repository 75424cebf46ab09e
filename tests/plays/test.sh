#!/bin/sh
# What the engines for hard plays derive, and how they use the cache and the memory limit.
# shellcheck source=tests/lib.sh
. tests/lib.sh
plays=$root/examples/plays
export PZ_CACHE="$scratch/cache"

# explains NAME TEXT ARGUMENT...: `solve --explain` must say that.
explains() {
  name=$1 text=$2
  shift 2
  said=$("$pz" solve "$@" --explain --threads 1 2>&1)
  case $said in
  *"$text"*) pass "$name" ;;
  *) fail "$name" "$said" ;;
  esac
}

explains "parity needs no search" "a parity that no move changes" "$plays/fifteen.pz" --ask loyd
explains "a pusher's region is one position" "at no cost" "$plays/sokoban.pz" --engine astar
explains "a goal that is a condition is listed" "listed as 80 positions" \
  "$root/examples/dudeney/343_prisoners.pz" --ask nobody_rests
explains "the cube has cosets" "2835 positions, and the labels have 1296" "$plays/pocket_cube.pz"
explains "commuting moves are equations" "modulo 2" "$plays/lights_out.pz" --ask five
explains "counts use symmetry" "8 symmetries" "$plays/lights_out.pz" --count --engine layers

check "a bound reads only the positions of its own start" \
  "$pz" test "$root/tests/regressions/unlike_starts.pz" --engine ida
explains "values of the piece last moved can be interchangeable" "'last is" \
  "$root/tests/regressions/last_moved.pz" --engine race --skip dead-moves,stops
same "all orders of the presses are counted" 5230697472000 \
  "$("$pz" solve "$plays/lights_out.pz" --ask five --count --print answers)"
same "Lights Out on 14 x 14" 56 "$("$pz" solve "$plays/lights_out.pz" n=14 --print optimum)"
same "a small memory limit leaves IDA*" 57 \
  "$("$pz" solve "$plays/fifteen.pz" --ask fewest --memory 24M --print optimum)"

# Both searches are under way when they find the symmetries, and go on from the layer in hand.
cat >"$scratch/lamps.pz" <<'END'
board grid(4, 4)
var lit[cells] in bool = false
move light(c in cells):
  require not lit[c]
  set lit[c] = true
ask orders: goal lit[c] for c in cells; count
ask all: explore
END
explains "a long count takes up symmetry" "8 symmetries" "$scratch/lamps.pz" --ask orders \
  --skip interchanges
explains "or it sorts the lamps" "16 parts are interchangeable" "$scratch/lamps.pz" --ask orders
same "it still counts 16! orders" 20922789888000 \
  "$("$pz" solve "$scratch/lamps.pz" --ask orders --print answers)"
explains "a long exploration takes up symmetry" "8 symmetries" "$scratch/lamps.pz" --ask all \
  --skip interchanges
explains "or it sorts them too" "16 parts are interchangeable" "$scratch/lamps.pz" --ask all
same "its layers are still the binomial coefficients" \
  "[1, 16, 120, 560, 1820, 4368, 8008, 11440, 12870, 11440, 8008, 4368, 1820, 560, 120, 16, 1]" \
  "$("$pz" solve "$scratch/lamps.pz" --ask all --print layers)"

printf '%s\n' 'param n = 64' 'var lit[1..n] in bool = false' 'explore' \
  'move light(i in 1..n):' '  require not lit[i]' '  set lit[i] = true' >"$scratch/row.pz"
same "the positions may be more than a word holds" 18446744073709551616 \
  "$("$pz" solve "$scratch/row.pz" --print positions)"
explains "a layer may not" "overflows" "$scratch/row.pz" n=70

cat >"$scratch/chameleons.pz" <<'END'
var n[c in 0..2] in 0..450 = [130, 150, 170][c]
move meet(c in 0..2): set n[d] = n[d] + (if d == c then 2 else -1) for d in 0..2
goal n[0] == 450 and n[1] == 0 and n[2] == 0
END
explains "an invariant may be modulo 3" "a remainder modulo 3" "$scratch/chameleons.pz"

# Lone pieces have slots of their own, and some of their values never arise.
cat >"$scratch/discs.pz" <<'END'
board grid(4, 3)
piece disc[1..3]
start disc[k] on (0, 3 - k) for k in 1..3
def h(x) = count(at(c) != empty for c in columns[x])
move shift(s in 0..3, t in 0..3):
  require s != t and (h(t) == 0 or at((t, h(t) - 1)).index > at((s, h(s) - 1)).index)
  carry (s, h(s) - 1) to (t, h(t))
goal h(3) == 3
END
explains "pegs are alike when discs are pieces" "3 values are interchangeable" \
  "$scratch/discs.pz" --engine breadth
cat >"$scratch/frogs.pz" <<'END'
board grid(4, 3)
var frog[i in 0..3] in cells = (i, 0)
move hop(i in 0..3, d in orthogonal):
  require frog[j] != frog[i] + d for j in 0..3
  set frog[i] = frog[i] + d
goal frog[i].y == 2 for i in 0..3
END
explains "variables that are compared are alike" "4 parts are interchangeable" \
  "$scratch/frogs.pz" --engine breadth

# Hungarian rings, with one ball that has no twin.
cat >"$scratch/rings.pz" <<'END'
board grid(38, 1)
piece ball[0..4]
start ball[count(i >= k for k in [10, 20, 29, 37])] on (i, 0) for i in 0..37
def place(r, i) = if r == 0 or i % 5 == 0 and i < 10 then i else if i < 5 then 19 + i else 18 + i
move turn(r in 0..1): carry (place(r, i), 0) to (place(r, (i + 1) % 20), 0) for i in 0..19
explore
END
same "like pieces are counted as one" 2714631271773213592800 \
  "$("$pz" solve "$scratch/rings.pz" --print positions)"
explains "a limit leaves the number of positions" "there are 185794560 positions" \
  "$root/tests/bench/siblings/burnt_pancakes.pz" --memory 8M
explains "pieces that turn have cosets" "the labels have 720 arrangements" \
  "$root/tests/bench/siblings/burnt_pancakes.pz" n=7

# expanded ARGUMENT...: the engine that answers, and the positions that all have expanded.
expanded() {
  "$pz" solve "$@" --explain --threads 1 2>&1 |
    sed -n 's/^explain: engine \([a-z-]*\):.*/\1/p; s/^explain: \([0-9]*\) positions were expanded/\1/p' | xargs
}
set -- "$plays/hanoi.pz" --ask four_pegs discs=10 --skip patterns,interchanges
alone=$(expanded "$@" --engine two-way) raced=$(expanded "$@")
same "a plain search can win the race" two-way "${raced% *}"
check "it is not begun again there" test "${raced#* }" -lt $((${alone#* } * 3 / 2))

# At its first bounds each looks the worse: the plain search for Hanoi, the tables for pancakes.
raced=$(expanded "$plays/hanoi.pz" --ask four_pegs discs=10 pegs=5)
same "the search whose work grows more slowly wins" two-way "${raced% *}"
grep -v '^ask' "$plays/pancakes.pz" >"$scratch/pancakes.pz"
raced=$(expanded "$scratch/pancakes.pz" 'stack=[1,10,3,12,6,9,14,5,13,11,7,4,8,2]' --skip groups)
check "tables are not judged by the smallest" test "${raced#* }" -lt 400000

set -- "$plays/sliding.pz" --ask fewest --engine ida
with=$(expanded "$@" --skip patterns) without=$(expanded "$@" --skip patterns,transpositions)
check "transpositions spare IDA* most of a blind search" test $((5 * ${with#* })) -lt "${without#* }"

# The third of Korf's instances is hard enough for tables that are worth keeping.
echo "14 7 8 2 13 11 10 4 9 12 5 0 3 6 1 15" >"$scratch/third.txt"
set -- "$plays/fifteen.pz" "$scratch/third.txt" --ask fewest --engine ida --threads 1
first=$("$pz" solve "$@" --print answer)
explains "tables come from the cache" "tables came from the cache" "$@"
for table in "$PZ_CACHE"/*.table; do
  dd if=/dev/zero of="$table" bs=4096 seek=20 count=20 conv=notrunc 2>/dev/null
done
check "a damaged table is not read" \
  test -z "$("$pz" solve "$@" --explain --threads 1 2>&1 | grep 'tables came from the cache')"
same "the cache does not change the answer" "$first" "$("$pz" solve "$@" --print answer)"

printf '%s\n' 'var a in 0..1 = 1' 'var v[i in 0..2] in 0..2 = i' 'goal size({v[j] for j in 0..2}) < 3' \
  'move take(): set a = a - v[0]' 'move give(i in 0..1): set v[i] = a' >"$scratch/goals.pz"
same "a search for one target stops at another" "give(0)" \
  "$("$pz" solve "$scratch/goals.pz" --engine ida --print answer)"

finish

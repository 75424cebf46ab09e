# Each kind of search that the route and arrangement engines share out. Sourced by test.sh.
# shellcheck shell=sh disable=SC2154 # test.sh sets the variables
cat >kinds.pz <<'END'
board grid(n, n)
param n = 8
piece Q

ask by_corner:
  place n of Q
  require count(at(c) == Q for c in line) <= 1 for line in rows + columns + diagonals
  count by sum(c.x + 1 for c in Q.cells if c.y == 0 and c.x < 3)

ask guards:
  place Q
  require union(queen(c) | {c} for c in Q.cells) == cells
  minimize size(Q.cells)

ask escort:
  place 2 of Q
  path a by wazir
  require a.moves == 3 and a.stops[1] in Q.cells
  count
END
cat >pair.pz <<'END'
param n = 4
board grid(n, n)
path a by wazir
path b by wazir
require a.moves == 5 and b.moves == 6
require disjoint([a.cells, b.cells])
count
END

# shared NAME WANT ARGUMENT...: three shards each do a share, and merge to what one run prints.
shared() {
  shared_name=$1 want=$2
  shift 2
  shards 3 "$@"
  same "$shared_name is shared" 3 "$(cat shard-*.json | grep -c '"share"')"
  same "$shared_name by shards" "$("$pz" solve "$@" --threads 1 --json | figures "$want")" \
    "$("$pz" merge shard-*.json | figures "$want")"
}
shared "a list of arrangements" --list "$queens" n=9 --list
shared "a list of classes" --count "$queens" --ask classes n=9 --list
shared "a count by value" --count kinds.pz --ask by_corner n=14
shared "an optimum by search" --one kinds.pz --ask guards n=9 --engine backtrack
shared "an optimum by turns" --one "$root/examples/arrangements/peaceable_queens.pz" --ask eight
shared "an optimum by clauses" --one kinds.pz --ask guards n=8 --engine sat
shared "a count by forward checking" --count "$root/examples/arrangements/costas.pz" --engine forward
shared "a count by growing" --count "$root/examples/arrangements/polyominoes.pz" --ask free n=10
shared "an optimum by forward checking" --one "$root/examples/arrangements/golomb.pz" --engine forward
determinants=$root/examples/arrangements/determinants.pz
shared "a count by loops" --count "$determinants" --ask singular --engine loops
shared "a list by loops" --list "$determinants" --ask singular --engine loops --list
shared "an optimum by loops" --one "$root/examples/arrangements/autocorrelation.pz" n=14 --engine loops
shared "a count of two routes" --count pair.pz n=4
shared "a count of two routes that clauses could take" --count pair.pz n=5
shared "a count of routes and pieces" --count kinds.pz --ask escort n=4

split_of "a count by value" kinds.pz --ask by_corner n=14
split_of "a frontier count" "$tours" --ask open_6 h=7
same "three workers on a frontier" 779938932 \
  "$("$pz" solve "$tours" --ask open_6 h=7 --threads 3 --print answers)"

# A share of the search for these would be far more work than the whole count by frontier.
printf 'board grid(8, 8)\nclosed tour r by wazir\ncount\nup to symmetry, reversal\n' >cycles.pz
shards 2 cycles.pz
same "shards count classes of tours by frontier" "580717 frontier" \
  "$("$pz" merge shard-*.json --print answers) $("$pz" merge shard-*.json --print engine)"

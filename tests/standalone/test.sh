#!/bin/sh
# Solvers written as C: they build with no warning, read their input, and give pz's figures.
set -u
. tests/lib.sh
cd "$scratch" || exit 2
examples=$root/examples

# write NAME ARGUMENTS...: builds ./NAME. Only optimised code gets all of the compiler's warnings.
write() {
  name=$1
  shift
  "$pz" build "$@" -o "$name.c" 2>"$name.said"
  check "$name builds with no warning" cc -std=c11 "${level:--O0}" -Wall -Wextra -Werror -o "$name" "$name.c"
}

# runs NAME SOLVER INPUT EXPECTED: its output, errors and any bad status, on one line.
runs() {
  printf %b "$3" | "./$2" >output 2>errors || echo "exit $?" >>errors
  cat errors >>output
  same "$1" "$4" "$(paste -sd '|' output)"
}

# accepted NAME SOLVER ARGUMENTS...: the checker accepts its answer to the puzzle as written.
accepted() {
  name=$1
  "./$2" </dev/null >answer
  shift 2
  check "$name" "$pz" check "$@" --answer @answer
}

refused() {
  name=$1 words=$2
  shift 2
  "$pz" build "$@" -o refused.c 2>said
  same "$name" '2 1' "$? $(grep -c -- "$words" said)"
  check "$name, and nothing is written" test ! -e refused.c
}

level=-O2
write knight "$examples/plays/knight_distance.pz" --none -1
check "the knight's solver has under 600 lines" test "$(wc -l <knight.c)" -lt 600
check 'a rule stands above its code' grep -q '// goal N.cell == to' knight.c
runs 'no input means the puzzle as written' knight '' 6
runs 'bare numbers' knight '8 0 0 7 7\n3 0 0 1 1\n800 0 0 799 799\n' '6|-1|534'
runs 'a count of instances' knight '2\n8\n0 0\n7 0\n100\n0 0\n30 50\n' '5|28'
runs 'a mark, returns and commas' knight '\0357\0273\0277// sizes\r\n8,0,0,7,7\r\n\r\n8,1,1,1,1' '6|0'
runs 'quotes and an empty row' knight '"8","0","0","7","7"\n,,,,\n' 6
runs 'numbers that end too soon' knight '8 0 0 7 7\n8 0 0 7\n' '6|line 2: the numbers end too soon|exit 2'
runs 'a word among the numbers' knight '8 0 x 7 7\n' 'line 1: this is no whole number|exit 2'
runs 'a bad instance among good ones' knight '8 9 9 0 0\n8 0 0 1 2\n' '1|line 1: the piece starts off the board|exit 2'
runs 'UTF-16' knight '\0377\03768\0000' 'the input has a zero byte, as UTF-16 has; save it as UTF-8|exit 2'

check 'it builds with no main' cc -std=c11 -Wall -Wextra -Werror -DPZ_NO_MAIN -c knight.c
same 'and then offers one function' solve_puzzle "$(nm -g --defined-only knight.o | cut -d ' ' -f 3)"
cc -o game knight.o "$root/tests/standalone/game.c"
same 'which a game can call' "1 result 6|2 error line 2: this instance does not fit 'board grid(n, n)'" \
  "$(./game "$(printf '8 0 0 7 7\n0 0 0 0 0')" | paste -sd '|')"

write rush "$examples/plays/rush_hour.pz"
level=-O0
easy=ooooooooooBoAAooBoooooooooooooooooxo
runs 'grids on lines and in blocks' rush "$easy\n\nPuzzle two\noooooo\noooooo\nAAoxoo\noooooo\noooooo\noooooo\n" '2|'
write rush_answer "$examples/plays/rush_hour.pz" --print answer
accepted "a play is in the rules' notation" rush_answer "$examples/plays/rush_hour.pz"
write path "$examples/plays/knight_distance.pz" n=20 --print answer
accepted "a lone piece's play" path "$examples/plays/knight_distance.pz" n=20
write sokoban "$examples/plays/sokoban.pz"
printf '; 1\n#####\n#@$.#\n#####\n\n; 2\n######\n#@$ .#\n######\n' >levels
same 'levels of Sokoban' "$("$pz" solve "$examples/plays/sokoban.pz" levels --print optimum)" "$(./sokoban <levels)"
write doors "$examples/plays/locked_doors.pz" --ask space
runs 'pieces on layers' doors '' 22071

write tour "$examples/routes/knights_tours.pz" w=30
accepted 'a closed tour' tour "$examples/routes/knights_tours.pz" w=30
write tours "$examples/routes/knights_tours.pz" --ask closed_6
runs 'closed tours are counted' tours '6 6\n5 6\n5 5\n' '9862|8|0'

write queens "$examples/arrangements/queens.pz" --count
runs 'queens' queens '1\n2\n8\n10\n' '1|0|92|724'
write pentominoes "$examples/arrangements/pentominoes.pz"
runs 'pentominoes' pentominoes '20 3\n15 4\n' '2|368'
write sudoku "$examples/logic/sudoku.pz" --print answer
awk -v kind=sudoku -v count=5 -f "$root/tests/bench/inputs.awk" >grids
same 'a batch of Sudoku' "$("$pz" solve "$examples/logic/sudoku.pz" grids --print answer)" "$(./sudoku <grids)"

cat >rooms.pz <<'END'
puzzle "Rooms */ \\ ??/"
param clues =
  | 1 . .
  | . . 2
param rooms =
  | A A B
  | C C B
param most = 2
board rooms
find shaded[cells] in bool
let search = most
require count(shaded[b] for b in rooms.cells(rooms[c])) == int(clues[c]) for c in clues.numbered
require count(shaded[env] for env in row) <= search for row in rows
count
END
write rooms rooms.pz
check 'it says that it has no SAT solver' grep -q 'by backtracking' rooms.said
parts='First\nclues:\n2 .\n. 1\nrooms:\nA A\nB B\nmost: 2\n\nSecond\n[rooms]\nA B\nA B\n[clues]\n1 .\n. .\nmost = 1\n'
printf %b "$parts" >parts
runs 'parts under their names' rooms "$parts" "$("$pz" solve rooms.pz parts --print answers | paste -sd '|')"
runs 'pictures of one size' rooms 'clues:\n2 .\nrooms:\nA A\nB B\n' \
  'line 4: this picture and the last differ in size|exit 2'
runs 'several pictures need names' rooms '2 .\n. 1\n\nA A\nB B\n' \
  'line 1: there are several pictures, so put a name and a colon above each|exit 2'

write swept "$examples/plays/chinese_rings.pz" --ask terms
runs 'a swept param is read' swept '3\n4\n' '5|10'
runs 'and must be' swept '' "line 1: 'n' is swept, so give its values as input|exit 2"

printf '%s\n' 'param sums = [[1, 2], [3]]' 'find x in 0..9' 'require x < sums[1][0]' count >nested.pz
write nested nested.pz
runs 'a param that is not read has its default' nested '' 3
runs 'and input for it is refused' nested '[[1, 2], [5]]\n' \
  "line 1: this solver cannot read an instance; give it to 'pz build'|exit 2"

printf '%s\n' 'board grid(8, 8); piece N moves camel; start N on b1; goal N.cell.x == 0' \
  'require moves <= 4; minimize N.cell.y, moves' >measured.pz
write measured measured.pz --print answer
accepted 'a position may hold the number of moves' measured measured.pz

printf '%s\n' 'find a in {2147483647, 9223372036854775807}; find b in -2..2' \
  'require (a - 1) % 2 + b + a not in 1..2' count >vast.pz
write vast vast.pz
runs 'an overflow in the search is no bad instance' vast '' '|line 1: a number overflows 64 bits|exit 3'

refused 'reals are refused' 'computes with reals' "$examples/routes/salesman.pz" --ask by_air
refused 'a key that the question lacks' 'but only: status, answers' "$examples/arrangements/queens.pz" --count --print optimum

finish

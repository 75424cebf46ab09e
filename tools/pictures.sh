#!/bin/sh
# Draws the pictures of the README and the gallery.
# usage: pictures.sh BUILD
set -eu
pz=$1/pz
mkdir -p docs/pictures

# draw NAME COMMAND EXAMPLE [ARGUMENT...]
draw() {
  name=$1 command=$2 example=$3
  shift 3
  "$pz" "$command" "examples/$example.pz" "$@" --threads 1 --svg "docs/pictures/$name.svg" >/dev/null
}

draw rush_hour show plays/rush_hour
draw klotski show plays/klotski
draw sokoban show plays/sokoban
draw peg_solitaire show plays/peg_solitaire
draw pocket_cube show plays/pocket_cube

draw knights_tour solve routes/knights_tours
draw rooks_tour solve dudeney/320_rooks_tour
draw stars solve dudeney/329_stars --ask queen_strokes
draw circuits solve leapers/circuits --ask six_uncrossed --list

draw pentominoes solve arrangements/pentominoes
draw queens solve arrangements/queens --ask classes --list
draw trihexes solve arrangements/trihexes --ask one
draw soma solve arrangements/soma

draw sudoku solve logic/sudoku
draw nonogram solve logic/nonogram
draw slitherlink solve logic/slitherlink
draw masyu solve logic/masyu
draw numberlink solve logic/numberlink
draw nurikabe solve logic/nurikabe
for name in futoshiki killer_sudoku yajilin tents galaxies shakashaka net; do
  draw $name solve logic/$name
done

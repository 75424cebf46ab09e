#!/bin/sh
# The certificates of plays: what is proved and in which form, and what is refused.
set -u
. tests/lib.sh

puzzles=tests/play_proofs/puzzles stored=tests/play_proofs/stored
proof=$scratch/proof

# verdict FILE PUZZLE [OPTION...]: the status and the last line of its check.
verdict() {
  verdict_file=$1
  shift
  "$pz" check "$@" --proof "$verdict_file" >"$scratch/out" 2>&1
  echo "$? $(tail -1 "$scratch/out" | sed "s|$verdict_file:||")"
}

right() {
  echo "0 The certificate is right: it proves '$1'."
}

# proves CLAIM LINE PUZZLE [OPTION...]: the certificate is accepted, and has that line.
proves() {
  claim=$1 line=$2
  shift 2
  rm -f "$proof"
  "$pz" solve "$@" --threads 1 --time 60 --proof "$proof" >/dev/null 2>&1
  same "$*" "0 $line $(right "$claim")" "$? $(grep -x "$line" "$proof") $(verdict "$proof" "$@")"
}

# refuses NAME EDIT REASON: after that edit by sed, the check with the options in $subject says so.
refuses() {
  sed "$2" "$original" >"$proof"
  # shellcheck disable=SC2086 # a word for each option
  same "$1 is refused" "1 The certificate is refused: $3." "$(verdict "$proof" $subject)"
}

proves 'optimum == 51' 'positions 3024' examples/plays/rush_hour.pz --ask fewest
proves 'optimum == 8' 'measures moves' $puzzles/swap.pz --ask moves
proves 'optimum == [3, 8]' 'measures moves plays' $puzzles/swap.pz --ask plays
proves 'optimum == 19' 'measures cost' $puzzles/swap.pz --ask cost
proves 'optimum == 10' 'step 0' $puzzles/swap.pz --ask longest
proves 'not solved' 'step 1' $puzzles/swap.pz --ask any
proves 'optimum == 3' 'closed set' $puzzles/unbounded.pz
proves 'optimum == 329' 'step 0' $puzzles/collatz.pz
proves 'optimum == 0' 'positions 0' examples/plays/knight_distance.pz --ask same_cell
proves 'not solved' 'step 0' $puzzles/knight.pz --ask seven
proves 'not solved' 'step 2' $puzzles/knight.pz --ask odd
proves 'not solved' 'positions 63' $puzzles/knight.pz --ask short
proves 'optimum == 8' 'step 4' $puzzles/knight.pz --ask even
proves 'not solved' 'positions 14' examples/plays/water_jugs.pz --ask even_jugs

proves 'not solved' invariant examples/plays/fifteen.pz --ask loyd
for puzzle in "$puzzles"/tiles_*.pz; do
  proves 'not solved' invariant "$puzzle" n=3
  proves 'not solved' invariant "$puzzle" n=4
done
for puzzle in lights lights_set topspin; do proves 'not solved' invariant "$puzzles/$puzzle.pz"; done
proves 'not solved' invariant $puzzles/pegs.pz --ask centre
proves 'not solved' invariant $puzzles/pegs.pz --ask anywhere
proves 'not solved' 'modulus 3' $puzzles/chameleons.pz

same 'a stored closed set opens' "$(right 'optimum == [3, 8]')" \
  "$(verdict $stored/closed_set.proof $puzzles/swap.pz --ask plays)"
same 'a stored closed set with a step opens' "$(right 'not solved')" \
  "$(verdict $stored/step.proof $puzzles/knight.pz --ask odd)"
same 'a stored invariant opens' "$(right 'not solved')" \
  "$(verdict $stored/invariant.proof $puzzles/chameleons.pz)"
same 'a stored invariant with an order and ties opens' "$(right 'not solved')" \
  "$(verdict $stored/order.proof $puzzles/tiles_gap.pz n=3)"

for form in closed_set order; do
  { printf '\357\273\277' && sed 's/$/ \r/' "$stored/$form.proof" && printf '\r\n'; } >"$scratch/$form"
done
same 'a closed set with a BOM and CRLF opens' "$(right 'optimum == [3, 8]')" \
  "$(verdict "$scratch/closed_set" $puzzles/swap.pz --ask plays)"
same 'an invariant with a BOM and CRLF opens' "$(right 'not solved')" \
  "$(verdict "$scratch/order" $puzzles/tiles_gap.pz n=3)"

original=$stored/closed_set.proof subject="$puzzles/swap.pz --ask plays"
refuses 'a set that lacks a line' 14d '39: it has 28 positions, and should have 29'
refuses 'a set that is cut short' "20,\$d" '19: it has 8 positions, and should have 29'
refuses 'a set with no head' "8,\$d" "7: a line that begins with 'measures' is missing"
refuses 'a set that lacks a position' '14d; s/^positions 29/positions 28/' \
  "12: a move leads to '1 1 | W:a_b* B:east_end', which is missing"
refuses 'a set that lacks its start' '12d; s/^positions 29/positions 28/' \
  "10: a start is '0 0 | B:east_end W:west_end', which is missing"
refuses 'a distance that is too great' '14s/^1/2/' \
  "12: a move leads to '1 1 | W:a_b* B:east_end', which is missing"
refuses 'a distance that is too small' '40s/^7/6/' \
  '40: no move leads here at so small a distance'
refuses 'a set that forgets the piece last moved' '14s/\*//' \
  "12: a move leads to '1 1 | W:a_b* B:east_end', which is missing"
refuses 'a set that does not keep a measure' 's/^measures moves plays/measures moves/' \
  "12: a distance for each measure, and then '|', must come first"
refuses 'a line with two pieces on a cell' "s/^positions 29/positions 30/; \$a1 1 | W:bay B:bay" \
  '41: this is no position of the puzzle'
refuses 'a set with a better goal' "s/^positions 29/positions 30/; \$a7 3 | W:east_end B:west_end*" \
  '41: this is a goal, and a play to it may refute the claim'
refuses 'a claim that its play does not bear out' 's/\[3, 8\]/[3, 7]/' \
  "4: its answers go with the claim 'optimum == [3, 8]', and not with this"
refuses 'a play that stops short' 's/ a_b-east end$//' \
  "5: this answer is wrong: the play stops short of the goal: 'goal W.cell == \"east end\" and B.cell == \"west end\"' does not hold"
refuses 'a longer play that is called best' 's/\[3, 8\]/[3, 10]/; s/answer /&west end-a:b a:b-west end /' \
  "36: a move leads to '8 3 | W:a_b* B:west_end', which is missing"
refuses 'a claim that there is no play' 's/optimum == .*/not solved/; /^c answer/d' \
  "34: a move leads to '7 4 | W:a_b~1 B:west_end*', which is missing"
subject="$puzzles/swap.pz --ask moves"
refuses 'a certificate of another question' '' \
  "3: it is for another puzzle, question or instance, or for other params or another 'up to'"

original=$stored/step.proof subject="$puzzles/knight.pz --ask odd"
refuses 'a step that forgets the parity' 's/^step 2/step 1/' \
  '74: this is a goal, and a play to it may refute the claim'

original=$stored/order.proof subject="$puzzles/tiles_gap.pz n=3"
refuses 'a sum that a move changes' 's/ gap=7$//' "19: the rule 'slide' may change this sum"
refuses 'a sum with another remainder' 's/^sum 1/sum 0/' \
  '19: a start gives this sum another remainder'
refuses 'a sum that a goal has too' 's/^sum 1.*/sum 0/' '6: a goal may have all these remainders'
refuses 'an invariant that is cut short' "\$d" "18: a line that begins with 'sum' is missing"
refuses 'an order without its ties' '/^tie/d; s/^sum 1.*/sum 0/' \
  "6: the rule 'slide' may do more than to permute the ordered values"
refuses 'a tie that a move breaks' '/^tie gap=8/a tie gap=1 t[2]=1' \
  "6: the rule 'slide' may break a tie"
refuses 'a tie that the start breaks' 's/^tie gap=0 .*/tie gap=0 t[1]=0/' \
  '6: a start breaks a tie, or has an ordered value twice'
refuses 'an order modulo 3' 's/^modulus 2/modulus 3/' '8: an order needs the modulus 2'

# With its own digest, so that only the body can be at fault.
sed 's/^var n.*/var n[k in 0..2] in 0..12 = [3, 3, 6][k]/' $puzzles/chameleons.pz >"$scratch/even.pz"
"$pz" solve "$scratch/even.pz" --proof "$scratch/even" >/dev/null
original=$stored/invariant.proof subject=$scratch/even.pz
refuses 'an invariant of another start' "s/^c digest.*/$(grep '^c digest' "$scratch/even")/" \
  '9: a start gives this sum another remainder'

# no_proof NAME MESSAGE PUZZLE [OPTION...]
no_proof() {
  name=$1 message=$2
  shift 2
  rm -f "$proof"
  "$pz" solve "$@" --threads 1 --time 60 --proof "$proof" >"$scratch/out" 2>&1
  same "$name" "3 $message" "$? $(grep -o "no certificate.*" "$scratch/out")$(ls "$proof" 2>/dev/null)"
}

printf 'var x in [0.5, 1.5] = 0.5\ngoal x > 1\nmove up(): set x = x + 1\nminimize moves\n' \
  >"$scratch/reals.pz"
no_proof 'a variable of reals is refused first' \
  "no certificate can be made: the variable 'x' holds reals, which are not exact." "$scratch/reals.pz"
no_proof 'a set that would be too large is not written' \
  'no certificate is written: it would list more than 480000 positions, and pz finds no invariant that it can check' \
  examples/plays/rubiks_cube.pz --ask flipped_edge

finish

#!/bin/sh
# Certificates of arrangements and loops, and what all certificates share.
set -u
. tests/lib.sh
cp -r tests/proofs/puzzles/. tests/proofs/stored/. "$scratch"
logic=$root/examples/logic
cd "$scratch" || exit 2

# outcome ARGUMENTS...: the status and the last line of a command.
outcome() {
  "$pz" "$@" >out 2>&1
  echo "$? $(tail -1 out)"
}

right() {
  echo "0 The certificate is right: it proves '$1'."
}

# proves CLAIM PUZZLE [OPTION...]
proves() {
  claim=$1
  shift
  rm -f proof proof.drat
  "$pz" solve "$@" --threads 1 --time 60 --proof proof >/dev/null 2>&1
  name=$*
  same "${name#"$logic/"}" "0 $(right "$claim")" "$? $(outcome check "$@" --proof proof)"
}

for ask in pieces mates; do proves 'not solved' mutilated.pz --ask $ask; done
for ask in colours sets; do proves 'not solved' schur.pz --ask $ask; done
proves 'optimum == 5' domination.pz
proves 'optimum == 3' domination.pz --ask bools n=6
for puzzle in sudoku slitherlink masyu numberlink nurikabe nonogram hashi tents send_more_money; do
  proves 'answers == 1' "$logic/$puzzle.pz"
done
while read -r ask claim; do proves "$claim" spellings.pz --ask "$ask"; done <<'END'
knapsack optimum == [3090, -5] and answers == 1
root_two not solved
remainders answers == 10
distances answers == 16
ramsey not solved
skyscrapers answers == 2
thirds answers == 2
snake optimum == 6
shown answers == 1
several answers >= 2
texts answers == 3
END
proves solved schur.pz n=13

same 'a stored certificate opens' "$(right 'optimum == [8, 2102] and answers == 1')" \
  "$(outcome check stored.pz --proof version_1.proof)"

"$pz" solve domination.pz n=4 --count --proof good >/dev/null

# refuses NAME FILE EDIT REASON: after that edit by sed, the check says so.
refuses() {
  cp good bad && cp good.drat bad.drat && sed -i "$3" "$2"
  "$pz" check domination.pz n=4 --proof bad >out 2>&1
  same "$1 is refused" "1 $2 1" "$? $(cut -d : -f 2 out | xargs) $(grep -c "$4" out)"
}

first=$(($(grep -n '^p cnf' good | cut -d : -f 1) + 2))
refuses 'a dropped clause' bad "${first}d" 'the rules and the claim give'
refuses 'an added clause' bad "\$a1 0" 'no more clauses'
refuses 'an altered clause' bad "${first}s/^/1 /" 'the rules and the claim give'
refuses 'an altered meaning' bad 's/^c 1 Q on .*/c 1 Q on b2/' 'the rules and the claim give'
refuses 'a file that is cut short' bad "$first,\$d" 'cut short'
refuses 'a head that is cut short' bad "3,\$d" "'c digest' is missing"
refuses 'an altered claim' bad 's/optimum == 2/optimum == 3/' 'its answers go with'
refuses 'a claim with no answers' bad '/^c answer/d; s/^c claim.*/c claim not solved/' 'cnf'
refuses 'a dropped answer' bad '5d; s/answers == 12/answers == 11/' 'cnf'
refuses 'a wrong answer' bad '5s/.*/c answer Q on a1; Q on a2/' 'this answer is wrong'
refuses 'a worse answer' bad '6s/.*/c answer Q on a1; Q on b2; Q on c3; Q on d4/' 'another value'
refuses 'a missing body' bad "s/^c body.*/c body none/; /^c 1 /,\$d" 'such a body'
refuses 'a later version' bad '1s/1/2/' 'version 2'
refuses 'a file of another kind' bad 1d 'not a certificate'
refuses 'a false lemma' bad.drat '1a1 0' 'does not follow'
refuses 'a proof with no lemmas' bad.drat '/^0$/!d' 'does not follow'
refuses 'a proof that is cut short' bad.drat "9,\$d" 'stops before'
refuses 'a lemma about a new variable' bad.drat '1a99999 0' 'no clause'
refuses 'a lemma with no end' bad.drat '1a1 2' 'no clause'

another="1 The certificate is refused: good:3: it is for another puzzle, question or instance, or\
 for other params or another 'up to'."
sed 's/queen(q) |/rook(q) |/' domination.pz >rooks.pz
for other in 'domination.pz' 'domination.pz n=4 --ask bools' 'rooks.pz n=4' \
  'domination.pz n=4 --up-to rotation'; do
  # shellcheck disable=SC2086 # a word for each argument
  same "it is not for $other" "$another" "$(outcome check $other --proof good)"
done

good=$(right 'optimum == 2 and answers == 12')
{ printf '\357\273\277# Queens\n' && sed 's/n = 8/n  =  4 # small/; s/ | /|/'; } <domination.pz |
  sed 's/$/\r/' >saved.pz
same 'a comment, spaces and line ends leave the puzzle the same' "$good" \
  "$(outcome check saved.pz --proof good)"
for suffix in '' .drat; do { printf '\357\273\277' && sed 's/$/\r/' "good$suffix"; } >"saved$suffix"; done
same 'a certificate may have a BOM and CRLF' "$good" "$(outcome check saved.pz --proof saved)"

while read -r status verdict claim; do
  same "the claim $claim" "$status The claim is $verdict by it." \
    "$(outcome check saved.pz --proof good --claim "$claim")"
done <<'END'
0 confirmed optimum == 2 and answers < 13
1 refuted optimum == 3
1 refuted not solved
END
"$pz" solve saved.pz --proof best >/dev/null
same 'a claim may say more than a certificate' '3 The claim is undecided by it.' \
  "$(outcome check saved.pz --proof best --claim 'answers == 12')"
same 'JSON says what is proved' 'optimum == 2 optimum == 2 true' \
  "$("$pz" solve saved.pz --proof best --print certified) $(
    "$pz" check saved.pz --proof best --print certified
  ) $("$pz" check saved.pz --proof best --print valid)"

printf '[{"n": 3}, {"n": 4}]' >sizes.json
proves 'optimum == 2' domination.pz sizes.json --only 2
same 'it is not for another instance' 1 \
  "$(outcome check domination.pz sizes.json --only 1 --proof proof | cut -c 1)"

rm -f proof proof.drat
cp schur.pz input.drat
ln -s /dev/null device
while read -r status words; do
  read -r message
  # shellcheck disable=SC2086 # a word for each argument
  "$pz" $words >out 2>&1
  same "$words" "$status 1 none" "$? $(grep -c "$message" out) $(ls proof 2>/dev/null || echo none)"
done <<'END'
2 solve domination.pz sizes.json --proof proof
one instance: choose it with --only
2 solve domination.pz n=3..4 --proof proof
one value of each param
2 solve schur.pz --all --proof proof
one question
2 solve schur.pz --proof schur.pz
one of the run's own inputs
2 solve input.drat --proof input
one of the run's own inputs
2 solve schur.pz --proof proof --svg proof.drat
both --svg and --proof go there
2 solve schur.pz --proof device
must be a plain file
2 solve schur.pz --proof proof --random 1
cannot go with --random
2 check schur.pz --proof proof
cannot read 'proof'
2 check schur.pz --proof good --optimal
judges nothing else
3 solve spellings.pz --ask walks --proof proof
no certificate can be made: .*a path or a tour
3 solve domination.pz n=16 --proof proof --time 0.1
time limit
END

"$pz" solve spellings.pz --ask many --proof proof >out 2>&1
same 'a large count is left out' "3 1 $(right 'optimum == 1')" \
  "$? $(grep -c 'leaves a figure out' out) $(outcome check spellings.pz --ask many --proof proof)"

same 'the DIMACS of a puzzle with no answer has its rules' 'p cnf 108 344' \
  "$("$pz" build mutilated.pz --emit dimacs | grep '^p')"

finish

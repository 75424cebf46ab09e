#!/bin/sh
# What release 0.1.0 stored must keep opening: its checkpoints resume, its shards merge, and its
# answers check. That release wrote the files of checkpoints/, shards/ and answers/ from those of
# puzzles/, so none of them may be edited or made anew.
#
# A checkpoint is resumed only if its engine meets the same prefixes, or packs its positions in the
# same way. tests/resume takes these up with other options.
. tests/lib.sh
stored=$root/tests/released
cp "$stored"/puzzles/* "$stored"/checkpoints/* "$scratch"
cd "$scratch" || exit 2
gunzip ./*.gz

# A case has a name, the number of its saved searches, a key, the key's figures, and the arguments.
set -f
while read -r name searches key figures arguments; do
  # shellcheck disable=SC2086 # a word for each argument
  "$pz" solve $arguments --checkpoint "$name.ckp" --threads 1 --print "$key" --explain >said 2>&1 </dev/null
  same "the checkpoint $name resumes" "$searches $figures" \
    "$(grep -c 'resumes from its checkpoint\(, with [1-9].*\)\?$' said) $(grep -v '^explain\|^pz: resuming' said | paste -s -d ,)"
done <cases.txt
set +f

"$pz" solve routes.pz --ask paths --engine steps --shard 2/2 --checkpoint shard.ckp --explain >half.json 2>said
same "a shard resumes, and merges with an older one" "1 1262816" \
  "$(grep -c 'resumes from' said) $("$pz" merge "$stored/shards/first_half.json" half.json --print answers)"

# That release would have gone on to count 1968732 of these 22104592 answers.
"$pz" solve areas.pz --engine loops --threads 1 --checkpoint areas.ckp >said 2>&1
same "work that lost answers is refused, and kept" "2 1" "$? $(grep -c 'cannot resume' said)"
check "the refused checkpoint is as it was" cmp areas.ckp "$stored/checkpoints/areas.ckp"
rm areas.ckp
same "no saved work is left over" "" "$(find . -name '*.ckp*')"

same "an edit of the library is weighed in api/run/fingerprint.c, and then noted here" 1478513278 \
  "$(cat "$root"/compiler/front/library/*.pz | cksum | cut -d ' ' -f 1)"
run_of() { "$pz" solve "$1" --shard 1/2 | sed 's/.*"run": "\([^"]*\)".*/\1/'; }
printf 'find x in 0..1 # \342\200\206 \342\200\211\r\ncount\n' >spaces.pz
same "odd spaces leave a fingerprint as it was" 7e237158c91a1fba "$(run_of spaces.pz)"
printf 'use "angles.pz"\nboard grid(2, 2)\nclosed tour r by wazir\nrequire convex(r)\n' >convex.pz
check "work that rests on an older meaning of the library is another run's" test "$(run_of convex.pz)" != 72194bbca774f65b

for merged in "$stored"/shards/*.merged; do
  same "the shards of $(basename "$merged" .merged) merge" "$(cat "$merged")" \
    "$("$pz" merge "${merged%.merged}.json" 2>&1)"
done

# is_right FILE ARGUMENT...
is_right() {
  file=$1
  shift
  check "the answer $file checks" "$pz" check "$@" --answer "@$stored/answers/$file"
}
for ask in values directions shading tour_of_rook two_routes route_family; do
  is_right $ask.txt answers.pz --ask $ask
done
for name in pieces doubling plane; do is_right $name.txt $name.pz; done
is_right guards.txt queens.pz n=5 --ask guards
is_right pancakes.txt pancakes.pz n=5 'stack=[2,5,3,1,4]'
is_right eight.json eight.pz

finish

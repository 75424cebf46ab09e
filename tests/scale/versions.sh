# What earlier releases stored must keep opening. Sourced by test.sh.
# shellcheck shell=sh disable=SC2154 # test.sh sets the variables
stored=$root/tests/scale/version-1

# The engine `loops` would lead here, and then the saved work would be of no use.
cp "$stored/coprime.ckp" saved
"$pz" solve "$stored/coprime.pz" --checkpoint saved --explain >explained 2>&1
check "a checkpoint of version 1 is resumed" grep -q 'resumes from its checkpoint, with 1289 parts' explained
same "and gives the right count" "283935 answers." "$(tail -n 1 explained)"

same "shards of version 1 merge" 2279184 "$("$pz" merge "$stored"/queens-*.json --print answers)"

#!/bin/sh
# No output takes the place of an input, of another output or of a neighbour's file, and no saved
# work is dropped in silence.
. tests/lib.sh
cd "$scratch" || exit 2
cp "$root"/tests/released/puzzles/queens.pz "$root"/tests/released/puzzles/tiles.pz .
echo 'piece N moves knight' >used.pz
echo 'use "used.pz"; param n = 4; board grid(n, n); start N on a1; goal N.cell == b3' >play.pz
echo 5 >size.txt
echo a1-b3 >answer.txt
ln -s size.txt soft.txt
ln size.txt hard.txt
"$pz" build play.pz -o solver

# error COMMAND...: its status and its first error.
error() {
  "$@" >printed 2>said
  echo "$? $(sed -n 's/.*error: //p' said | head -n 1)"
}

inputs() { cksum play.pz used.pz size.txt hard.txt answer.txt solver; }
before=$(inputs)
while read -r output arguments; do
  # shellcheck disable=SC2086 # a word for each argument
  same "an input is kept: $arguments $output" "2 cannot write '$output': it is one of the run's own inputs" \
    "$(error "$pz" $arguments "$output" </dev/null)"
done <<'END'
play.pz solve play.pz --svg
./used.pz show play.pz --html
size.txt solve play.pz size.txt --html
size.txt solve play.pz n=@size.txt --svg
size.txt solve play.pz n=@soft.txt --checkpoint
soft.txt solve play.pz n=@size.txt --svg
hard.txt solve play.pz size.txt --svg
size.txt build play.pz n=@size.txt -o
size.txt build play.pz n=@size.txt --emit c -o
answer.txt check play.pz --answer @answer.txt --svg
END
own="it is one of the run's own inputs"
same "and so is standard input" "2 cannot write 'hard.txt': $own" "$(error "$pz" solve play.pz - --svg hard.txt <size.txt)"
same "and a built solver" "2 cannot write 'solver': $own" "$(error ./solver --svg solver)"
same "they are all unchanged" "$before" "$(inputs)"

ln -s new soon
ln -s . here
same "two outputs of one name" "2 cannot write 'new': both --svg and --html go there" \
  "$(error "$pz" solve play.pz --svg new --html here/new)"
same "or joined by a link" "2 cannot write 'soon': both --html and --checkpoint go there" \
  "$(error "$pz" solve play.pz --html soon --checkpoint new)"
same "or with standard output" "2 cannot write 'printed': both --svg and standard output go there" \
  "$(error "$pz" solve play.pz --svg printed)"
check "a device takes any number of outputs" "$pz" solve play.pz --svg /dev/null --html /dev/null
"$pz" solve play.pz --print status --svg /dev/stdout >printed
same "/dev/stdout is added to" "solved 1" "$(head -n 1 printed) $(grep -c '</svg>' printed)"

mkdir folder
echo old >folder/target
chmod 600 folder/target
ln -s target folder/inner
ln -s folder/inner outer
"$pz" solve play.pz --svg outer --html soon >/dev/null
same "a link is written through" "folder/inner target 1" \
  "$(readlink outer folder/inner | xargs) $(grep -c '</svg>' folder/target)"
same "a private file stays private" 600 "$(stat -c %a folder/target)"
same "a link to no file makes it" "new 1" "$(readlink soon) $(grep -c '</html>' new)"
"$pz" build play.pz -o outer
same "a solver is written through too" "solved 700" "$(./outer --print status) $(stat -c %a folder/target)"
ln -s loop loop
same "a link to itself" "2 cannot write 'loop': Too many levels of symbolic links" \
  "$(error "$pz" solve play.pz --svg loop)"

# stop_once_saved FILE ARGUMENT...: starts a long run, and stops it when the file has been written.
stop_once_saved() {
  file=$1
  shift
  "$pz" solve "$@" >/dev/null 2>&1 &
  until [ -s "$file" ] || ! kill -0 $! 2>/dev/null; do sleep 0.02; done
  kill -s TERM $!
  wait $!
}

neighbours="saved.tmp saved.1.tmp saved.pz-1.tmp saved.0123abcda0 saved.txt"
for file in $neighbours; do echo mine >"$file"; done
ln -s saved link
set -- queens.pz n=15 --engine backtrack --threads 1 --checkpoint link
stop_once_saved saved "$@"
same "a checkpoint is written through a link" "3 saved" "$? $(readlink link)"
cp saved kept
cp saved saved.backup
cp saved saved.0123abcdb7
cp saved saved.0123abcdb7.pz-99.tmp

same "other optimisations are refused" "2 cannot resume from 'link': --skip has changed" \
  "$(error "$pz" solve "$@" --skip symmetry)"
check "with the options that saved it" grep -q 'saved with no --skip' said
"$pz" solve "$@" --engine sat --time 0.000001 >printed 2>said
check "another engine is overruled, with a warning" grep -q "that of the engine 'backtrack'" said
"$pz" solve "$@" --time 0.000001 --print resumed --none no >printed 2>said
same "a limit may come before the saved work" "3 no 1" "$? $(cat printed) $(grep -c 'before it came to its saved' said)"
check "none of which changes the file" cmp saved kept

"$pz" solve "$@" --threads 2 --json >printed 2>said
same "a run that resumes says so" "1 pz: resuming from the checkpoint 'link'" \
  "$(grep -c '"answers": "2279184", "resumed": true' printed) $(cat said)"
# shellcheck disable=SC2086 # a word for each file
same "it leaves its neighbours alone" "mine mine mine mine mine" "$(cat $neighbours | xargs)"
same "and removes only its own files" "saved.backup" "$(grep -l pz-ckp saved*)"
same "a fresh run does not say so" no "$("$pz" solve queens.pz --checkpoint fresh --print resumed --none no 2>&1)"

# The files of release 0.1.0 do not say which options saved them.
old=$root/tests/released/checkpoints
planned="the search is not planned as it was when it was saved"
cp "$old/backtrack.ckp" "$old/params.ckp" "$old/explore.ckp" .
same "saved work of another engine" "2 cannot resume from 'backtrack.ckp': $planned" \
  "$(error "$pz" solve queens.pz n=13 --engine backtrack --skip symmetry --checkpoint backtrack.ckp)"
same "saved work that the search never comes to" \
  "2 cannot resume from 'backtrack.ckp': the run went another way, and has not used its saved work" \
  "$(error "$pz" solve queens.pz n=13 --engine cover --checkpoint backtrack.ckp)"
check "is kept" cmp backtrack.ckp "$old/backtrack.ckp"
same "likewise in a sweep" "2 cannot resume from 'params.ckp': the run went another way, and has not used its saved work" \
  "$(error "$pz" solve queens.pz n=12..14 --engine sweep --checkpoint params.ckp)"
gunzip -c "$old/explore.ckp.4e9e9b5fa0.gz" >explore.ckp.4e9e9b5fa0
same "a part that is lost" \
  "2 cannot resume from 'explore.ckp': its part 'explore.ckp.4e9e9b5fa1' cannot be read: No such file or directory" \
  "$(error "$pz" solve tiles.pz --engine breadth --checkpoint explore.ckp)"
check "leaves the others" ls explore.ckp explore.ckp.4e9e9b5fa0

${CC:-cc} -D_GNU_SOURCE -shared -fPIC -o note_syncs.so "$root/tests/files/note_syncs.c"
ASAN_OPTIONS=verify_asan_link_order=0:${ASAN_OPTIONS:-} LD_PRELOAD=./note_syncs.so \
  "$pz" solve queens.pz n=13 --engine backtrack --checkpoint folder/synced 2>said >/dev/null
same "a checkpoint is synced, and then its folder" "file folder" "$(head -n 2 said | xargs)"

finish

#!/bin/sh
# Saved work is taken up whatever the planner would choose now, and by any number of workers.
. tests/lib.sh
stored=$root/tests/released
cp "$stored"/puzzles/* tests/resume/cycle.pz "$scratch"
cd "$scratch" || exit 2

# try_to_stop COMMAND...: ends a run once it has saved twice, and so has some work to show. Saves go
# by the clock, so the run is held up for most of the time, lest it finish first.
try_to_stop() {
  "$@" --checkpoint saved >/dev/null 2>&1 </dev/null &
  first=
  while kill -0 $! 2>/dev/null; do
    now=$(cksum 2>/dev/null <saved)
    [ -n "$first" ] && [ "$now" != "$first" ] && break
    first=$now
    kill -s STOP $!
    sleep 0.07
    kill -s CONT $!
    sleep 0.015
  done 2>/dev/null
  kill -s TERM $! 2>/dev/null
  wait $!
}

# On a busy machine it may finish all the same.
stop_midway() {
  rm -f saved saved.*
  for _ in 1 2 3 4 5; do [ -f saved ] || try_to_stop "$@"; done
}

# resumed PATTERN KEY COMMAND...: whether it said that it had work done, and then what it printed.
resumed() {
  pattern=$1 key=$2
  shift 2
  "$@" --print "$key" --explain >said 2>&1 </dev/null
  grep -q "resumes from its checkpoint$pattern" said || printf 'no work was taken up: '
  grep -v '^explain\|^pz: resuming' said | paste -s -d ,
}
some_done=', with [1-9][0-9]* \(parts\|layers\) done'

# A case has the engine that must go on, a key and its figure, the options of the first run and of
# the second, and the arguments of both.
set -f
while IFS='|' read -r engine key figure saving resuming arguments; do
  # shellcheck disable=SC2086 # a word for each argument
  for _ in 1 2 3; do # a busy machine may stop it before any work is done
    stop_midway "$pz" solve $arguments $saving
    got=$(resumed "$some_done" "$key" "$pz" solve $arguments $resuming --checkpoint saved)
    [ "$got" = "no work was taken up: $figure" ] || break
  done
  grep -q "^explain: engine $engine:" said || got="$got by another engine"
  same "$arguments, saved with $saving, resumes with $resuming" "$figure" "$got"
done <<'END'
backtrack|answers|73712|--engine backtrack --threads 1|--threads 3|queens.pz n=13
cover|answers|2279184|--threads 1|--threads 2 --memory 8M|queens.pz n=15
sweep|answers|365596|--engine sweep --threads 1|--threads 2|queens.pz n=14
orderly|answers|67108866|--engine orderly --threads 1|--threads 2|cycle.pz
forward|answers|4368|--engine forward --threads 1|--threads 2|numbers.pz n=11
loops|answers|1105537|--engine loops --threads 1 --backend interp|--threads 2|numbers.pz n=7 --ask singular
loops|optimum|59|--engine loops --threads 1|--threads 2|numbers.pz n=30 --ask correlation
.*|optimum|5|--engine sat --threads 1|--threads 2|queens.pz n=10 --ask guards
steps|answers|20562673|--engine steps --threads 1|--threads 2|routes.pz --ask paths w=7 h=6
edges|answers|2135276|--engine edges --threads 1|--threads 2|routes.pz w=6 h=7
lines|answers|30912|--engine lines --threads 1|--threads 2|dots.pz n=7
steps|optimum|21|--threads 1|--threads 2|routes.pz --ask uncrossed h=7 --skip masks
frontier|answers|1929461213265032|--engine frontier --threads 2|--threads 3|routes.pz h=12
ida|optimum|31|--engine ida --threads 1|--threads 2|eight.pz --skip patterns,transpositions
breadth|positions|1814400|--engine breadth --threads 3 --backend interp|--threads 2|tiles.pz
cosets|positions|39916800|--engine cosets --threads 2|--threads 3|pancakes.pz --ask all n=11
breadth|optimum|11|--engine breadth --threads 1|--threads 3|pancakes.pz stack=[1,10,3,6,9,5,7,4,8,2]
two-way|optimum|13|--engine two-way --threads 3|--threads 1|pancakes.pz n=13 stack=[1,10,3,12,6,9,5,13,11,7,4,8,2]
layers|answers|8|--engine layers --threads 2 --backend interp|--threads 3|tiles.pz --ask far --count
END
set +f
same "no saved work is left over" "saved*" "$(echo saved*)"

# The files of release 0.1.0 do not say which engine wrote them, and are resumed here without it.
cp "$stored"/checkpoints/* .
gunzip ./*.gz
set -f
while read -r name _ key figures arguments; do
  case $name in
  breadth) kept="--engine breadth" ;; # without that, the search would be one from both ends
  cover | count_by | best_by_cubes | best_route | data | typeset) continue ;;
  *) kept= ;;
  esac
  # shellcheck disable=SC2046,SC2086 # a word for each argument
  same "the checkpoint $name resumes on three workers" "$figures" "$(resumed '' "$key" "$pz" solve \
    $(echo "$arguments" | sed 's/--engine [a-z-]*//') $kept --threads 3 --checkpoint "$name.ckp")"
done <cases.txt
set +f

if [ -f "$build/pz-mpi.so" ] && command -v mpirun.mpich >/dev/null; then
  on_ranks() {
    count=$1
    shift
    timeout 120 mpirun.mpich -launcher fork -hosts 127.0.0.1 -n "$count" "$pz" solve "$@"
  }
  stop_midway "$pz" solve tiles.pz --ask far --count --engine layers --threads 3 --backend interp
  same "two ranks resume the layers of three workers" 8 \
    "$(resumed "$some_done" answers on_ranks 2 tiles.pz --ask far --count --checkpoint saved)"
  stop_midway "$pz" solve queens.pz n=13 --engine backtrack --threads 1
  same "and the prefixes of one" 73712 \
    "$(resumed "$some_done" answers on_ranks 2 queens.pz n=13 --checkpoint saved)"
fi

finish

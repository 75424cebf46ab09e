# A step that cannot be stopped costs its own result, and no other. Sourced by test.sh.
# shellcheck shell=sh disable=SC2154 # test.sh sets the variables
${CC:-cc} -D_GNU_SOURCE -shared -fPIC -o stall.so "$root/tests/faults/stall.c"
cat >stuck.pz <<'END'
param n = 3
find x in 1..n
require x <= size(sorted([k * 7 % 1009 for k in 1..n]))
count
ask one: expect answers == n
ask two(n = 778): expect answers == n
ask three(n = 5): expect answers == n
END
printf '%s\n' 2 3 778 4 778 778 5 6 7 >stuck.txt

# stalled ARGUMENT...: its output on one line, and its status.
stalled() {
  { LD_PRELOAD=./stall.so "$pz" "$@" --memory 30M 2>&1; echo $?; } | paste -s -d ' '
}
for threads in 1 3; do
  same "instances go on after the watchdog, on $threads threads" "2 3 ? 4 ? ? 5 6 7 3" \
    "$(stalled solve stuck.pz - --print answers --none '?' --threads $threads <stuck.txt)"
done
same "so does a sweep, after a time limit" "776 ? 779 3" \
  "$(stalled solve stuck.pz 'n=[776,777,779]' --time 0.5 --print answers --none '?')"
same "and other questions" "3 ? 5 3" "$(stalled solve stuck.pz --all --print answers --none '?')"
reason="the memory limit was reached while setting up the puzzle, in the rule at stuck.pz:3:1"
same "and tests, with their score" \
  "ok   stuck.pz: one FAIL stuck.pz: two      Unknown: $reason. ok   stuck.pz: three 2 passed, 1 failed 3" \
  "$(stalled test stuck.pz)"
same "a b-file has no gap" "# 778 unknown: $reason # 779 779 3" "$(stalled solve stuck.pz n=778..779 --b-file)"
stalled solve stuck.pz stuck.txt --only 2-4 --svg stuck.svg >/dev/null
same "the pictures before and after are kept" "instance 2 instance 4" "$(grep -o 'instance [0-9]' stuck.svg | uniq | xargs)"
for i in 1 2; do LD_PRELOAD=./stall.so "$pz" solve stuck.pz stuck.txt --memory 30M --shard $i/2; done >stuck.json
same "shards still merge" "2 3 ? 4 ? ? 5 6 7" "$("$pz" merge stuck.json --print answers --none '?' | xargs)"
same "a lone question is unknown" "unknown 3" "$(stalled solve stuck.pz n=778 --print status)"

# The second term is given up, and the third would take for ever.
sed 's/^count$/find v[1..n \/ 779 * 60] in 1..60; require distinct(v); list/' stuck.pz >long.pz
signal_after_watchdog() {
  mkfifo lines
  LD_PRELOAD=./stall.so "$pz" solve long.pz 'n=[1,778,779]' --memory 200M --json >lines &
  { grep -q '"n": 779' && kill -s "$1" $! && cat >/dev/null; } <lines
  wait $!
  echo $?
  rm lines
}
same "the run can still be interrupted, or killed" "3 137" \
  "$({ signal_after_watchdog TERM && signal_after_watchdog KILL; } 2>/dev/null | xargs)"

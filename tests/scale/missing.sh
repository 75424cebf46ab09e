# A result that no shard has is missed. Sourced by test.sh.
# shellcheck shell=sh disable=SC2154 # test.sh sets the variables
cat >sums.pz <<'END'
param a = 2
param b = 2
find x in 1..12 / a
ask once: count
ask pairs(a in 1..3, b in a + 1..3): count
END
lacks() { echo "2 the shards have only $1 of the run's $2 results"; }

shards 2 sums.pz --all
same "every question and sweep is counted" "6 12 12 6" "$("$pz" merge shard-*.json --print answers | xargs)"
grep -hv '"a": 2' shard-*.json >some.json
same "a last term that every shard lacks" "$(lacks 3 4)" "$(refusal some.json)"
grep -hv '"once"' shard-*.json >some.json
same "a first question likewise" "$(lacks 3 4)" "$(refusal some.json)"

shards 2 sums.pz 'a=[1,0,2]' 2>/dev/null
same "a term that is an error" "$(lacks 2 3)" "$(refusal shard-*.json)"
echo '[{"a": 1}, {"a": "x"}, {"a": 3}]' >sums.txt
shards 2 sums.pz sums.txt 2>/dev/null
same "an instance that is bad" "$(lacks 2 3)" "$(refusal shard-*.json)"
shards 2 sums.pz sums.txt --only 1,3
same "unless it is left out" "12 4" "$("$pz" merge shard-*.json --print answers | xargs)"

shards 2 sums.pz --list
grep -hv '"listed"' shard-*.json >some.json
same "a list that has lost all its answers" \
  '2 the shards of {"ask": "once"} list another number of answers than they count' "$(refusal some.json)"

"$pz" solve "$queens" 'n=[8,22,9]' --threads 1 --shard 1/1 >stopped.json &
until [ -s stopped.json ] || ! kill -0 $! 2>/dev/null; do sleep 0.02; done
kill -s KILL $!
wait $! 2>/dev/null
same "a shard that was killed" "$(lacks 1 3)" "$(refusal stopped.json)"

# What earlier releases stored must keep opening. Sourced by test.sh.
# shellcheck shell=sh disable=SC2154 # test.sh sets the variables
stored=$root/tests/scale/version-1

same "shards of version 1 merge" 2279184 "$("$pz" merge "$stored"/queens-*.json --print answers)"

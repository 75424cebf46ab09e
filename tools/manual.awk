# Makes the man page from the output of `pz --help` and a template, in that order, so that the
# options are listed only once.

function roff(text) {
  gsub(/\\/, "\\e", text)
  gsub(/-/, "\\-", text)
  return "\\&" text
}

FNR == NR && /^  -/ {
  line = substr($0, 3)
  gap = match(line, /  +/) ? RSTART : length(line) + 1
  options = options ".TP\n.B " roff(substr(line, 1, gap - 1)) "\n"
  if (RSTART)
    options = options roff(substr(line, RSTART + RLENGTH)) "\n"
  in_option = 1
  next
}

FNR == NR && in_option && sub(/^    +/, "") {
  options = options roff($0) "\n"
  next
}

FNR == NR {
  in_option = 0
  next
}

$0 == "@OPTIONS@" {
  printf "%s", options
  next
}

{
  gsub(/@VERSION@/, version)
  print
}

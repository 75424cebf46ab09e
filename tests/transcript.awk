# Runs the fenced blocks of one Markdown page in `folder`, and writes the page with the outputs
# that it really got to `copy`.
#
#   ```pz          a whole puzzle: it must load, and pass `pz test` if it has an `expect`.
#                  If its first line is `# NAME.pz`, later blocks can use it by that name.
#   ```text NAME   a file for later blocks, whatever it holds.
#   ```console     `$ ` and a command, then what it prints. A line of `...` stands for any lines,
#                  and `...` within a line for any text. `$ echo $?` shows the last status.

function line_matches(pattern, line,    parts, count, i, at) {
  count = split(pattern, parts, /\.\.\./)
  if (count < 2)
    return (pattern "") == (line "")
  if (substr(line, 1, length(parts[1])) != parts[1] "")
    return 0
  line = substr(line, length(parts[1]) + 1)
  for (i = 2; i < count; i++) {
    at = parts[i] == "" ? 1 : index(line, parts[i])
    if (!at)
      return 0
    line = substr(line, at + length(parts[i]))
  }
  at = length(line) - length(parts[count])
  return at >= 0 && substr(line, at + 1) == parts[count] ""
}

# Whether the wanted lines from `w` on match the lines got from `g` on.
function rest_matches(w, g) {
  for (; w <= wanted_count && wanted[w] != "..."; w++)
    if (g > got_count || !line_matches(wanted[w], got[g++]))
      return 0
  if (w > wanted_count)
    return g > got_count
  for (; g <= got_count + 1; g++)
    if (rest_matches(w + 1, g))
      return 1
  return 0
}

# Leaves the output, without trailing spaces, in `got`, and the exit status in `status`.
function run(text,    script, output, line) {
  script = folder ".sh"
  output = folder ".out"
  printf("cd '%s'\n(exit %d)\n%s\n", folder, status, text) >script
  close(script)
  status = system("timeout 120 sh '" script "' >'" output "' 2>&1 </dev/null")
  got_count = 0
  while ((getline line <output) > 0) {
    sub(/ +$/, "", line)
    got[++got_count] = line
  }
  close(output)
}

function report(is_right, line, what,    i) {
  print (is_right ? "ok " : "FAIL ") FILENAME ":" line ": " what
  if (is_right)
    return
  failures++
  for (i = 1; i <= wanted_count; i++)
    print "   - " wanted[i]
  for (i = 1; i <= got_count; i++)
    print "   + " got[i]
}

function end_command(    is_right, i) {
  if (command != "") {
    run(command)
    is_right = rest_matches(1, 1)
    report(is_right, command_line, command)
    for (i = 1; i <= (is_right ? wanted_count : got_count); i++)
      print (is_right ? wanted[i] : got[i]) >copy
  }
  command = ""
  wanted_count = 0
}

function end_file(    path) {
  if (kind == "pz")
    name = body ~ /^# [A-Za-z0-9_]+\.pz\n/ ? substr(body, 3, index(body, "\n") - 3) : "snippet.pz"
  path = folder "/" name
  printf("%s", body) >path
  close(path)
  if (kind == "pz") {
    run(body ~ /(^|[\n;:]) *expect / ? "pz test " name : "pz show " name)
    report(status == 0, block_line, name)
  }
}

in_block && /^```$/ {
  if (kind == "console")
    end_command()
  else if (kind == "pz" || name != "")
    end_file()
  in_block = 0
  print >copy
  next
}

!in_block && /^```/ {
  in_block = 1
  block_line = FNR
  kind = substr($1, 4)
  name = $2
  body = ""
  print >copy
  next
}

in_block && kind == "console" && /^\$ / {
  end_command()
  command = substr($0, 3)
  command_line = FNR
  print >copy
  next
}

in_block && command != "" {
  wanted[++wanted_count] = $0
  next
}

{
  if (in_block)
    body = body $0 "\n"
  print >copy
}

END {
  exit failures > 0
}

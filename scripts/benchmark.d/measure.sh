# shellcheck shell=bash disable=SC2154
# Lists, timing and tables for scripts/benchmark. Everything works in the current folder, a temporary one.

helpers=$root/scripts/benchmark.d

fail() {
  say "$*"
  exit 1
}

lines() { grep -c . "$1"; }

# rated SET writes SET.txt, with the puzzles of that set of the rated list.
rated() {
  awk -F, -v set="$1" '$1 == set { gsub(/0/, ".", $2); print $2 }' "$corpora/explainer-ratings.csv" >"$1.txt"
  [ -s "$1.txt" ] || fail "explainer-ratings.csv has no set '$1'"
}

# relabelled NAME writes NAME.copies, with enough copies of that list for start-up to matter little.
relabelled() {
  local -A files=([17-clue]=sudoku17.sdm [top1465]=top1465.sdm [hardest]=HardestDatabase110626.txt)
  local -A copies=([17-clue]=2 [top1465]=20 [hardest]=10)
  [ ! -e "$1.copies" ] || return 0
  [ -f "$corpora/${files[$1]}" ] || fail "$corpora has no ${files[$1]}"
  awk -v copies="${copies[$1]}" -f "$helpers/relabel.awk" "$corpora/${files[$1]}" >"$1.copies"
}

# repeated TIMES FILE
repeated() { for _ in $(seq "$1"); do cat "$2"; done; }

# seconds COMMAND... prints its wall time, and leaves its output in `out`.
seconds() {
  rm -f out
  local start=$EPOCHREALTIME
  "$@" >out 2>err || fail "failed: $*"$'\n'"$(tail -n 5 err)"
  awk -v start="$start" -v end="$EPOCHREALTIME" 'BEGIN { printf "%.6f\n", end - start }'
}

# speed FILE COMMAND... prints how many puzzles of FILE a second that makes.
speed() {
  local took
  took=$(seconds "${@:2}")
  awk -v count="$(lines "$1")" -v took="$took" 'BEGIN { printf "%.3f\n", count / took }'
}

# expect COUNT PATTERN
expect() { [ "$(grep -c -E "$2" out)" -eq "$1" ] || fail "expected $1 lines with '$2'"; }

# table TITLE COLUMN...
table() {
  printf '\n%s\n\n' "$1"
  printf '| %s ' "${@:2}"
  printf '|\n|---'
  printf '|--:%.0s' "${@:3}"
  printf '|\n'
}

# compare OURS THEIRS ARGUMENT... takes turns between two functions that print a speed, so that both meet the same
# machine. Prints three columns, and adds the median ratio to `ratios`.
compare() {
  local ours theirs
  for _ in $(seq "$runs"); do
    ours=$("$1" "${@:3}")
    theirs=$("$2" "${@:3}")
    echo "$ours $theirs"
  done >turns
  awk '{ print $1 / $2, $1, $2 }' turns | sort -g | awk -f "$helpers/median.awk"
}

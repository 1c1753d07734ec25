# shellcheck shell=bash disable=SC2154
# The parts of scripts/benchmark. A function named *_speed runs one side once, checks its answers, and prints its
# puzzles a second.

# Checking takes far longer than counting, so later turns are only compared with the first.
count_speed() {
  speed "$1" "$kempe" count "$1" --threads 1
  if [ ! -e "$1.checked" ]; then
    awk -v list="$1" -f "$helpers/solutions.awk" out || fail "count is wrong on $1"
    cp out "$1.checked"
  fi
  cmp -s out "$1.checked" || fail "count changed its answers on $1"
}

# tdoku times itself, with the list in memory, and checks its solutions as it warms up.
tdoku_speed() {
  seconds "${given[tdoku]}" -s tdoku -c1 -r0 -w1 -t1 -n "$(lines "$1")" "$1" >/dev/null
  expect 1 ',tdoku,'
  awk -F, '{ print $(NF - 3) }' out
}

part_count() {
  local name columns
  table "count, one thread, puzzles a second" List kempe tdoku Ratio
  rm -f ratios
  for name in 17-clue top1465 hardest; do
    relabelled "$name"
    columns=$(compare count_speed tdoku_speed "$name.copies")
    echo "| $name | $columns |"
  done
  awk '{ logs += log($1) } END { printf "| geometric mean | | | %.2f |\n", exp(logs / NR) }' ratios
}

killers_speed() {
  speed "$1" "$kempe" count "$1" --threads 1
  grep -o -E '[1-9]{81}$' out >"$1.solutions" || fail "count solves none of $1"
}

iss_speed() {
  speed "$1" node "$helpers/iss.js" "${given[iss]}" "$1"
  cmp -s out "$1.solutions" || fail "the two sides do not give the same one solution for each of $1"
}

part_killers() {
  local columns
  [ -f "$corpora/variants.jsonl" ] || fail "$corpora has no variants.jsonl"
  sed -n -E '/"set": "tarek"/s/.*"text": "([^"]*)".*/\1/p' "$corpora/variants.jsonl" >killers.txt
  table "count on killers, one thread, puzzles a second" Set kempe "Interactive Sudoku Solver" Ratio
  columns=$(compare killers_speed iss_speed killers.txt)
  echo "| tarek | $columns |"
}

rate_speed() {
  speed "$1.txt" "$kempe" rate "$1.txt" --scale explainer --threads 1 --format '%g ED=%r/%p/%d'
  expect "$(lines "$1.txt")" ' ED=[0-9]'
  cp out "$1.ours"
}

skfr_speed() {
  OMP_NUM_THREADS=1 speed "$1.txt" "${given[skfr]}" --input="$1"
  [ "$(cat "$1"_{,N_}rat.txt | lines -)" -eq "$(lines "$1.txt")" ] || fail "skfr left out puzzles of $1"
}

# agreement SET FILE
agreement() { awk -v set="$1" -f "$helpers/agreement.awk" "$2" "$corpora/explainer-ratings.csv"; }

part_rate() {
  local set columns
  table "rate --scale explainer, one thread, puzzles a second, and agreement with serate on ER / on all three numbers" \
    Set kempe skfr Ratio "kempe agrees" "skfr agrees"
  for set in learning-curve 17-clue expert top1465; do
    rated "$set"
    columns=$(compare rate_speed skfr_speed "$set")
    echo "| $set | $columns | $(agreement "$set" "$set.ours") | $(agreement "$set" "${set}_rat.txt") |"
  done
}

# berthier_speed SCALE SIGN and shc_speed SCALE SIGN rate SCALE.txt, and must give the numbers of SCALE.listed.
berthier_speed() {
  speed "$1.txt" "$kempe" rate "$1.txt" --scale "$1" --threads 1
  sed 's/.*=//' out | cmp -s - "$1.listed" || fail "kempe's $2 is not that of the list"
}

shc_speed() {
  speed "$1.txt" java -jar "${given[shc]}" "$2" -input "$1.txt" -output "$1.theirs"
  grep -E -o '^-?[0-9]+' "$1.theirs" | cmp -s - "$1.listed" || fail "SHC's $2 is not that of the list"
}

# berthier_row SCALE SIGN SET COUNT FIELD
berthier_row() {
  local columns
  [ -f "$corpora/$1-ratings.csv" ] || fail "$corpora has no $1-ratings.csv"
  grep -m "$4" "^$3," "$corpora/$1-ratings.csv" | tr -d '\r' >rows
  cut -d, -f2 rows >"$1.txt"
  cut -d, -f"$5" rows >"$1.listed"
  columns=$(compare berthier_speed shc_speed "$1" "$2")
  echo "| $2 of the first $4 of \`$3\` | $columns |"
}

part_berthier() {
  table "rate on Berthier's scales, one thread, puzzles a second" Job kempe SHC Ratio
  berthier_row braid B sample 1000 4
  berthier_row bxb BxB eleven 10 3
}

# Exit status 0 already means that no step was refuted or unknown.
solve_speed() {
  speed "$1" "$kempe" solve "$@" --no-search
  expect "$(lines "$1")" '^Solved in'
}

serate_speed() {
  speed "$1" java -cp "${given[serate]}" diuf.sudoku.test.serate --threads=1 --format=%r --input="$1" \
    --techs=1111000011010111011011011011000010100010111111
  expect "$(lines "$1")" '^[0-9]+\.[0-9]'
}

hodoku_speed() {
  speed "$1" java -Djava.awt.headless=true -Djava.io.tmpdir="$PWD" -jar "${given[hodoku]}" /bs "$1"
  expect 1 "$(lines "$1") puzzles in"
}

# solve_row TITLE PEER SET ARGUMENT...
solve_row() {
  local columns
  [ -n "${given[$2]:-}" ] || return 0
  rated "$3"
  columns=$(compare solve_speed "$2_speed" "$3.txt" "${@:4}")
  echo "| $1 | $columns |"
}

part_solve() {
  table "solve, puzzles a second" Job kempe Peer Ratio
  solve_row "17-clue, every step proved, one thread; serate, unchecked" serate 17-clue --threads 1
  solve_row "expert, unchecked, one thread; HoDoKu" hodoku expert --no-check --threads 1
  solve_row "expert, unchecked, all cores; HoDoKu" hodoku expert --no-check
}

# threads_speed THREADS COMMAND FILE ARGUMENT...
threads_speed() {
  speed "$3" "$kempe" "${@:2}" --threads "$1"
  mv out "out.$1"
}
two_threads_speed() { threads_speed 2 "$@"; }
one_thread_speed() {
  threads_speed 1 "$@"
  cmp -s out.1 out.2 || fail "two threads changed the output of $1"
}

threads_row() {
  local columns
  columns=$(compare two_threads_speed one_thread_speed "${@:2}")
  echo "| $1 | $columns |"
}

part_threads() {
  table "Threads, puzzles a second" Job "Two threads" "One thread" Ratio
  relabelled hardest
  repeated 10 hardest.copies >many.txt
  threads_row "count, hardest" count many.txt
  head -n 20000 "$corpora/sudoku17.sdm" >many.txt
  threads_row "rate --scale explainer, 17-clue" rate many.txt --scale explainer
  awk 'NR % 10 == 0' "$corpora/sudoku17.sdm" >many.txt
  threads_row "solve, every step proved, 17-clue" solve many.txt
}

# memory_row TITLE FILE COMMAND ARGUMENT...
memory_row() {
  local row file took
  row="| $1 | $(lines "$2") |"
  repeated 10 "$2" >tenfold.txt
  for file in "$2" tenfold.txt; do
    took=$(seconds command time -o peak -f %M "$kempe" "$3" "$file" "${@:4}")
    row+=$(awk -v took="$took" '{ printf " %.2f s, %.0f MB |", took, $1 / 1024 }' peak)
  done
  echo "$row"
}

part_memory() {
  table "Time and peak memory on 17-clue puzzles, all cores" Job Puzzles "That many" "Ten times as many"
  relabelled 17-clue
  head -n 2000 17-clue.copies >few.txt
  memory_row count 17-clue.copies count
  memory_row "rate --scale explainer" few.txt rate --scale explainer
  memory_row "solve, every step proved" few.txt solve
}

# latency_row TITLE INPUT... starts the program anew for each input.
latency_row() {
  local input
  for input in "${@:2}"; do
    seconds "$kempe" solve "$input"
    expect 1 '^Solved in'
  done >turns
  sort -g turns | awk -v title="$1" '{ ms[NR] = 1000 * $1 }
    END { printf "| %s | %d | %.0f ms | %.0f ms |\n", title, NR, ms[int((NR + 1) / 2)], ms[NR] }'
}

part_latency() {
  local example inputs
  table "solve on one puzzle, every step proved, with start-up" Input Runs Median Slowest
  rated expert
  mapfile -t -n 100 inputs <expert.txt
  latency_row "each of the first expert puzzles" "${inputs[@]}"
  relabelled hardest
  mapfile -t -n 10 inputs <hardest.copies
  latency_row "each of the first hardest puzzles" "${inputs[@]}"
  for example in closed-system 16x16 25x25; do
    mapfile -t inputs < <(for _ in $(seq "$runs"); do echo "$root/examples/$example.txt"; done)
    latency_row "examples/$example.txt" "${inputs[@]}"
  done
}

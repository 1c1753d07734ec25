# Takes lines "PUZZLE ED=ER/EP/ED", then the rated list. Prints the share of the puzzles of `set` whose ER is as in the
# list, and the share with all three numbers as there. A puzzle without a line counts as wrong.

FILENAME == ARGV[1] {
  rating[$1] = substr($2, 4)
  next
}

split($0, field, ",") && field[1] == set {
  puzzles++
  gsub(/0/, ".", field[2])
  split(rating[field[2]], found, "/")
  if (found[1] + 0 != field[3] + 0) next
  er++
  all += found[2] + 0 == field[4] + 0 && found[3] + 0 == field[5] + 0
}

END { printf "%.1f%% / %.1f%%\n", 100 * er / puzzles, 100 * all / puzzles }

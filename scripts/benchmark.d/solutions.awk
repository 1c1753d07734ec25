# Checks the text of `kempe count` against the 9x9 list in the file `list`: each line must give its puzzle one
# solution, which keeps the givens and has each digit in each house.

function reject(why) {
  print "line " NR ": " why >"/dev/stderr"
  exit rejected = 1
}

BEGIN {
  # Nine of these add up to 111111111 only if they all differ.
  for (digit = 1; digit <= 9; digit++) weight[digit] = 10 ^ (digit - 1)
  for (cell = 0; cell < 81; cell++) {
    row[cell] = int(cell / 9)
    column[cell] = 9 + cell % 9
    block[cell] = 18 + 3 * int(cell / 27) + int(cell % 9 / 3)
  }
}

{
  if ((getline puzzle <list) <= 0 || $1 "" != puzzle) reject("not the puzzle of the list")
  if ($2 != 1 || length($4) != 81) reject("not one solution")
  for (house = 0; house < 27; house++) sum[house] = 0
  for (cell = 0; cell < 81; cell++) {
    digit = substr($4, cell + 1, 1)
    given = substr(puzzle, cell + 1, 1)
    if (given != "." && given != digit) reject("a given is changed")
    w = weight[digit]
    sum[row[cell]] += w
    sum[column[cell]] += w
    sum[block[cell]] += w
  }
  for (house = 0; house < 27; house++) if (sum[house] != 111111111) reject("a house lacks a digit")
}

END { if (!rejected && (getline puzzle <list) > 0) reject("puzzles are left over") }

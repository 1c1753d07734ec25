# Prints `copies` random equivalents of each 9x9 puzzle, so that no solver gains from the form in which a list is kept.
# Lines that do not start with a puzzle are left out.

function shuffle(list, size,    i, j) {
  for (i = 0; i < size; i++) {
    j = int(rand() * (i + 1))
    list[i] = list[j]
    list[j] = i
  }
}

# Lines stay within their bands.
function shuffle_lines(lines, stride,    bands, within, i) {
  shuffle(bands, 3)
  for (i = 0; i < 9; i++) {
    if (i % 3 == 0) shuffle(within, 3)
    lines[i] = (3 * bands[int(i / 3)] + within[i % 3]) * stride
  }
}

function equivalent(puzzle,    digits, names, rows, columns, stride, i, j, line, text) {
  shuffle(digits, 9)
  for (i = 0; i < 9; i++) names[i + 1] = digits[i] + 1 ""
  names["."] = names[0] = "."
  stride = rand() < 0.5 ? 1 : 9
  shuffle_lines(rows, stride)
  shuffle_lines(columns, 9 / stride)
  for (i = 0; i < 9; i++) {
    line = ""
    for (j = 0; j < 9; j++) line = line names[substr(puzzle, 1 + rows[i] + columns[j], 1)]
    text = text line
  }
  return text
}

match($0, /^[0-9.]+/) && RLENGTH == 81 { puzzles[count++] = $0 }

END {
  srand(1)
  for (copy = 0; copy < copies; copy++) {
    for (n = 0; n < count; n++) print equivalent(puzzles[n])
  }
}

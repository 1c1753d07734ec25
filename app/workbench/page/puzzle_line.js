// What the API's `puzzle` and `geometry` say at a glance. A puzzle is its cells, or a library line if it has more.

/** @typedef {{puzzle: string, geometry: string}} Puzzle */

/**
 * Whether it comes with placed digits or deleted candidates.
 * @param {string} puzzle
 */
export const hasProgress = (puzzle) => puzzle.startsWith(':');

/** @param {string} puzzle */
export const givensOf = (puzzle) => (hasProgress(puzzle) ? (puzzle.split(':')[3] ?? '').replace(/\+./g, '.') : puzzle);

/** @param {string} puzzle */
export const sizeOf = (puzzle) => Math.round(Math.sqrt(givensOf(puzzle).length));

/**
 * One name for each geometry: blocks of the usual shape, such as 2x3, are `classic`.
 * @param {string} geometry
 */
export const plainGeometry = (geometry) =>
  geometry.replace(/^(\d+)x(\d+)/, (shape, rows, columns) => {
    const size = rows * columns;
    let height = Math.floor(Math.sqrt(size));
    while (size % height > 0) --height;
    return Number(rows) === height ? 'classic' : shape;
  });

/**
 * Progress makes no difference.
 * @param {Puzzle} one
 * @param {Puzzle} other
 */
export const isSamePuzzle = (one, other) =>
  givensOf(one.puzzle) === givensOf(other.puzzle) && plainGeometry(one.geometry) === plainGeometry(other.geometry);

/**
 * As in "6×6 classic", without the labels of a jigsaw or the cells of listed houses.
 * @param {Puzzle} of
 */
export function gridWords({ puzzle, geometry }) {
  const size = sizeOf(puzzle);
  const kind = plainGeometry(geometry)
    .replace(/:[^+]*/g, '')
    .replace(/^(\d+)x(\d+)/, 'with $1×$2 blocks');
  return `${size}×${size} ${kind}`;
}

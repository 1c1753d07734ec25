// What the API's `puzzle` and `geometry` say at a glance. A puzzle is its cells, or a library line if it has more.

/** @typedef {{puzzle: string, geometry: string}} Puzzle */

/**
 * Whether it comes with placed digits or deleted candidates.
 * @param {string} puzzle
 */
export const hasProgress = (puzzle) => puzzle.startsWith(':');

/** @param {string} puzzle */
export const givensOf = (puzzle) => (hasProgress(puzzle) ? (puzzle.split(':')[3] ?? '').replace(/\+./g, '.') : puzzle);

/**
 * Its digits or colours.
 * @param {Puzzle} of
 */
export function sizeOf({ puzzle, geometry }) {
  if (geometry.startsWith('samurai')) return 9;
  const stated = /^(?:outline|graph|map):(\d+)/.exec(geometry)?.[1];
  return stated ? Number(stated) : Math.round(Math.sqrt(givensOf(puzzle).length));
}

/**
 * The first word of each of its parts, as in classic, cage, cage.
 * @param {string} geometry
 */
const kindsIn = (geometry) => geometry.split('+').map((part) => part.replace(/:.*/, ''));

/**
 * Whether it is a square grid with nothing but houses.
 * @param {string} geometry
 */
export const hasOnlyHouses = (geometry) =>
  kindsIn(geometry).every((kind) => /^(classic|\d+x\d+|latin|jigsaw|houses|diagonals|windoku|disjoint)$/.test(kind));

/** @param {string} geometry */
export const isGraph = (geometry) => /^(graph|map):/.test(geometry);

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
 * As in "6×6 classic+cage", without the labels of a jigsaw or the cells of houses and constraints.
 * @param {Puzzle} of
 */
export function gridWords(of) {
  const size = sizeOf(of);
  const kinds = [...new Set(kindsIn(plainGeometry(of.geometry)))].join('+');
  if (isGraph(of.geometry)) return `${size}-colour ${kinds}`;
  if (/^(samurai|outline)/.test(kinds)) return kinds;
  return `${size}×${size} ${kinds.replace(/^(\d+)x(\d+)/, 'with $1×$2 blocks')}`;
}

// The words of the latest path. A saved game has only moves, since the steps of many games would fill the storage.

import { game } from './game.js';
import { complain } from './notice.js';
import { isLike, load, save } from './storage.js';
import { wordsOf } from './words.js';

/** @import { Outcome, Step } from './types.js' */
/** @typedef {{start: number, end: number, history: string, outcome: Outcome}} SavedPath */

const KEY = 'kempe.path';
// Under a third of a browser's storage, so that a path never keeps a game or a time from being saved.
const MOST_CHARACTERS = 1_500_000;

/**
 * @param {unknown} value
 * @returns {value is SavedPath}
 */
const isPath = (value) =>
  isLike(value, { start: 0, end: 0, history: '', outcome: {} }) && isLike(value.outcome, { status: '', steps: [] });

/** @param {number} end */
const historyUpTo = (end) =>
  JSON.stringify([game.puzzle, game.geometry, game.turns.slice(0, end).map(({ moves }) => moves)]);

/**
 * For a path that is the game's turns from `start` on. It says so if it cannot keep all of it.
 * @param {number} start
 * @param {Outcome} outcome
 */
export function savePath(start, outcome) {
  const end = game.turns.length;
  /** @param {Step[]} steps */
  const saveIfSmall = (steps) => {
    const path = { start, end, history: historyUpTo(end), outcome: { ...outcome, steps } };
    const fits = JSON.stringify(path).length <= MOST_CHARACTERS;
    if (fits) save(KEY, path);
    return fits;
  };
  // The rest of a step's text repeats its argument.
  const steps = outcome.steps.map((step) => ({ ...step, text: wordsOf(step) }));
  if (saveIfSmall(steps)) return;
  const hasSteps = saveIfSmall(steps.map((step) => ({ ...step, argument: undefined })));
  const left = hasSteps ? 'its steps will have no lines' : 'only its moves will be left';
  complain(`this path is too large for the browser's storage, so after a reload ${left}`);
}

/** Null unless the game has its puzzle and all its moves. */
export function savedPath() {
  const path = load(KEY, isPath);
  return path && path.history === historyUpTo(path.end) ? path : null;
}

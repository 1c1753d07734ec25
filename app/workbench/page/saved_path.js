// The words of the latest path. A saved game has only moves, since the steps of many games would fill the storage.

import { game } from './game.js';
import { isLike, load, save } from './storage.js';

/** @import { Outcome } from './types.js' */
/** @typedef {{start: number, end: number, history: string, outcome: Outcome}} SavedPath */

const KEY = 'kempe.path';
// About a tenth of a browser's storage, so that a path never keeps a game or a time from being saved.
const MOST_CHARACTERS = 500_000;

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
 * For a path that is the game's turns from `start` on.
 * @param {number} start
 * @param {Outcome} outcome
 */
export function savePath(start, outcome) {
  const end = game.turns.length;
  const path = { start, end, history: historyUpTo(end), outcome };
  if (JSON.stringify(path).length <= MOST_CHARACTERS) save(KEY, path);
}

/** Null unless the game has its puzzle and all its moves. */
export function savedPath() {
  const path = load(KEY, isPath);
  return path && path.history === historyUpTo(path.end) ? path : null;
}

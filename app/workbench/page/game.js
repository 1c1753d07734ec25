// The puzzle on the board, and its history. A position is the puzzle and a list of moves, which the server plays.

import { call } from './api.js';
import { announce } from './events.js';
import { isLike, load, save } from './storage.js';

/** @import { Step } from './types.js' */
/** @typedef {{moves: string[], step?: Step}} Turn What one undo takes back. */
/** @typedef {typeof BLANK} Game */

const KEY = 'kempe.games';
const MOST_KEPT = 30;
const MOST_UNPLAYED = 3;

const BLANK = {
  id: 0, // when it was opened
  puzzle: '',
  geometry: 'classic',
  turns: /** @type {Turn[]} */ ([]),
  cursor: 0, // the turns before it are made, and the rest can be redone
  seconds: 0,
  helped: false,
  marks: false, // a move was made with the candidates in sight
  finished: false,
};

/** @type {Game} */
export const game = { ...BLANK };

/** @param {unknown} value */
const isGame = (value) =>
  isLike(value, BLANK) && Array.isArray(value.turns) && value.turns.every((turn) => Array.isArray(turn?.moves));

/**
 * @param {unknown} value
 * @returns {value is Game[]}
 */
const areGames = (value) => Array.isArray(value) && value.every(isGame);

/** The latest first. */
export const savedGames = () => load(KEY, areGames) ?? [];

/** @param {Game} of */
const historyOf = (of) => JSON.stringify([of.cursor, of.turns.map(({ moves }) => moves)]);

let savedHistory = '';

/** Steps are large, so only their moves are kept. If another tab has played on in this game, both versions stay. */
export function saveGame() {
  if (!game.puzzle) return;
  const saved = savedGames();
  if (saved.some((other) => other.id === game.id && historyOf(other) !== savedHistory)) game.id = Date.now();
  savedHistory = historyOf(game);
  const all = [
    { ...game, turns: game.turns.map(({ moves }) => ({ moves })) },
    ...saved.filter(({ id }) => id !== game.id),
  ];
  // Leafing through a file must not push out the puzzles that were played.
  const kept = all.filter(({ turns }, place) => turns.length > 0 || place < MOST_UNPLAYED);
  save(KEY, kept.slice(0, MOST_KEPT));
}

/** @param {Game} of */
const positionOf = (of) => ({
  puzzle: of.puzzle,
  geometry: of.geometry,
  moves: of.turns.slice(0, of.cursor).flatMap((turn) => turn.moves),
});

/** The fields that name the position in a call. */
export const position = () => positionOf(game);

/**
 * Throws, and leaves the old game in place, if the server cannot play the new one.
 * @param {Partial<Game>} fields
 */
export async function open(fields) {
  const next = { ...BLANK, id: Date.now(), turns: [], ...fields };
  await call('view', positionOf(next));
  announce('leave');
  Object.assign(game, next);
  savedHistory = historyOf(game);
  saveGame();
  announce('puzzle');
  announce('position');
}

/** @param {number} cursor */
export function goTo(cursor) {
  if (cursor < 0 || cursor > game.turns.length) return;
  game.cursor = cursor;
  announce('position');
  saveGame();
}

/**
 * Puts turns in the place of those that could be redone, and makes the first few of them.
 * @param {Turn[]} turns
 * @param {number} made
 */
export function extend(turns, made = turns.length) {
  game.turns = [...game.turns.slice(0, game.cursor), ...turns];
  goTo(game.cursor + made);
}

/** @param {Step} step */
export const turnOf = (step) => ({
  step,
  moves: [...step.remove.map((name) => name.replace('=', '-')), ...step.place],
});

/** @param {Step} step */
export function applyStep(step) {
  if (game.turns[game.cursor]?.step === step) goTo(game.cursor + 1);
  else extend([turnOf(step)]);
}

export function noteHelp() {
  if (game.helped) return;
  game.helped = true;
  saveGame();
}

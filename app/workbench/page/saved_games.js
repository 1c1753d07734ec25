// The games that the browser keeps, and which of them make room for new ones.

import { isLike, load, save } from './storage.js';

/** @import { Step } from './types.js' */
/**
 * @typedef {object} Turn What one undo takes back.
 * @property {string[]} moves
 * @property {Step} [step]
 * @property {number} [at] the clock when the player made it. The turns of a link or a path only lie there
 */
/** @typedef {typeof BLANK} Game */

const KEY = 'kempe.games';

// Each kind has its own room, so that leafing through a file or through counterexamples pushes out nothing else.
const ROOM = { played: 30, unplayed: 30, list: 3, lab: 3 };

const SINCE_VERSION_2 = {
  source: /** @type {'' | 'list' | 'lab' | 'link'} */ (''), // a file of several, a counterexample, a link with moves
  restarts: 0, // the id of the game that this one starts again
  labels: /** @type {Record<string, string>} */ ({}), // of a counterexample's cells
};

export const BLANK = {
  id: 0, // when it was opened
  puzzle: '',
  geometry: 'classic',
  turns: /** @type {Turn[]} */ ([]),
  cursor: 0, // the turns before it are made, and the rest can be redone
  seconds: 0,
  helped: false,
  marks: false, // a move was made with the candidates in sight
  finished: false,
  ...SINCE_VERSION_2,
};

const UPGRADES = [(/** @type {object[]} */ games) => games.map((old) => ({ ...SINCE_VERSION_2, ...old }))];

/** @param {unknown} value */
const isGame = (value) =>
  isLike(value, BLANK) && Array.isArray(value.turns) && value.turns.every((turn) => Array.isArray(turn?.moves));

/**
 * @param {unknown} value
 * @returns {value is Game[]}
 */
const areGames = (value) => Array.isArray(value) && value.every(isGame);

/** The latest first. */
export const savedGames = () => load(KEY, areGames, UPGRADES) ?? [];

/** @param {number} id */
export const savedGame = (id) => savedGames().find((each) => each.id === id);

/** @param {Game} game */
function kindOf({ turns, source, helped }) {
  if (turns.length > 0) return 'played';
  return source === 'lab' || (source === 'list' && !helped) ? source : 'unplayed';
}

/**
 * Puts it first. Steps are large, so only their moves are kept.
 * @param {Game} game
 * @param {Game[]} saved
 */
export function keepGame(game, saved) {
  const turns = game.turns.map(({ moves, at }) => ({ moves, at }));
  const room = { ...ROOM };
  const all = [{ ...game, turns }, ...saved.filter(({ id }) => id !== game.id)];
  const kept = all.filter((each) => room[kindOf(each)]-- > 0);
  save(KEY, kept, UPGRADES);
}

/**
 * @param {number} id
 * @param {Partial<Game>} changes
 */
export function amendGame(id, changes) {
  const games = savedGames().map((each) => (each.id === id ? { ...each, ...changes } : each));
  save(KEY, games, UPGRADES);
}

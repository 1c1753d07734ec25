// The puzzle on the board, and its history. A position is the puzzle and a list of moves, which the server plays.

import { call } from './api.js';
import { announce } from './events.js';
import { complain } from './notice.js';
import { amendGame, BLANK, keepGame, savedGame, savedGames } from './saved_games.js';
import { freshId } from './storage.js';

/** @import { Game, Turn } from './saved_games.js' */
/** @import { Step } from './types.js' */

/** @type {Game} */
export const game = { ...BLANK };

/** @param {Game} of */
const historyOf = (of) => JSON.stringify([of.cursor, of.turns.map(({ moves }) => moves)]);

let savedHistory = '';

/** Another tab may have the same game. Help in either counts for both, and if both play on, both versions stay. */
export function saveGame() {
  if (!game.puzzle) return;
  const saved = savedGames();
  const twin = saved.find(({ id }) => id === game.id);
  game.helped ||= twin?.helped ?? false;
  game.marks ||= twin?.marks ?? false;
  if (twin && historyOf(twin) === savedHistory) {
    game.finished ||= twin.finished;
    if (!game.finished) game.seconds = Math.max(game.seconds, twin.seconds);
  } else if (twin && historyOf(game) === savedHistory) {
    amendGame(twin.id, { helped: game.helped });
    return;
  } else if (twin) {
    game.id = freshId(saved);
  }
  savedHistory = historyOf(game);
  keepGame(game, saved);
}

/** @param {Game} of */
export const positionOf = (of) => ({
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
  const next = { ...BLANK, turns: [], ...fields };
  await call('view', positionOf(next));
  if (game.puzzle) announce('leave');
  // Another tab may have played on since the caller read a saved game.
  Object.assign(game, next.id ? (savedGame(next.id) ?? next) : { ...next, id: freshId(savedGames()) });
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

export function restart() {
  const { id, puzzle, geometry, source, labels } = game;
  return open({ puzzle, geometry, source, labels, restarts: id });
}

const gameBeforeRestart = () => (game.restarts ? savedGame(game.restarts) : undefined);

export const canUndo = () => game.cursor > 0 || Boolean(gameBeforeRestart());

export function undo() {
  const before = game.cursor === 0 && gameBeforeRestart();
  if (before) open(before).catch(complain);
  else goTo(game.cursor - 1);
}

export const redo = () => goTo(game.cursor + 1);

/**
 * Puts turns in the place of those that could be redone.
 * @param {Turn[]} turns
 */
export function layOut(turns) {
  game.turns = [...game.turns.slice(0, game.cursor), ...turns];
  goTo(game.cursor);
}

/** @param {Turn} turn */
const effectOf = ({ moves }) => [...moves].sort().join();

/**
 * A turn of the player's. If it does what the next one would, those that could be redone stay.
 * @param {Turn} turn
 */
export function play(turn) {
  announce('move');
  const next = game.turns[game.cursor];
  if (next && effectOf(next) === effectOf(turn)) next.at = game.seconds;
  else game.turns = [...game.turns.slice(0, game.cursor), { ...turn, at: game.seconds }];
  redo();
}

/** @param {Step} step */
export const turnOf = (step) => ({
  step,
  moves: [...step.remove.map((name) => name.replace('=', '-')), ...step.place],
});

/** @param {Step} step */
export const applyStep = (step) => play(turnOf(step));

export function noteHelp() {
  if (game.helped) return;
  game.helped = true;
  saveGame();
}

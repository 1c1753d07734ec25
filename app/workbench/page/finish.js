// What happens when the server says that the grid is solved.

import { call } from './api.js';
import { board } from './board.js';
import { button, byId, fill, make } from './dom.js';
import { announce, on } from './events.js';
import { game, positionOf, saveGame } from './game.js';
import { givensOf, isSamePuzzle } from './puzzle_line.js';
import { amendGame, savedGame, savedGames } from './saved_games.js';
import { settings } from './settings.js';
import { recordSolve, solves } from './solves.js';
import { clockText } from './words.js';

/** @import { Game } from './saved_games.js' */

const CHIME_HERTZ = [523.25, 659.25, 783.99, 1046.5];

const banner = byId('congratulations');

/** @type {boolean | null} Null until a new puzzle is shown. */
let wasSolved = null;

function chime() {
  const audio = new AudioContext();
  CHIME_HERTZ.forEach((frequency, index) => {
    const start = audio.currentTime + index * 0.11;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, start + 0.6);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.6);
  });
  setTimeout(() => audio.close(), 1500);
}

/** @param {boolean} isHelped */
function congratulate(isHelped) {
  banner.hidden = false;
  fill(
    banner,
    make('h2', '', 'Congratulations!'),
    make('p', '', `Solved in ${clockText(game.seconds)}${isHelped ? ', with help' : ''}.`),
    button('Close', () => (banner.hidden = true)),
  );
  if (!settings.muted) chime();
}

/**
 * The clock at the latest turn, if the player made it. Scrubbing through a path, or opening a full grid, is no solve.
 * @param {Game} of
 */
const lastMoveAt = (of) => of.turns[of.cursor - 1]?.at;

function notice() {
  const isAgain = wasSolved === false;
  wasSolved = board.view?.solved ?? false;
  const seconds = lastMoveAt(game);
  if (!wasSolved || seconds === undefined) return;
  saveGame(); // for what another tab has done
  if (game.finished) {
    if (isAgain) congratulate(solves().findLast((solve) => isSamePuzzle(solve, game))?.helped ?? game.helped);
    return;
  }
  Object.assign(game, { finished: true, seconds });
  saveGame();
  congratulate(recordSolve(game));
  announce('solve');
}

/** @param {Game} of */
function mayBeFull(of) {
  const entries = positionOf(of).moves.filter((move) => move.includes('=')).length;
  const placed = of.puzzle.split('+').length - 1;
  return entries + placed >= givensOf(of.puzzle).split('.').length - 1;
}

/** A game may have been left before the server saw its last move. */
async function noticeLeftGames() {
  for (const left of savedGames()) {
    const seconds = lastMoveAt(left);
    if (left.id === game.id || left.finished || seconds === undefined || !mayBeFull(left)) continue;
    const view = await call('view', positionOf(left)).catch(() => null);
    if (!view?.solved || savedGame(left.id)?.finished !== false) continue;
    amendGame(left.id, { finished: true, seconds });
    recordSolve({ ...left, seconds });
    announce('solve');
  }
}

export function startFinish() {
  on('puzzle', () => (wasSolved = null));
  on('puzzle', noticeLeftGames);
  on('position', () => (banner.hidden = true));
  on('view', notice);
}

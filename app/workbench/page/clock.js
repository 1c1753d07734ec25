// The clock runs while an unfinished puzzle is in sight.

import { board } from './board.js';
import { byId, onClick, typed } from './dom.js';
import { on } from './events.js';
import { game, saveGame } from './game.js';
import { clockText } from './words.js';

const TICK_MILLISECONDS = 250;
// A longer gap between ticks means that the machine was asleep.
const LONGEST_GAP = 5000;

/** @type {number | null} */
let since = null;

export const isPaused = () => !byId('paused').hidden;

/** Brings the game's seconds up to now. */
function tick() {
  const now = performance.now();
  if (since !== null && !game.finished) game.seconds += Math.min(now - since, LONGEST_GAP) / 1000;
  const isUnsolved = game.puzzle && !game.finished && !board.view?.solved;
  since = isUnsolved && !isPaused() && !document.hidden ? now : null;
  byId('clock').textContent = clockText(game.seconds);
  typed('pause', HTMLButtonElement).disabled = game.finished;
}

/** @param {boolean} pauses */
function pause(pauses) {
  byId('paused').hidden = !pauses;
  for (const part of [byId('board'), ...document.querySelectorAll('.pad, .panels')])
    part.toggleAttribute('inert', pauses);
  tick();
}

function tickAndSave() {
  tick();
  saveGame();
}

export function startClock() {
  setInterval(tick, TICK_MILLISECONDS);
  document.addEventListener('visibilitychange', tickAndSave);
  addEventListener('pagehide', tickAndSave);
  on('move', tick);
  on('leave', tickAndSave);
  on('puzzle', () => pause(false));
  onClick('pause', () => pause(!isPaused()));
  onClick('resume', () => {
    pause(false);
    byId('board').focus();
  });
}

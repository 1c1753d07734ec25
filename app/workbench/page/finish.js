// What happens when the server says that the grid is solved.

import { board } from './board.js';
import { tick } from './clock.js';
import { button, byId, fill, make } from './dom.js';
import { on } from './events.js';
import { game, saveGame } from './game.js';
import { settings } from './settings.js';
import { recordSolve } from './times.js';
import { clockText } from './words.js';

const CHIME_HERTZ = [523.25, 659.25, 783.99, 1046.5];

const banner = byId('congratulations');

/** @type {boolean | null} Null until a new puzzle is shown, since one that comes solved is nobody's feat. */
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

function congratulate() {
  banner.hidden = false;
  fill(
    banner,
    make('h2', '', 'Congratulations!'),
    make('p', '', `Solved in ${clockText(game.seconds)}${game.helped ? ', with help' : ''}.`),
    button('Close', () => (banner.hidden = true)),
  );
  if (!settings.muted) chime();
}

function notice() {
  const isSolved = board.view?.solved ?? false;
  const isFeat = isSolved && wasSolved === false;
  wasSolved = isSolved;
  if (isSolved && !game.finished) {
    tick();
    game.finished = true;
    saveGame();
    if (isFeat) recordSolve(game);
  }
  if (isFeat) congratulate();
}

export function startFinish() {
  on('puzzle', () => (wasSolved = null));
  on('position', () => (banner.hidden = true));
  on('view', notice);
}

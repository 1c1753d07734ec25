// What kind of puzzle is on the board, and at once whether it lacks a single solution.

import { byId } from './dom.js';
import { on } from './events.js';
import { game } from './game.js';
import { run } from './jobs.js';
import { inLetters } from './letters.js';
import { clearNotice, inform } from './notice.js';
import { gridWords } from './puzzle_line.js';

/** @import { Answers } from './types.js' */

let asked = 0; // counts the calls, so that one that was overtaken says nothing

/**
 * For the header, and in full.
 * @param {Answers['mistake'] | null} answer
 */
function flawOf(answer) {
  if (!answer) return ['not counted', 'it is not known whether this puzzle has one solution'];
  if (answer.status === 'none')
    return ['no solution', `this puzzle has no solution: ${inLetters(answer.reason ?? '')}`];
  if (answer.move)
    return ['opened with a mistake', 'this position has no solution as it came. Check finds the mistake'];
  return answer.status === 'multiple' ? ['several solutions', 'this puzzle has several solutions'] : [];
}

async function describe() {
  const ticket = ++asked;
  const { puzzle, geometry, source } = game;
  const facts = byId('facts');
  const grid = gridWords(game)
    .replace(/classic\+?/, '')
    .trim();
  facts.textContent = facts.title = grid;
  facts.setAttribute('aria-busy', 'true');
  const answer = await run('count', 'Counting solutions', 'mistake', { puzzle, geometry });
  if (ticket !== asked) return;
  facts.setAttribute('aria-busy', 'false');
  const [label, words] = flawOf(answer);
  if (!words) return;
  facts.textContent = facts.title = `${grid} · ${label}`;
  // A counterexample is no puzzle to solve.
  if (source !== 'lab') inform(words);
}

export function startFacts() {
  on('leave', clearNotice);
  on('puzzle', describe);
}

// The Solve panel: hints, steps, and why a candidate holds or fails.

import { chosenCell, drawAfter } from './board.js';
import { card, remarksOn, showCard, showNoStep, shownStep, showStep, stands } from './card.js';
import { button, byId, fill, make, onClick, refill, typed } from './dom.js';
import { on } from './events.js';
import { applyStep, noteHelp, position } from './game.js';
import { run } from './jobs.js';
import { inLetters } from './letters.js';
import { chosenRules, summaryOf } from './rule_choice.js';
import { stepsByRule } from './step_list.js';
import { sentence, symbolOf } from './words.js';

/** @import { Next, Step } from './types.js' */

/** @type {{next: Next, step: Step, stage: number, card: HTMLElement} | null} */
let hinted = null;

async function findNext() {
  const next = await run('panel', 'Looking for a step', 'next', { ...position(), ...chosenRules() });
  if (next && next.steps.length === 0) showNoStep(next);
  return next;
}

/** Each call tells more: the technique, its place, and then the whole step. */
export async function hint() {
  const earlier = hinted?.card.isConnected ? hinted : null;
  const next = earlier?.next ?? (await findNext());
  const step = next?.steps[0];
  if (!next || !step) return;
  const stage = (earlier?.stage ?? 0) + 1;
  if (stage === 3) {
    showStep(step, { note: remarksOn(next) });
    return;
  }
  noteHelp();
  const content = card(
    [step.rule, make('span', 'badge', `hint ${stage} of 3`)],
    make('p', '', sentence(summaryOf(step.rule))),
    stage === 2 && make('p', 'where', `Look at ${next.where?.text}.`),
    step.check === 'unknown' && make('p', 'warning', 'The time limit was reached before the step was checked.'),
    make('div', 'row', button(stage === 1 ? 'Show where' : 'Show the step', hint)),
  );
  showCard(content, { wash: stage === 2 ? next.where?.cells : undefined });
  hinted = { next, step, stage, card: content };
}

/** Applies the step that is shown, if any, and shows the one after it. */
export async function nextStep() {
  const slot = byId('solve-slot');
  const height = slot.offsetHeight;
  const shown = shownStep();
  if (shown && stands(shown)) applyStep(shown);
  if (shown && shownStep() && shownStep() !== shown) return; // the path has gone on to its next step
  // The card's place stays open meanwhile, or all below it would jump twice.
  slot.style.minHeight = `${height}px`;
  const work = findNext().then((next) => next?.steps[0] && showStep(next.steps[0], { note: remarksOn(next) }));
  drawAfter(work);
  await work;
  slot.style.minHeight = '';
}

async function listSteps() {
  const listing = await run('panel', 'Listing steps', 'steps', { ...position(), ...chosenRules() });
  if (!listing) return;
  const [first] = listing.steps;
  fill(byId('open-steps'), first && stepsByRule(listing));
  if (first) byId('open-steps').querySelector('button')?.click();
  else showNoStep(listing);
}

/** @param {string} candidate */
async function why(candidate) {
  const fields = { ...position(), candidate, assume_unique: typed('why-unique', HTMLInputElement).checked };
  const name = inLetters(candidate);
  const answer = await run('panel', `Explaining ${name}`, 'why', fields);
  if (!answer) return;
  const [step] = answer.steps;
  if (step) {
    const bound = `None of its truths can be dropped. A smallest set has at least ${answer.at_least}.`;
    showStep(step, { note: answer.smallest ? `No fewer truths decide ${name}.` : bound });
  } else if (answer.status === 'multiple') {
    showCard(card([`Nothing decides ${name}`], make('p', '', 'It holds in some solutions and not in others.')));
  } else {
    const title = answer.status === 'timeout' ? `${name} was not decided in time` : 'No solution';
    if (answer.status === 'none') noteHelp();
    showCard(card([title], make('p', '', remarksOn(answer))));
  }
}

function offerWhy() {
  const cell = chosenCell();
  if (!cell || cell.digit) {
    refill(byId('why'), make('span', 'soft', 'Choose an open cell.'));
    return;
  }
  refill(
    byId('why'),
    make('span', '', cell.name),
    ...cell.candidates.map((digit) => {
      const chip = button(symbolOf(digit), () => why(`${cell.name}=${digit}`));
      chip.setAttribute('aria-label', `Why ${cell.name}=${symbolOf(digit)}?`);
      return chip;
    }),
  );
}

export function startSolve() {
  onClick('hint', hint);
  onClick('next', nextStep);
  onClick('all-steps', listSteps);
  on('position', () => fill(byId('open-steps')));
  on('select', offerWhy);
  on('view', offerWhy);
}

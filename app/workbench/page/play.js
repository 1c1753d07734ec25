// The Play panel: checking and sharing the position, starting again, and the earlier puzzles.

import { badge, card, showCard } from './card.js';
import { button, byId, fill, make, onClick, typed } from './dom.js';
import { on } from './events.js';
import { game, noteHelp, open, play, position, restart } from './game.js';
import { run } from './jobs.js';
import { inLetters } from './letters.js';
import { linkToPosition } from './link.js';
import { complain, inform } from './notice.js';
import { gridWords } from './puzzle_line.js';
import { savedGames } from './saved_games.js';
import { clockText, countOf, partsOf, sentence, symbolOf } from './words.js';

const link = typed('link', HTMLInputElement);

async function check() {
  const answer = await run('panel', 'Checking', 'mistake', position());
  if (!answer) return;
  noteHelp();
  if (!answer.move) {
    const several = answer.status === 'multiple' ? ' The puzzle has several.' : '';
    showCard(
      answer.status === 'none'
        ? card(['The puzzle has no solution'], make('p', '', sentence(inLetters(answer.reason ?? ''))))
        : card(
            ['No mistake', badge(['good', '✓ so far'])],
            make('p', '', `The position still has a solution.${several}`),
          ),
    );
    return;
  }
  const { cell, sign, digit } = partsOf(answer.move);
  const isEntry = sign === '=';
  const words = isEntry
    ? `The ${symbolOf(digit)} in ${cell} is wrong.`
    : `${symbolOf(digit)} was wrongly struck from ${cell}.`;
  const mend = () => play({ moves: [isEntry ? `${cell}=0` : `${cell}+${digit}`] });
  showCard(
    card(
      ['The first mistake', badge(['bad', `✗ ${cell}`])],
      make('p', '', words),
      make('div', 'row', button(isEntry ? 'Erase it' : 'Restore it', mend)),
    ),
    { wrong: [cell] },
  );
}

async function share() {
  link.value = linkToPosition();
  link.hidden = false;
  link.select();
  const isCopied = await navigator.clipboard.writeText(link.value).then(
    () => true,
    () => false,
  );
  showCard(
    make('p', 'soft', `${isCopied ? 'Copied' : 'Copy this link'}. It opens wherever kempe serves on this port.`),
  );
}

function listEarlier() {
  const others = savedGames().filter(({ id }) => id !== game.id);
  byId('recent-box').hidden = others.length === 0;
  fill(
    byId('recent'),
    ...others.map((other) => {
      const state = other.finished ? 'solved' : countOf(other.cursor, 'move');
      const words = `${other.source === 'lab' ? 'counterexample' : gridWords(other)}, ${state}, ${clockText(other.seconds)}`;
      return button([make('span', '', words), make('span', '', other.puzzle)], () => open(other).catch(complain));
    }),
  );
}

export function startPlay() {
  onClick('check', check);
  onClick('share', share);
  onClick('restart', () =>
    restart().then(() => inform('started again. Undo goes back to the game as it was'), complain),
  );
  on('puzzle', listEarlier);
  on('solve', listEarlier);
  on('position', () => (link.hidden = true));
}

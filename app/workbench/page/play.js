// The Play panel: checking and sharing the position, and getting a new puzzle.

import { badge, card, showCard } from './card.js';
import { button, byId, fill, make, onClick, typed } from './dom.js';
import { on } from './events.js';
import { extend, game, noteHelp, open, position, savedGames } from './game.js';
import { run } from './jobs.js';
import { linkToPosition } from './link.js';
import { complain } from './notice.js';
import { clockText, countOf, partsOf, sentence, shortGeometry, symbolOf } from './words.js';

/** @import { Game } from './game.js' */
/** @import { About, Entry } from './types.js' */

// The API takes a body of 1 MiB, and JSON makes a text longer.
const LARGEST_FILE = 400_000;

const choice = typed('geometry-choice', HTMLSelectElement);
const link = typed('link', HTMLInputElement);

const geometry = () => choice.value || typed('geometry', HTMLTextAreaElement).value.trim() || 'classic';

/** @param {Partial<Game>} fields */
const openOrComplain = (fields) => open(fields).catch(complain);

async function check() {
  const answer = await run('position', 'Checking', 'mistake', position());
  if (!answer) return;
  noteHelp();
  if (!answer.move) {
    const several = answer.status === 'multiple' ? ' The puzzle has several.' : '';
    showCard(
      answer.status === 'none'
        ? card(['The puzzle has no solution'], make('p', '', sentence(answer.reason ?? '')))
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
  const mend = () => extend([{ moves: [isEntry ? `${cell}=0` : `${cell}+${digit}`] }]);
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

async function generate() {
  const made = await run('puzzle', 'Generating', 'generate', {
    geometry: geometry(),
    level: typed('level', HTMLSelectElement).value || undefined,
    needs: typed('needs', HTMLInputElement).value.trim() || undefined,
    symmetry: typed('symmetry', HTMLSelectElement).value,
  });
  if (!made) return;
  fill(byId('read-list'));
  await openOrComplain({ puzzle: made.puzzle, geometry: made.geometry });
}

/** @param {Entry} entry */
function entryRow(entry) {
  if ('error' in entry) return make('p', '', `Line ${entry.line}: ${entry.error}`);
  const { puzzle, geometry: houses } = entry;
  return button([make('span', '', `Line ${entry.line}`), make('span', '', puzzle)], () =>
    openOrComplain({ puzzle, geometry: houses }),
  );
}

/** @param {string} text */
async function read(text, isCut = false) {
  const alphabet = typed('alphabet', HTMLInputElement).value;
  const answer = await run('puzzle', 'Reading', 'read', { text, geometry: geometry(), alphabet });
  if (!answer) return;
  const { puzzles, more } = answer;
  const rest =
    (more || isCut) &&
    make('p', '', `Only the first ${countOf(puzzles.length, 'puzzle')} of this long text are listed.`);
  fill(byId('read-list'), rest, ...(puzzles.length > 1 ? puzzles.map(entryRow) : []));
  const first = puzzles.find((entry) => 'puzzle' in entry) ?? puzzles[0];
  if (first && 'error' in first) complain(`line ${first.line}: ${first.error}`);
  else if (first) await openOrComplain({ puzzle: first.puzzle, geometry: first.geometry });
}

/** @param {File} file */
async function readFile(file) {
  const bytes = new Uint8Array(await file.slice(0, LARGEST_FILE).arrayBuffer());
  const encoding = { '255,254': 'utf-16le', '254,255': 'utf-16be' }[bytes.slice(0, 2).join()] ?? 'utf-8';
  const text = new TextDecoder(encoding).decode(bytes);
  const isCut = file.size > LARGEST_FILE;
  await read(isCut ? text.replace(/[\r\n][^\r\n]{0,10000}$/, '') : text, isCut);
}

function listEarlier() {
  const others = savedGames().filter(({ id }) => id !== game.id);
  byId('recent-box').hidden = others.length === 0;
  fill(
    byId('recent'),
    ...others.map((other) => {
      const state = other.finished ? 'solved' : countOf(other.cursor, 'move');
      const words = `${shortGeometry(other.geometry)}, ${state}, ${clockText(other.seconds)}`;
      return button([make('span', '', words), make('span', '', other.puzzle)], () => openOrComplain(other));
    }),
  );
}

/** @param {About} about */
export function startPlay(about) {
  byId('level').append(...about.levels.map((level) => new Option(level)));
  byId('symmetry').append(...about.symmetries.map((symmetry) => new Option(symmetry)));
  choice.addEventListener('change', () => (byId('geometry').hidden = choice.value !== ''));
  onClick('check', check);
  onClick('share', share);
  onClick('restart', () =>
    openOrComplain({ puzzle: game.puzzle, geometry: game.geometry, helped: game.helped || game.cursor > 0 }),
  );
  onClick('generate', generate);
  onClick('load', () => read(typed('puzzle-text', HTMLTextAreaElement).value));
  const picker = typed('file', HTMLInputElement);
  onClick('open', () => picker.click());
  picker.addEventListener('change', () => {
    const file = picker.files?.[0];
    if (file)
      readFile(file)
        .catch(complain)
        .finally(() => (picker.value = ''));
  });
  document.addEventListener('paste', (event) => {
    const text = event.clipboardData?.getData('text');
    if (text && !(event.target instanceof Element && event.target.matches('input, textarea'))) read(text);
  });
  on('puzzle', listEarlier);
  on('position', () => (link.hidden = true));
}

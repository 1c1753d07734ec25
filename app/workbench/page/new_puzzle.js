// Getting a puzzle onto the board: generated, pasted or from a file.

import { call } from './api.js';
import { button, byId, fill, make, onClick, typed } from './dom.js';
import { game, open } from './game.js';
import { run } from './jobs.js';
import { linksIn, openLink } from './link.js';
import { complain, inform } from './notice.js';
import { gridWords, plainGeometry, sizeOf } from './puzzle_line.js';
import { countOf, symbolOf } from './words.js';

/** @import { About, Entry, Stated } from './types.js' */
/** @typedef {{line: number, label: string, open?: (isListed: boolean) => Promise<void>}} Offer Or a line's fault. */

// The API takes a body of 1 MiB, and JSON makes a text longer.
const LARGEST_FILE = 400_000;
const MAP_SQUARES = '15x20';

const choice = typed('geometry-choice', HTMLSelectElement);
const readsWithGeometry = typed('use-geometry', HTMLInputElement);

const geometry = () => choice.value || typed('geometry', HTMLTextAreaElement).value.trim() || 'classic';

/** @param {boolean} isForText A geometry that was chosen to generate with says nothing about the next paste. */
function offerGeometry(isForText) {
  byId('geometry').hidden = choice.value !== '';
  byId('use-geometry-box').hidden = choice.value === 'classic';
  readsWithGeometry.checked = isForText;
}

/**
 * A game, and so a link, holds its constraints in the name of its geometry.
 * @param {Stated} stated
 * @param {'' | 'list'} source
 */
async function openStated({ puzzle, geometry: frame, constraints }, source = '') {
  const whole = constraints && (await call('view', { puzzle, geometry: frame, constraints }));
  await open({ puzzle, geometry: whole?.geometry ?? frame, source });
}

async function generate() {
  offerGeometry(false);
  const kind = typed('kind', HTMLSelectElement).value;
  const made = await run('puzzle', 'Generating', 'generate', {
    ...(kind === 'map' ? { map: MAP_SQUARES } : { geometry: geometry(), killer: kind === 'killer' }),
    level: typed('level', HTMLSelectElement).value || undefined,
    needs: typed('needs', HTMLInputElement).value.trim() || undefined,
    time: typed('time', HTMLInputElement).value.trim() || undefined,
    symmetry: typed('symmetry', HTMLSelectElement).value,
  });
  if (!made) return;
  fill(byId('read-list'));
  await openStated(made).catch(complain);
}

/**
 * @param {Entry} entry
 * @param {boolean} isGeometryChosen
 * @returns {Offer}
 */
function offerOf(entry, isGeometryChosen) {
  if ('error' in entry) return { line: entry.line, label: entry.error };
  const { line, puzzle, alphabet, warning } = entry;
  const openEntry = async (/** @type {boolean} */ isListed) => {
    await openStated(entry, isListed ? 'list' : '');
    if (isGeometryChosen && plainGeometry(game.geometry) !== 'classic')
      inform(`the text was read with the chosen geometry, as ${gridWords(game)}`);
    if (warning) inform(warning);
    if (alphabet) inform(`the digits were relabelled: ${alphabet} in the text is 1-${symbolOf(sizeOf(entry))} here`);
  };
  return { line, label: puzzle, open: openEntry };
}

/** @param {Offer} offer */
function rowOf({ line, label, open: openOffer }) {
  if (!openOffer) return make('p', '', `Line ${line}: ${label}`);
  return button([make('span', '', `Line ${line}`), make('span', '', label)], () => openOffer(true).catch(complain));
}

/**
 * A link has its own geometry and moves, so its line does not go to the reader of puzzles.
 * @param {string} text
 */
function takeLinks(text) {
  /** @type {Offer[]} */
  const links = [];
  const lines = text.split(/\r\n?|\n/).map((words, index) => {
    const found = linksIn(words);
    for (const fields of found)
      links.push({ line: index + 1, label: fields.get('puzzle') ?? '', open: () => openLink(fields) });
    return found.length > 0 ? '' : words;
  });
  return { links, rest: links.length > 0 ? lines.join('\n') : text };
}

/** @param {string} text */
async function read(text, isCut = false) {
  const { links, rest } = takeLinks(text);
  const fields = {
    text: rest,
    geometry: readsWithGeometry.checked ? geometry() : 'classic',
    alphabet: typed('alphabet', HTMLInputElement).value,
  };
  const hasOnlyLinks = links.length > 0 && !rest.trim();
  const answer = hasOnlyLinks ? { puzzles: [], more: false } : await run('puzzle', 'Reading', 'read', fields);
  if (!answer) return;
  const offers = [...links, ...answer.puzzles.map((entry) => offerOf(entry, fields.geometry !== 'classic'))];
  offers.sort((one, other) => one.line - other.line);
  const cut =
    (answer.more || isCut) &&
    make('p', '', `Only the first ${countOf(offers.length, 'puzzle')} of this long text are listed.`);
  fill(byId('read-list'), cut, ...(offers.length > 1 ? offers.map(rowOf) : []));
  const first = offers.find((offer) => offer.open) ?? offers[0];
  if (first?.open) await first.open(offers.length > 1).catch(complain);
  else if (first) complain(`line ${first.line}: ${first.label}`);
}

/** @param {File} file */
async function readFile(file) {
  const bytes = new Uint8Array(await file.slice(0, LARGEST_FILE).arrayBuffer());
  const encoding = { '255,254': 'utf-16le', '254,255': 'utf-16be' }[bytes.slice(0, 2).join()] ?? 'utf-8';
  const text = new TextDecoder(encoding).decode(bytes);
  const isCut = file.size > LARGEST_FILE;
  await read(isCut ? text.replace(/[\r\n][^\r\n]{0,10000}$/, '') : text, isCut);
}

/** @param {About} about */
export function startNewPuzzle(about) {
  byId('level').append(...about.levels.map((level) => new Option(level)));
  byId('symmetry').append(...about.symmetries.map((symmetry) => new Option(symmetry)));
  offerGeometry(false);
  choice.addEventListener('change', () => offerGeometry(true));
  byId('geometry').addEventListener('input', () => offerGeometry(true));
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
}

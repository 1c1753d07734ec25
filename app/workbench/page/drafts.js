// The rules that the user has written. Editing one of the library starts a new draft, so none is overwritten.

import { freshId, isLike, load, save } from './storage.js';

/** @typedef {typeof SAMPLE} Draft */

export const DRAFTS_KEY = 'kempe.drafts';
const SAMPLE = { id: 0, text: '' }; // the id is the time at which it was begun

/**
 * @param {unknown} value
 * @returns {value is Draft[]}
 */
const areDrafts = (value) => Array.isArray(value) && value.every((each) => isLike(each, SAMPLE));

/** The latest first. */
export const drafts = () => load(DRAFTS_KEY, areDrafts) ?? [];

/**
 * An empty one is deleted. If another tab has changed the draft meanwhile, both versions stay.
 * @param {string} text
 * @param {Draft | null} before What this tab last read or saved.
 */
export function saveDraft(text, before) {
  const all = drafts();
  const isOwn = before && all.every(({ id, text: saved }) => id !== before.id || saved === before.text);
  const draft = { id: isOwn ? before.id : freshId(all), text };
  const others = all.filter(({ id }) => id !== draft.id);
  save(DRAFTS_KEY, text.trim() ? [draft, ...others] : others);
  return draft;
}

/** @param {string} text */
export const nameIn = (text) => /^\s*rule\s+([\w-]+)/im.exec(text)?.[1] ?? 'unnamed';

/** @param {Draft} draft */
const linesOf = ({ text }) => text.split('\n').map((line) => line.trim());

/**
 * Drafts of one name are numbered by age, and each shows the first of its lines that the fewest others have.
 * @param {Draft} draft
 * @param {Draft[]} all
 */
export function labelOf(draft, all) {
  const name = nameIn(draft.text);
  const namesakes = all.filter(({ text }) => nameIn(text) === name);
  if (namesakes.length === 1) return `${name} (draft)`;
  const number = namesakes.filter(({ id }) => id <= draft.id).length;
  const begun = new Date(draft.id).toLocaleString(undefined, { dateStyle: 'short', timeStyle: 'short' });
  const texts = namesakes.map((each) => new Set(linesOf(each)));
  const holders = (/** @type {string} */ line) => texts.filter((lines) => lines.has(line)).length;
  const [rarest = ''] = linesOf(draft)
    .filter(Boolean)
    .sort((one, other) => holders(one) - holders(other));
  const sample = holders(rarest) < texts.length ? `: ${rarest.slice(0, 60)}` : '';
  return `${name} (draft ${number}, ${begun})${sample}`;
}

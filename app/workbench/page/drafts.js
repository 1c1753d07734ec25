// The rules that the user has written. Editing one of the library starts a new draft, so none is overwritten.

import { isLike, load, save } from './storage.js';

/** @typedef {typeof SAMPLE} Draft */

const KEY = 'kempe.drafts';
const SAMPLE = { id: 0, text: '' };

/**
 * @param {unknown} value
 * @returns {value is Draft[]}
 */
const areDrafts = (value) => Array.isArray(value) && value.every((each) => isLike(each, SAMPLE));

/** The latest first. */
export const drafts = () => load(KEY, areDrafts) ?? [];

/**
 * An empty one is deleted.
 * @param {Draft} draft
 */
export function saveDraft(draft) {
  const others = drafts().filter(({ id }) => id !== draft.id);
  save(KEY, draft.text.trim() ? [draft, ...others] : others);
}

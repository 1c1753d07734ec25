// What the browser keeps: under each key, {"version": 1, "value": ...}.

import { complain } from './notice.js';

const VERSION = 1;

/**
 * Whether the value has each field of the sample, with the same type.
 * @template {object} T
 * @param {unknown} value
 * @param {T} sample
 * @returns {value is T}
 */
export function isLike(value, sample) {
  if (typeof value !== 'object' || value === null) return false;
  return Object.entries(sample).every(([field, each]) => typeof Reflect.get(value, field) === typeof each);
}

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/**
 * What cannot be read, as from a later version, is moved aside and never overwritten.
 * @template T
 * @param {string} key
 * @param {(value: unknown) => value is T} isValid
 * @returns {T | null}
 */
export function load(key, isValid) {
  try {
    const text = localStorage.getItem(key);
    if (text === null) return null;
    const stored = parsed(text);
    if (stored?.version === VERSION && isValid(stored.value)) return stored.value;
    const aside = `${key}.unread.${Date.now()}`;
    localStorage.setItem(aside, text);
    localStorage.removeItem(key);
    complain(`this version cannot read what was saved as ${key}, and keeps it in the browser's storage as ${aside}`);
  } catch {
    complain('this browser keeps nothing for the page, so the position and the times will not survive a reload');
  }
  return null;
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function save(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify({ version: VERSION, value }));
  } catch {
    complain('the browser refused to save, so the latest changes will not survive a reload');
  }
}

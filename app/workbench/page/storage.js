// What the browser keeps: under each key, {"version": N, "value": ...}.

import { complain } from './notice.js';

/** @typedef {((old: any) => unknown)[]} Upgrades The first turns a key's value of version 1 into version 2, and so on. */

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

/**
 * The time, unless that is taken.
 * @param {{id: number}[]} others
 */
export const freshId = (others) => Math.max(Date.now(), ...others.map(({ id }) => id + 1));

/**
 * The value in the latest version, or null.
 * @param {string} text
 * @param {Upgrades} upgrades
 */
function upgraded(text, upgrades) {
  try {
    const { version, value } = JSON.parse(text);
    if (!Number.isInteger(version) || version < 1 || version > upgrades.length + 1) return null;
    return upgrades.slice(version - 1).reduce((old, upgrade) => upgrade(old), value);
  } catch {
    return null;
  }
}

/**
 * What cannot be read, as from a later version, is moved aside and never overwritten.
 * @template T
 * @param {string} key
 * @param {(value: unknown) => value is T} isValid
 * @param {Upgrades} upgrades
 * @returns {T | null}
 */
export function load(key, isValid, upgrades = []) {
  try {
    const text = localStorage.getItem(key);
    if (text === null) return null;
    const value = upgraded(text, upgrades);
    if (isValid(value)) return value;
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
 * @param {Upgrades} upgrades
 */
export function save(key, value, upgrades = []) {
  try {
    localStorage.setItem(key, JSON.stringify({ version: upgrades.length + 1, value }));
  } catch {
    complain('the browser refused to save, so the latest changes will not survive a reload');
  }
}

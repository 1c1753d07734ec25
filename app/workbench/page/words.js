// Names and figures as the page writes them.

const SYMBOLS = '123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ';

/** @param {number} digit */
export const symbolOf = (digit) => SYMBOLS.charAt(digit - 1);

/**
 * Zero if it is no digit.
 * @param {string} symbol
 */
export const digitOf = (symbol) => (symbol.length === 1 ? SYMBOLS.indexOf(symbol.toUpperCase()) + 1 : 0);

/** @param {number} size */
export const digitsUpTo = (size) => Array.from({ length: size }, (_, index) => index + 1);

/**
 * Of a candidate or a move, such as r5c6=3.
 * @param {string} name
 */
export function partsOf(name) {
  const [cell = '', sign = '', digit = ''] = name.split(/([-+=])/);
  return { cell, sign, digit: Number(digit) };
}

/**
 * @param {number} count
 * @param {string} noun
 */
export const countOf = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** @param {string} words */
export const sentence = (words) => words.charAt(0).toUpperCase() + words.slice(1) + (/[.?!]$/.test(words) ? '' : '.');

/** @param {number} seconds */
export function clockText(seconds) {
  const whole = Math.floor(seconds);
  const parts = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60, whole % 60].slice(whole < 3600 ? 1 : 0);
  return parts.map((part, index) => String(part).padStart(index === 0 ? 1 : 2, '0')).join(':');
}

/**
 * The text of a step, without the lines of its argument.
 * @param {import('./types.js').Step} step
 */
export const wordsOf = ({ text, argument }) => (argument ? (text.split('\n', 1)[0] ?? '') : text);

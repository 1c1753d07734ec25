// The API's words and candidates count digits from 1 to 35, while the board, the keypad and the keys have 1-9A-Z.

import { game } from './game.js';
import { hasOnlyHouses, sizeOf } from './puzzle_line.js';
import { symbolOf } from './words.js';

const NUMBERED = '(?:row|column|block|diagonal|window|group|house|band|stack|line)';
const COUNTED = '(?:cell|digit|truth|candidate|house|line|place|link|step|case|solution|given|filling)s';

// The numbers that are no digits come first, so that they are passed over.
const NUMBER = new RegExp(
  [
    `\\b${NUMBERED}s (?:\\d+, )*\\d+ (?:and|or) \\d+`,
    `\\b${NUMBERED} \\d+`,
    `\\d+ ${COUNTED}\\b`,
    'r\\d+c\\d+',
    '[a-z][\\w.-]*\\d', // a name, such as a rule's variable d10
    '\\[\\d+\\]',
    '(\\d+)',
  ].join('|'),
  'gi',
);

// Among constraints a bare number may be a sum.
const IN_CANDIDATE = /(?<=[cv]\d+[=≠])(\d+)/g;

/**
 * Words of the server's, with the digits as the board has them.
 * @param {string} words
 */
export function inLetters(words) {
  const size = sizeOf(game);
  if (size <= 9) return words;
  return words.replace(hasOnlyHouses(game.geometry) ? NUMBER : IN_CANDIDATE, (whole, digit) =>
    digit > 9 && digit <= size ? symbolOf(Number(digit)) : whole,
  );
}

/** @param {import('./types.js').Step} step */
export const conclusionsOf = (step) =>
  inLetters([...step.place, ...step.remove.map((name) => name.replace('=', '≠'))].join(' '));

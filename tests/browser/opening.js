// The puzzle on the board is the one that was given, or the page says how it differs.

import assert from 'node:assert/strict';

import { example } from './bench.js';
import { flow, NEARLY_DONE, SEVERAL } from './flow.js';

const PUZZLE = example('closed-system.txt').trim();

export const openingFlows = [
  flow('reads a paste with a geometry that was chosen for it, and not with that of Generate', async (bench) => {
    const { page } = bench;
    await page.selectOption('#geometry-choice', 'classic+diagonals');
    await bench.changing(() => bench.click('Generate'));
    await bench.sees('#facts', 'diagonals');
    await bench.paste(PUZZLE);
    assert.equal((await page.textContent('#facts'))?.trim(), '9×9');

    await page.check('#use-geometry');
    await bench.paste(PUZZLE);
    await bench.sees('#notice', 'read with the chosen geometry, as 9×9 classic+diagonals');
  }),

  flow('opens a pasted link with its moves and geometry', async (bench) => {
    const { page } = bench;
    await page.selectOption('#geometry-choice', 'latin');
    await bench.load('1...............');
    await bench.type('r2c2', '1', 'ArrowRight', 'Shift+Digit2');
    await bench.click('Copy link');
    const link = await page.inputValue('#link');
    await page.selectOption('#geometry-choice', 'classic');
    for (const text of [link, `Try <${link}>`, `Try ${link}.\n${NEARLY_DONE}\n`]) {
      await bench.load(PUZZLE);
      await bench.paste(text);
      await bench.sees('#facts', 'latin');
      assert.deepEqual([await bench.shown('r2c2'), await bench.shown('r2c3')], ['1', '34']);
    }
    await bench.sees('#read-list', `Line 2${NEARLY_DONE}`);
    await page.fill('#puzzle-text', link.replace('v=1', 'v=9'));
    await bench.click('Load');
    await bench.sees('#notice', 'links of version 1');
  }),

  flow('says at once that a puzzle has no solution or several', async (bench) => {
    await bench.load(`11${'.'.repeat(79)}`);
    await bench.sees('#notice', /has no solution.*r1c1 and r1c2/);
    await bench.load(SEVERAL);
    await bench.sees('#notice', /^This puzzle has several solutions\.Close$/);
    await bench.sees('#facts', 'several solutions');
    await bench.load(`:0000:x:3+2${PUZZLE.slice(2)}:::`);
    await bench.sees('#notice', 'no solution as it came');

    await bench.load(PUZZLE);
    await bench.page.locator('#facts[aria-busy=false]').waitFor();
    assert.equal(await bench.count('#notice p'), 0);
  }),

  flow('says at once that the digits were relabelled', async (bench) => {
    await bench.load(PUZZLE.replace(/\d/g, (digit) => 'ABCDEFGHI'.charAt(Number(digit) - 1)));
    await bench.sees('#notice', 'relabelled: A-I in the text is 1-9 here');
    await bench.load(PUZZLE.replaceAll('.', '0'));
    assert.equal(await bench.count('#notice p'), 0);
  }),
];

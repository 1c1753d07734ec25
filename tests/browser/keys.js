// What a key must not do.

import assert from 'node:assert/strict';

import { example } from './bench.js';
import { flow, NEARLY_DONE } from './flow.js';

export const keyFlows = [
  flow('gives the keyboard to the board after a button has opened a puzzle', async (bench) => {
    const { page } = bench;
    await page.selectOption('#geometry-choice', '2x2');
    const openers = [() => bench.changing(() => bench.click('Generate')), () => bench.load(NEARLY_DONE)];
    for (const opener of [...openers, () => bench.changing(() => bench.click('Start again'))]) {
      await opener();
      assert.equal(await page.evaluate(() => document.activeElement?.id), 'board');
    }
    await bench.load(NEARLY_DONE);
    await bench.press('ArrowDown', 'ArrowUp', 'ArrowLeft', '1', 'Enter', 'Space');
    await bench.sees('#modes [aria-pressed=true]', 'Strike');
    assert.equal(await bench.shown('r4c4'), '1');
  }),

  flow('chooses with the digit keys in Propose, and keeps the marked truths over a move', async (bench) => {
    await bench.load(example('closed-system-position.txt'));
    await bench.tab('Propose');
    await bench.type('r7c5', '4', '6');
    assert.deepEqual(await bench.page.locator('#set-digits [aria-pressed=true]').allTextContents(), ['4', '6']);
    await bench.click('Any truths');
    await bench.type('r7c6', '6');
    await bench.click('6 in row 7', '#truth-offers');
    await bench.type('r9c4', '6');
    await bench.click('remove r9c4=6', '#truth-offers');
    assert.deepEqual([await bench.shown('r7c6'), await bench.shown('r9c4')], ['46', '368']);

    await bench.tab('Play');
    await bench.type('r1c2', '7');
    await bench.tab('Propose');
    await bench.click('Ask Z3');
    await bench.sees('.card .badge', 'proved by Z3');
    await bench.click('Apply');
    assert.equal(await bench.count('.marked button'), 0, 'what was applied is done with');
  }),

  flow('enters a figure that the keyboard needs Shift for', async (bench) => {
    /**
     * @param {string} cell
     * @param {KeyboardEventInit} key
     */
    const shownAfter = async (cell, key) => {
      await bench.cell(cell).click();
      await bench.page.dispatchEvent('#board', 'keydown', { code: 'Digit7', ...key });
      return bench.shown(cell);
    };
    assert.equal(await shownAfter('r1c3', { key: '&', shiftKey: true }), '24', 'an American keyboard strikes');
    assert.equal(await shownAfter('r1c2', { key: '7', shiftKey: true }), '7', 'a French one enters');
    assert.equal(await shownAfter('r9c1', { key: 'è' }), '7', 'and does so without Shift too');
  }),
];

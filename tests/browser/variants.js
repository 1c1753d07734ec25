// Puzzles with constraints, samurai and maps.

import assert from 'node:assert/strict';

import { example } from './bench.js';
import { flow } from './flow.js';

const CAGES = example('lines-and-cages.json');
// Its regions are 1 1 2 over 3 1 2 over 3 4 4.
const MAP = JSON.stringify({ puzzle: '.1.2', geometry: 'map:3:3:1*2,2,3,1,2,3,4*2' });

export const variantFlows = [
  flow('plays a puzzle with constraints, and keeps them in a link and a saved game', async (bench) => {
    const { page } = bench;
    await bench.load(CAGES);
    await bench.sees('#facts', '6×6 cage+thermo');
    await bench.sees('#legend', 'rises from the bulb');
    await bench.type('r2c2', '4');
    assert.deepEqual(await bench.signs('wrong'), ['r2c2']);
    await bench.click('Copy link');
    const link = await page.inputValue('#link');
    await bench.reload();
    assert.deepEqual(await bench.signs('wrong'), ['r2c2']);
    await bench.openAfresh(link);
    assert.deepEqual(await bench.signs('wrong'), ['r2c2']);
    await bench.load(example('closed-system.txt'));
    assert.equal(await bench.count('#legend svg, [data-constraint]'), 0);
  }),

  flow('steps through a puzzle with constraints, and judges a proposal that cites one', async (bench) => {
    await bench.load(CAGES);
    await bench.tab('Propose');
    await bench.click('Any truths');
    await bench.cell('r2c2').click();
    await bench.click('4', '#truth-digits');
    for (const part of ['cell r2c2', 'remove r2c2=4']) await bench.click(part, '#truth-offers');
    await bench.cell('r2c3').click();
    await bench.click('cell r2c3', '#truth-offers');
    await bench.click('Ask Z3');
    await bench.sees('.card', 'refuted by Z3');
    await bench.click('the 3 cage at r2c2', '#truth-offers');
    await bench.click('Ask Z3');
    await bench.sees('.card', 'proved by Z3');
    assert.equal(await bench.count('#board [data-cited="1"]'), 1);

    await bench.tab('Solve');
    await bench.sees('#ratings', "Explainer's rating does not support");
    await bench.click('Solve to end');
    await bench.sees('#path', 'fillings');
    await bench.page.locator('#scrub').press('End');
    assert.equal(await bench.shown('r6c6'), '1');
  }),

  flow('generates a killer and a map', async (bench) => {
    await bench.page.selectOption('#geometry-choice', '2x3');
    for (const [kind, facts] of Object.entries({ killer: '6×6 cage', map: '4-colour map' })) {
      await bench.page.selectOption('#kind', kind);
      await bench.click('Generate');
      await bench.sees('#facts', facts);
    }
  }),

  flow('colours a map, and moves over the gaps of a samurai', async (bench) => {
    await bench.load(MAP);
    await bench.sees('#facts', '3-colour map');
    await bench.type('v4', 'ArrowRight', '1');
    assert.deepEqual(await bench.signs('wrong'), ['v1', 'v2']);
    await bench.press('3', 'ArrowRight', 'ArrowRight', '1');
    await bench.sees('#congratulations', 'Solved');
    await bench.tab('My times');
    await bench.sees('#exports', 'Left out: 1 solve');

    await bench.load(JSON.stringify({ puzzle: '.'.repeat(369), geometry: 'samurai' }));
    await bench.type('r1c9', '7', 'ArrowRight', '7', 'ArrowUp', '5');
    assert.deepEqual([await bench.shown('r1c13'), await bench.shown('r21c13')], ['7', '5']);
    assert.deepEqual(await bench.signs('wrong'), []);
    assert.equal(await bench.count('#digits button'), 9);
  }),
];

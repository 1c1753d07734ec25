// tests/released/workbench/ has the storage and a link as version 0.1.0 wrote them.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';

import { example, sourcePath } from './bench.js';
import { flow, NEARLY_DONE, SEVERAL } from './flow.js';

/** @param {string} name */
const released = (name) => readFileSync(sourcePath(`tests/released/workbench/${name}`), 'utf8').trim();

export const releasedFlows = [
  flow('opens all that the released version stored', async (bench) => {
    const { page } = bench;
    /** @type {Record<string, string>} */
    const storage = JSON.parse(released('storage.json'));
    /** @type {import('../../app/workbench/page/types.js').Step[]} */
    const steps = JSON.parse(storage['kempe.path'] ?? '').value.outcome.steps;
    const url = page.url();
    await page.goto(new URL('icon.svg', url).href);
    await page.evaluate((all) => Object.assign(localStorage, all) && undefined, storage);
    await bench.open(url);

    await bench.sees('#scrub-place', `2 of ${steps.length}`);
    assert.ok(steps[1]?.eureka && !steps[1].argument, 'the game stands at a chain that has no argument');
    for (const [place, step] of steps.entries()) {
      await page.fill('#scrub', String(place));
      assert.equal(await page.textContent('.card .words'), step.text);
      if (step.truths.length === 1) continue;
      assert.deepEqual(await bench.signs('remove'), [...step.remove].sort());
      const cited = new Set(step.truths.flat().filter((name) => !step.remove.includes(name)));
      assert.deepEqual(await bench.signs('truth'), [...cited].sort());
    }
    assert.equal(await page.inputValue('#rules'), 'basics,chains');
    assert.equal(await page.getAttribute('#mute', 'aria-pressed'), 'true');

    await bench.tab('My times');
    await bench.sees('#times-table tbody tr', '12343412');
    await bench.tab('Rule lab');
    await page.selectOption('#library', { label: 'm-wing (draft)' });
    assert.equal(await page.inputValue('#rule-text'), example('m-wing.rule'));
    await bench.tab('Play');
    await page.getByText('Earlier puzzles').click();
    await bench.changing(() => page.locator('#recent button', { hasText: '3......58.65.......9' }).first().click());
    assert.deepEqual([await bench.shown('r1c2'), await bench.shown('r1c3')], ['7', '4']);
    assert.equal(await page.textContent('#notice'), '');
    assert.deepEqual((await page.evaluate(() => Object.keys(localStorage))).sort(), Object.keys(storage));
  }),

  flow('upgrades the games and times of the released version, and loses no field', async (bench) => {
    const { page } = bench;
    const storage = JSON.parse(released('storage.json'));
    /** @type {Record<string, unknown>[]} */
    const games = JSON.parse(storage['kempe.games']).value;
    const [solve] = JSON.parse(storage['kempe.times']).value;
    const halfSolved = { ...solve, date: '2026-12-27T13:00:00.000Z', puzzle: ':0000:x:1+2343412214343..:::' };
    const several = { ...solve, date: '2026-12-27T14:00:00.000Z', puzzle: SEVERAL };
    storage['kempe.times'] = JSON.stringify({ version: 1, value: [solve, halfSolved, several] });
    const url = page.url();
    await page.goto(new URL('icon.svg', url).href);
    await page.evaluate((all) => Object.assign(localStorage, all) && undefined, storage);
    await bench.open(url);
    await bench.tab('My times');
    await bench.sees('#exports', /1 solve, 4×4.*Left out: 1 solve whose puzzle has several/);

    assert.equal(solve.puzzle, NEARLY_DONE);
    assert.deepEqual(await bench.stored('times'), [
      { ...solve, status: 'open' },
      { ...halfSolved, helped: true, status: '' },
      { ...several, status: 'multiple' },
    ]);
    const upgraded = games.map((game) => ({ ...game, source: '', restarts: 0, labels: {} }));
    const [latest, ...earlier] = await bench.stored('games');
    assert.deepEqual([{ ...latest, seconds: games[0]?.seconds }, ...earlier], upgraded);
    for (const key of ['kempe.games', 'kempe.times'])
      assert.match((await page.evaluate((name) => localStorage.getItem(name), key)) ?? '', /^\{"version":2,/);
  }),

  flow('opens a link of the released version', async (bench) => {
    await bench.openAfresh(new URL(released('link.txt'), bench.page.url()).href);
    assert.deepEqual([await bench.shown('r1c2'), await bench.shown('r1c3')], ['7', '4']);
    assert.equal(await bench.page.textContent('#notice'), '');
  }),
];

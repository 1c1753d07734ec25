// Walking through the lines of an argument, in the workbench and in the page of `solve --html`.

import assert from 'node:assert/strict';

import { example, kempe, solvePage } from './bench.js';
import { flow, MARKUP } from './flow.js';

/** @import { Page } from 'playwright-core' */
/** @import { Step } from '../../app/workbench/page/types.js' */
/** @import { Bench } from './bench.js' */

const POSITION = example('closed-system-position.txt');
const RULES = 'singles,nested-forcing-net';

function solveByNestedNets() {
  /** @type {Step[]} */
  const steps = kempe('solve', POSITION, '--rules', RULES).steps;
  const place = steps.findIndex((step) => step.argument?.some((line) => line.if?.length === 2));
  const step = steps[place];
  assert.ok(step);
  return { steps, place, step };
}

/**
 * The candidates with this sign that the reader can see.
 * @param {Page} page
 * @param {string} picture
 * @param {string} kind
 */
const inSight = async (page, picture, kind) =>
  (
    await page
      .locator(`${picture} .${kind}[data-candidate]:visible`)
      .evaluateAll((all) => all.map((each) => each.getAttribute('data-candidate')))
  ).sort();

/**
 * Goes by click, key and button to a line in a nested case, to the end of that case, and to the last line.
 * @param {Page} page
 * @param {Step} step
 * @param {{box: string, picture: string, settle: () => Promise<unknown>}} parts
 */
async function walk(page, { argument: lines = [], remove }, { box, picture, settle }) {
  const signs = async (/** @type {string} */ kind) => (await settle(), inSight(page, picture, kind));
  const items = page.locator(`${box} .lines li`);
  const placesOf = (/** @type {string} */ selector) =>
    items.evaluateAll((all, own) => all.flatMap((item, index) => (item.matches(own) ? index : [])), selector);
  const indentOf = (/** @type {number} */ index) =>
    items.nth(index).evaluate((item) => parseFloat(getComputedStyle(item).paddingLeft));
  const end = lines.findIndex((line) => line.if?.length === 2 && line.then.length === 0);
  const [nested, failing] = [lines[end - 1], lines[end]];
  assert.ok(nested?.if?.length === 2 && failing, 'the step has a nested case of several lines');
  assert.equal(await items.count(), lines.length);
  assert.ok((await indentOf(end)) > (await indentOf(lines.length - 1)), 'a nested case is indented');
  assert.deepEqual(await signs('remove'), remove);

  await items.nth(end - 1).click();
  assert.deepEqual(await placesOf('[aria-current]'), [end - 1]);
  assert.deepEqual(await signs('supposed'), [...nested.if].sort());
  assert.deepEqual(await signs('on'), nested.then);
  assert.deepEqual(await signs('remove'), []);
  assert.equal(await page.locator(`${picture} .emptied[data-cell]:visible`).count(), 0);

  await page.keyboard.press('ArrowDown');
  assert.deepEqual(await placesOf('.used'), failing.uses);
  assert.ok((await signs('known')).includes(nested.then[0] ?? ''));
  assert.deepEqual(await signs('supposed'), [...nested.if].sort());
  assert.ok((await page.locator(`${picture} .emptied[data-cell]:visible`).count()) > 0);

  await page.keyboard.press('ArrowDown');
  assert.ok((await signs('refuted')).includes(nested.if[1] ?? ''));

  await page.keyboard.press('End');
  assert.deepEqual(await signs('remove'), remove);
  await page.locator(box).getByRole('button', { name: 'Back' }).click();
  assert.deepEqual(await placesOf('[aria-current]'), [lines.length - 2]);
  await page.locator(box).getByRole('button', { name: 'Whole step' }).click();
  assert.deepEqual(await placesOf('[aria-current], .used'), []);
  assert.deepEqual(await signs('supposed'), []);
}

/**
 * Solves the example to the end, with the first step of the answer changed.
 * @param {Bench} bench
 * @param {Partial<Step>} changes
 */
async function solveWith(bench, changes) {
  const outcome = kempe('solve', example('closed-system.txt'));
  Object.assign(outcome.steps[0], changes);
  await bench.answer('solve', outcome);
  await bench.tab('Solve');
  await bench.click('Solve to end');
  await bench.sees('#scrub-place', /^1 of/);
}

export const walkFlows = [
  flow('walks through a nested net, and lists the size of each step', async (bench) => {
    const { page } = bench;
    const { steps, place, step } = solveByNestedNets();
    await bench.load(POSITION);
    await bench.tab('Solve');
    await page.getByText('Rules:').click();
    await page.fill('#rules', RULES);
    await bench.click('Solve to end');
    await bench.sees('#scrub-place', /^1 of/);
    const sizes = (await page.locator('#path .size').allTextContents()).map((words) => parseInt(words));
    assert.deepEqual(
      sizes,
      steps.map(({ truths }) => truths.length),
    );
    await page.locator('#path button').nth(place).click();
    assert.equal(await page.textContent('.card .words'), step.text.split('\n')[0]);
    await walk(page, step, { box: '.card', picture: '#board', settle: () => bench.settle() });

    await bench.type('r1c1', '>', '>', '<');
    await bench.sees('.card .walk output', 'line 1 of');
    assert.deepEqual(await bench.signs('on'), step.argument?.[0]?.then);
  }),

  flow('walks through a nested net in the page of solve --html', async ({ page }) => {
    const { place, step } = solveByNestedNets();
    const box = `#p1-${place + 1}`;
    await page.goto('about:blank');
    await page.setContent(solvePage(POSITION, '--rules', RULES));
    await walk(page, step, { box, picture: `${box} svg`, settle: async () => {} });
  }),

  flow('shows the lines of solve --html as a plain list without script', async (bench) => {
    const context = await bench.page.context().browser()?.newContext({ javaScriptEnabled: false });
    const page = await context?.newPage();
    assert.ok(page);
    /** @type {Step} */
    const { argument = [], remove } = kempe('solve', POSITION, '--rules', 'aic').steps[0];
    await page.setContent(solvePage(POSITION, '--rules', 'aic'));
    assert.ok(argument.length > 1);
    assert.deepEqual(
      await page.locator('#p1-1 li:visible').allTextContents(),
      argument.map(({ text }) => text),
    );
    assert.deepEqual(await inSight(page, '#p1-1 svg', 'remove'), [...remove].sort());
    assert.deepEqual(await inSight(page, '#p1-1 svg', 'known'), [], 'only the whole step shows');
    assert.equal(await page.locator('button').count(), 0);
    await context?.close();
  }),

  flow("keeps an argument's lines over a reload as text, and says so if they are too many", async (bench) => {
    const line = { then: ['r3c3=8'], truths: [0], text: MARKUP };
    await solveWith(bench, { argument: [line] });
    await bench.page.reload();
    await bench.sees('.card .lines li', MARKUP);
    assert.equal(await bench.count('.card img, #notice p'), 0);

    await solveWith(bench, { argument: [{ ...line, text: 'long '.repeat(400_000) }] });
    await bench.sees('#notice', 'after a reload its steps will have no lines');
    await bench.page.reload();
    await bench.sees('.card .words', '8 fits only in r3c3');
    assert.equal(await bench.count('.card .lines'), 0);

    await solveWith(bench, { text: 'long '.repeat(400_000) });
    await bench.sees('#notice', 'only its moves will be left');
  }),
];

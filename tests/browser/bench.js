// A real server and a real Chromium, and the workbench as a user meets it.
// KEMPE names the program (build/kempe by default), and CHROMIUM the browser (the one on PATH by default).

import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

import { chromium } from 'playwright-core';

/** @import { BrowserContextOptions, Page } from 'playwright-core' */

const PATIENCE = 30_000;

/** @param {string} relative */
export const sourcePath = (relative) => fileURLToPath(new URL(`../../${relative}`, import.meta.url));

/** @param {string} name */
export const example = (name) => readFileSync(sourcePath(`examples/${name}`), 'utf8');

const program = process.env.KEMPE ?? sourcePath('build/kempe');

/**
 * What the command line says, as JSON.
 * @param {string[]} words
 */
export const kempe = (...words) =>
  JSON.parse(execFileSync(program, [...words, '--json'], { encoding: 'utf8', maxBuffer: Infinity }));

/**
 * The page of `solve --html`.
 * @param {string[]} words
 */
export const solvePage = (...words) =>
  execFileSync(program, ['solve', ...words, '--html', '-'], { encoding: 'utf8', maxBuffer: Infinity });

function findChromium() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const paths = ['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) =>
    folders.map((at) => join(at, name)),
  );
  const path = process.env.CHROMIUM ?? paths.find(existsSync);
  if (!path) throw new Error('there is no chromium on PATH; install it, or name one in CHROMIUM');
  return path;
}

export async function startServer() {
  const server = spawn(program, ['serve', '--port', '0', '--json'], { stdio: ['ignore', 'pipe', 'inherit'] });
  process.on('exit', () => server.kill());
  const [line] = await Promise.race([once(createInterface(server.stdout), 'line'), once(server, 'exit')]);
  return { url: String(JSON.parse(line).url), stop: () => server.kill() && once(server, 'exit') };
}

export async function launch() {
  const server = await startServer();
  const browser = await chromium.launch({ executablePath: findChromium(), args: ['--disable-gpu', '--disable-quic'] });
  return {
    url: server.url,
    /**
     * A new window, which is slow to open.
     * @param {BrowserContextOptions} options
     */
    async visit(options = {}) {
      const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
      context.setDefaultTimeout(PATIENCE);
      const bench = new Bench(await context.newPage());
      await bench.open(server.url);
      return bench;
    },
    async close() {
      await browser.close();
      await server.stop();
    },
  };
}

export class Bench {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    /** @type {string[]} What no flow may cause: a script error, a breach of the policy, or a request elsewhere. */
    this.faults = [];
    page.on('pageerror', (error) => this.faults.push(error.stack ?? error.message));
    page.on('console', (message) => /Content Security Policy/.test(message.text()) && this.faults.push(message.text()));
    page.on(
      'request',
      (request) => /^(blob:)?http:\/\/127\.0\.0\.1:/.test(request.url()) || this.faults.push(request.url()),
    );
  }

  /** @param {string} url */
  async open(url) {
    await this.page.goto(url);
    await this.settle();
  }

  /**
   * Opens the address as a browser would that has kept nothing. The page saves as it closes, so it goes first.
   * @param {string} url
   */
  async openAfresh(url) {
    await this.page.goto(new URL('icon.svg', url).href);
    await this.page.evaluate(() => localStorage.clear());
    await this.open(url);
  }

  async reload() {
    await this.page.reload();
    await this.settle();
  }

  /** @param {(other: Bench) => Promise<unknown>} action */
  async inOtherTab(action) {
    const other = new Bench(await this.page.context().newPage());
    try {
      await other.open(this.page.url());
      await action(other);
      await other.page.goto('about:blank'); // so that it has saved
    } finally {
      this.faults.push(...other.faults);
      await other.page.close();
    }
  }

  /**
   * A list in the browser's storage.
   * @param {string} name
   * @returns {Promise<Record<string, unknown>[]>}
   */
  async stored(name) {
    return JSON.parse((await this.page.evaluate((key) => localStorage.getItem(key), `kempe.${name}`)) ?? '').value;
  }

  /**
   * Stands in for the server in the next call of a route.
   * @param {string} route
   * @param {object} answer
   */
  async answer(route, answer) {
    const body = `${JSON.stringify(answer)}\n`;
    await this.page.route(`**/api/${route}`, (call) => call.fulfill({ body }), { times: 1 });
  }

  /**
   * Holds the next call of a route back, until the function that this gives is called.
   * @param {string} route
   */
  async hold(route) {
    const gate = new EventTarget();
    const opened = once(gate, 'open');
    await this.page.route(`**/api/${route}`, (call) => opened.then(() => call.continue()), { times: 1 });
    return () => gate.dispatchEvent(new Event('open'));
  }

  /** @param {string} name */
  cell(name) {
    return this.page.locator(`#board .target[data-cell="${name}"]`);
  }

  /** Waits until the board shows the latest change. */
  async settle() {
    await this.page.locator('#board[aria-busy=false]').waitFor();
  }

  /** @param {string} name */
  async tab(name) {
    await this.page.locator('[role=tab]', { hasText: name }).click();
  }

  /**
   * @param {string} name
   * @param {string} within
   */
  async click(name, within = 'main') {
    await this.page.locator(within).locator(`button:text-is("${name}"):visible, button[aria-label="${name}"]`).click();
  }

  /** @param {string[]} keys */
  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
    await this.settle();
  }

  /**
   * @param {string} cell
   * @param {string[]} keys
   */
  async type(cell, ...keys) {
    await this.cell(cell).click();
    await this.press(...keys);
  }

  /**
   * Waits for the action to put another picture on the board.
   * @param {() => Promise<unknown>} action
   */
  async changing(action) {
    await this.settle();
    await this.page.locator('#board > svg').evaluate((picture) => picture.classList.add('old'));
    await action();
    await this.page.locator('#board[aria-busy=false] > svg:not(.old)').waitFor();
  }

  /** @param {string} text */
  async load(text) {
    await this.tab('Play');
    await this.page.fill('#puzzle-text', text);
    await this.changing(() => this.click('Load'));
  }

  /** @param {string} text */
  async paste(text) {
    await this.changing(() =>
      this.page.evaluate((words) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData('text', words);
        document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
      }, text),
    );
  }

  /** Those of each solve in My times, the latest first. */
  async aids() {
    await this.settle();
    await this.tab('My times');
    return this.page.locator('#times-table td:nth-child(4)').allTextContents();
  }

  /**
   * Waits for the text, and says what was there if it does not come.
   * @param {string} selector
   * @param {string | RegExp} hasText
   */
  async sees(selector, hasText) {
    const all = this.page.locator(selector);
    try {
      await all.filter({ hasText }).first().waitFor();
    } catch {
      const notice = await this.page.textContent('#notice');
      assert.fail(`${selector} has ${JSON.stringify(await all.allTextContents())}, not ${hasText}. ${notice}`);
    }
  }

  /** @param {string} selector */
  async count(selector) {
    await this.settle();
    return this.page.locator(selector).count();
  }

  /**
   * The cells or candidates that carry a sign on the board.
   * @param {string} kind
   */
  async signs(kind) {
    await this.settle();
    const names = await this.page
      .locator(`#board .${kind}`)
      .evaluateAll((all) => all.map((each) => each.getAttribute('data-candidate') ?? each.getAttribute('data-cell')));
    return names.sort();
  }

  /**
   * The symbols that the picture has in a cell: its digit, or else its candidates.
   * @param {string} name
   */
  async shown(name) {
    await this.settle();
    return this.cell(name).evaluate((cell) => {
      const box = cell.getBoundingClientRect();
      const isInside = (/** @type {Element} */ text) => {
        const { x, y, width, height } = text.getBoundingClientRect();
        const [across, down] = [x + width / 2, y + height / 2];
        return across > box.left && across < box.right && down > box.top && down < box.bottom;
      };
      const texts = [...document.querySelectorAll('#board text')].filter(isInside);
      return texts
        .map((text) => text.textContent)
        .sort()
        .join('');
    });
  }
}

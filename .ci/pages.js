// Opens report pages in Chromium, and fails on anything that a reader would stumble over.
// Usage: node pages.js PAGE.html...   With SCREENSHOTS=DIR it also saves pictures of them.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

/** @type {Record<string, import("playwright-core").BrowserContextOptions>} */
const SCREENS = {
  desk: { viewport: { width: 1200, height: 900 }, colorScheme: "light" },
  phone: { viewport: { width: 360, height: 740 }, colorScheme: "dark" },
};

/**
 * @param {Page} page
 * @returns {Promise<void>}
 */
async function clickThroughExplorer(page) {
  const cells = page.locator("#cells button");
  /** @type {(...numbers: number[]) => Promise<void>} */
  const click = async (...numbers) => {
    for (const number of numbers) await cells.nth(number).click();
  };
  /** @type {(expected: string[]) => Promise<void>} */
  const shows = async (expected) =>
    assert.deepEqual(await page.locator("#explorer dd:visible").allTextContents(), expected);
  /** @type {(rank: string) => Promise<string[]>} */
  const ranked = (rank) => page.locator(`#cells [data-rank=${rank}]`).allTextContents();

  await click(0);
  await shows(["X../.../...", "o-to-move", "a draw in 8 moves", "r1c1"]);
  assert.deepEqual([await ranked("best"), (await ranked("worse")).length], [["draw"], 7]);
  await click(1, 3, 2);
  await shows(["XOO/X../...", "x-to-move", "X wins in 1 move", "r2c0", "r1c1 r1c2 r2c0 r2c1 r2c2"]);
  assert.deepEqual([await ranked("best"), (await ranked("keeps")).length], [["X in 1"], 4]);
  await click(6);
  await shows(["XOO/X../X..", "x-won", "X wins; the game is over"]);
  await click(4, 4);
  assert.match(await page.innerText("#reason"), /^moved-after-x-won/);
  await click(4);
  assert.equal(await page.innerText("#board"), "XOO/X../X..");

  await page.click("#clear");
  await cells.first().focus();
  for (const key of ["ArrowDown", "Tab", "Enter"]) await page.keyboard.press(key);
  await shows([".../.X./...", "o-to-move", "a draw in 8 moves", "r0c0 r0c2 r2c0 r2c2"]);
  for (const key of ["Delete", "ArrowRight", "ArrowRight", "o"]) await page.keyboard.press(key);
  assert.equal(await page.innerText("#board"), ".../..O/...");
}

/**
 * @param {Page} page
 * @param {string} file
 * @returns {Promise<boolean>} Whether the page has the explorer.
 */
async function check(page, file) {
  const address = pathToFileURL(file).href;
  /** @type {string[]} */
  const faults = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url() !== address && faults.push(`asks for ${request.url()}`));
  await page.goto(address);

  assert.ok(statSync(file).size < 1e6, `${file} is over 1 MB`);
  assert.notEqual(await page.innerText("h1"), "", `${file} has no verdict`);
  assert.ok(await page.evaluate("document.documentElement.scrollWidth <= innerWidth"), `${file} is too wide`);
  const explores = (await page.locator("#explorer").count()) > 0;
  if (explores) await clickThroughExplorer(page);
  assert.deepEqual(faults, [], file);
  return explores;
}

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
});
let explored = false;
for (const file of process.argv.slice(2)) {
  for (const [name, screen] of Object.entries(SCREENS)) {
    const page = await browser.newPage(screen);
    explored = (await check(page, file)) || explored;
    if (process.env.SCREENSHOTS) {
      const path = join(process.env.SCREENSHOTS, `${basename(dirname(file))}-${name}.png`);
      await page.screenshot({ path, fullPage: true });
    }
    await page.close();
  }
  console.log(`${file} is sound`);
}
await browser.close();
assert.ok(explored, "none of the pages has the explorer");

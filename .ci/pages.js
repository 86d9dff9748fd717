// Opens report pages in Chromium and in Firefox, and fails on anything that a reader would stumble over.
// Usage: node pages.js PAGE.html...   With SCREENSHOTS=DIR it also saves pictures of them.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

import puppeteer from "puppeteer-core";

/** @typedef {import("puppeteer-core").Page} Page */

/** @type {[import("puppeteer-core").SupportedBrowser, string, string[]][]} */
const BROWSERS = [
  ["chrome", "chromium", ["--no-sandbox"]],
  ["firefox", "firefox-esr", []],
];
const WIDTHS = { desk: 1200, phone: 390 };

/**
 * The text of each visible element that fits `selector`.
 * @param {Page} page
 * @param {string} selector
 * @returns {Promise<string[]>}
 */
function texts(page, selector) {
  return page.$$eval(selector, (all) => all.filter((each) => each.checkVisibility()).map((each) => each.textContent));
}

/**
 * @param {Page} page
 * @returns {Promise<void>}
 */
async function clickThroughExplorer(page) {
  const cells = await page.$$("#cells button");
  /** @type {(...numbers: number[]) => Promise<void>} */
  const click = async (...numbers) => {
    for (const number of numbers) await cells[number].click();
  };
  /** @type {(...keys: import("puppeteer-core").KeyInput[]) => Promise<void>} */
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  /** @type {(expected: string[]) => Promise<void>} */
  const shows = async (expected) => assert.deepEqual(await texts(page, "#explorer dd"), expected);
  /** @type {(rank: string) => Promise<string[]>} */
  const ranked = (rank) => texts(page, `#cells [data-rank=${rank}]`);

  await click(0);
  await shows(["X../.../...", "o-to-move", "a draw in 8 moves", "r1c1"]);
  assert.deepEqual([await ranked("best"), (await ranked("worse")).length], [["draw"], 7]);
  await click(1, 3, 2);
  await shows(["XOO/X../...", "x-to-move", "X wins in 1 move", "r2c0", "r1c1 r1c2 r2c0 r2c1 r2c2"]);
  assert.deepEqual([await ranked("best"), (await ranked("keeps")).length], [["X in 1"], 4]);
  await click(6);
  await shows(["XOO/X../X..", "x-won", "X wins; the game is over"]);
  await click(4, 4);
  assert.match((await texts(page, "#reason"))[0], /^moved-after-x-won/);
  await click(4);
  assert.deepEqual(await texts(page, "#board"), ["XOO/X../X.."]);

  await page.click("#clear");
  await cells[0].focus();
  await press("ArrowDown", "Tab", "Enter");
  await shows([".../.X./...", "o-to-move", "a draw in 8 moves", "r0c0 r0c2 r2c0 r2c2"]);
  await press("Delete", "ArrowRight", "ArrowRight", "o");
  assert.deepEqual(await texts(page, "#board"), [".../..O/..."]);
}

/**
 * @param {Page} page
 * @returns {Promise<void>}
 */
async function stepThroughGame(page) {
  assert.match((await texts(page, ".game figcaption"))[0], /it plays r\dc\d\. Best: /);
  while (await page.$(".game [value='-1']:enabled")) await page.click(".game [value='-1']");
  const stones = [];
  for (;;) {
    stones.push(...(await texts(page, ".game .copy")).map((board) => board.replace(/[^XO]/g, "").length));
    if (!(await page.$(".game [value='1']:enabled"))) break;
    await page.click(".game [value='1']");
  }
  assert.ok(stones.length > 5);
  assert.deepEqual(stones, [...stones.keys()]);
}

/**
 * @param {Page} page
 * @returns {Promise<void>}
 */
async function followClassTable(page) {
  assert.equal((await texts(page, ".checks th.check")).length, 11);
  assert.equal((await texts(page, "#row-0 .check")).join(""), "✓✓✓✗✓✓✓✓✓✓✓");
  await page.click("h1 a.bad");
  await page.click("tr:target a");
  assert.match((await texts(page, "section:target h3"))[0], /^actions-is-set/);
  await page.click("section:target a");
  assert.equal(await page.$eval(":target", (row) => row.id), "row-0");
}

/** The parts of a page that are used, and not only looked at. */
const PARTS = { "#explorer": clickThroughExplorer, ".game": stepThroughGame, ".checks": followClassTable };

/**
 * The table cells that are shown, and do not fit on the screen. A `minor` one may need scrolling.
 * @param {Page} page
 * @returns {Promise<string[]>}
 */
function clippedCells(page) {
  return page.$$eval("th:not(.minor), td:not(.minor)", (cells) => {
    /** @type {(cell: Element) => boolean} */
    const isClipped = (cell) => {
      const frame = cell.closest(".scroll") ?? document.documentElement;
      return cell.getBoundingClientRect().right > frame.getBoundingClientRect().right + 1;
    };
    return cells.filter(isClipped).map((cell) => cell.textContent);
  });
}

/**
 * @param {Page} page
 * @param {string} file
 * @param {boolean} isPhone
 * @returns {Promise<void>}
 */
async function look(page, file, isPhone) {
  assert.ok(statSync(file).size < 1e6, `${file} is over 1 MB`);
  assert.notEqual((await texts(page, "h1"))[0].trim(), "", `${file} has no verdict`);
  assert.ok(await page.evaluate("document.documentElement.scrollWidth <= innerWidth"), `${file} is too wide`);
  const links = await page.$$eval("a:not([href^='#'])", (all) => all.map((link) => link.href));
  assert.ok(links.some((link) => link.endsWith(".csv")), `${file} links no CSV file`);
  assert.deepEqual(links.filter((link) => !existsSync(fileURLToPath(link))), [], file);
  if (!isPhone) return;
  await page.$$eval("details", (all) => all.forEach((each) => (each.open = true)));
  assert.deepEqual(await clippedCells(page), [], `${file} has clipped cells`);
  const widened = await page.$$eval("td", (cells) => cells.map((cell) => (cell.style.minWidth = "30rem")));
  assert.ok(!widened.length || (await clippedCells(page)).length, "clipping goes unnoticed");
}

for (const [name, command, args] of BROWSERS) {
  const executablePath = execFileSync("which", [command], { encoding: "utf8" }).trim();
  const browser = await puppeteer.launch({ browser: name, executablePath, args, timeout: 120_000 });
  const unused = new Set(Object.keys(PARTS));
  for (const file of process.argv.slice(2)) {
    for (const [screen, width] of Object.entries(WIDTHS)) {
      const [page, address] = [await browser.newPage(), pathToFileURL(file).href];
      /** @type {string[]} */
      const faults = [];
      page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      page.on("pageerror", (error) => faults.push(String(error)));
      page.on("request", (request) => /^(?!data:)/.test(request.url()) && request.url() !== address && faults.push(request.url()));
      await page.setViewport({ width, height: 800 });
      await page.goto(address);
      for (const [selector, use] of Object.entries(PARTS)) {
        if (!(await page.$(selector))) continue;
        await use(page);
        unused.delete(selector);
      }
      if (process.env.SCREENSHOTS) {
        const stem = join(process.env.SCREENSHOTS, `${basename(dirname(file))}-${name}-${screen}`);
        await page.screenshot({ path: `${stem}.png`, fullPage: true });
      }
      await look(page, file, screen === "phone");
      assert.deepEqual(faults, [], file);
      await page.close();
    }
    console.log(`${file} is sound in ${command}`);
  }
  await browser.close();
  assert.deepEqual([...unused], [], "no page has these parts");
}

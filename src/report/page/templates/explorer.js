// The 3x3 explorer. Every answer is looked up in the census's data.

/** @typedef {{status: string, reason: string, value: string, best: number[]}} Description */

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @type {{descriptions: Description[], boards: number[]}} */
const data = JSON.parse(element("explorer-data").textContent ?? "");
const buttons = [...element("cells").querySelectorAll("button")];
const MARKS = [".", "X", "O"];
const SIDE = 3;

/** @type {number[]} Each cell's place in MARKS. */
const cells = buttons.map(() => 0);

/**
 * @param {number} cell
 * @returns {string}
 */
function moveName(cell) {
  return `r${Math.floor(cell / SIDE)}c${cell % SIDE}`;
}

/** @returns {void} */
function show() {
  const number = cells.reduceRight((higher, digit) => higher * MARKS.length + digit, 0);
  const { status, reason, value, best } = data.descriptions[data.boards[number]];
  buttons.forEach((button, cell) => {
    const mark = MARKS[cells[cell]];
    const isBest = best.includes(cell);
    button.dataset.mark = mark;
    button.classList.toggle("best", isBest);
    button.ariaLabel = `${moveName(cell)}, ${cells[cell] ? mark : "empty"}${isBest ? ", a best move" : ""}`;
  });
  const marks = cells.map((digit, cell) => (cell > 0 && cell % SIDE === 0 ? "/" : "") + MARKS[digit]);
  const facts = { board: marks.join(""), status, reason, value, best: best.map(moveName).join(" ") };
  for (const [id, text] of Object.entries(facts)) {
    element(id).textContent = text;
    /** @type {HTMLElement} */ (element(id).parentElement).hidden = text === "";
  }
  element("status").className = reason ? "bad" : "good";
}

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -SIDE, ArrowDown: SIDE };

buttons.forEach((button, cell) => {
  button.addEventListener("click", () => {
    cells[cell] = (cells[cell] + 1) % MARKS.length;
    show();
  });
  button.addEventListener("keydown", (event) => {
    if (event.key in STEPS) {
      event.preventDefault();
      buttons[cell + STEPS[event.key]]?.focus();
    }
  });
});
element("clear").addEventListener("click", () => {
  cells.fill(0);
  show();
});
element("explorer").hidden = false;
show();

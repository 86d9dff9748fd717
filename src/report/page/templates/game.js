// Shows each losing game one move at a time, from its mistake. Without this script, all moves show.
"use strict";

for (const game of document.querySelectorAll(".game")) {
  const steps = [...game.querySelectorAll("figure")];
  const buttons = [...game.querySelectorAll("button")];
  let shown = steps.findIndex((step) => step.className === "mistake");
  /** @returns {void} */
  const show = () => {
    steps.forEach((step, number) => (step.hidden = number !== shown));
    for (const button of buttons) button.disabled = !steps[shown + Number(button.value)];
  };
  for (const button of buttons) {
    button.parentElement?.removeAttribute("hidden");
    button.addEventListener("click", () => {
      shown += Number(button.value);
      show();
    });
  }
  show();
}

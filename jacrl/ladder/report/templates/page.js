"use strict";
const getElement = (id) => document.getElementById(id);
const data = JSON.parse(getElement("data").textContent);
for (const cell of data.cells) cell.answers = new Map(cell.answers);
const view = { tasks: [], cells: [], row: 0, column: 0 };

// Strings given to append() become text nodes, so nothing in an answer is ever parsed as HTML.
function createElement(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const formatLabel = (name) => name.replace("_", " ");
const hasPassed = (cell, task) => cell.answers.get(task.id)[0] === "passed";
const hasAnswer = (cell, task) => cell.answers.has(task.id);

function groupCellsByLadder() {
  const ladders = new Map();
  for (const { model, seed } of data.cells) {
    const seeded = data.cells.some((cell) => cell.model === model && cell.seed !== null);
    if (seed === null && seeded) continue;
    const cells = data.cells.filter((cell) => cell.model === model && (cell.seed === null || cell.seed === seed));
    ladders.set(seeded ? `${model}, seed ${seed}` : model, cells);
  }
  return ladders;
}

function drawGrid() {
  const query = getElement("search").value.toLowerCase();
  const cells = (view.cells = groupCellsByLadder().get(getElement("ladder-choice").value));
  const hasDisagreement = (task) =>
    new Set(cells.filter((cell) => hasAnswer(cell, task)).map((cell) => hasPassed(cell, task))).size > 1;
  view.tasks = data.tasks.filter(
    (task) =>
      task.read === getElement("read-choice").value &&
      `${task.id} ${task.family}`.toLowerCase().includes(query) &&
      (!getElement("differing").checked || hasDisagreement(task)),
  );
  const getColumnProperties = (column) => ({
    className: column === 0 || cells[column - 1].rung !== cells[column].rung ? "first" : "",
  });
  const rungs = [...new Set(cells.map((cell) => cell.rung))].map((rung) => {
    const colSpan = cells.filter((cell) => cell.rung === rung).length;
    return createElement("th", { colSpan, className: "first" }, rung === null ? "" : `rung ${rung}`);
  });
  const labels = cells.map((cell, column) =>
    createElement("th", { ...getColumnProperties(column), title: cell.name }, cell.label),
  );
  const totals = cells.map((cell, column) => {
    const judged = view.tasks.filter(
      (task) => hasAnswer(cell, task) && cell.answers.get(task.id)[0] !== "grader_error",
    );
    const total = `${judged.filter((task) => hasPassed(cell, task)).length}/${judged.length}`;
    return createElement("th", getColumnProperties(column), cell.state === "done" ? total : cell.state);
  });
  const rows = view.tasks.map((task, row) =>
    createElement(
      "tr",
      {},
      createElement("th", { scope: "row", title: task.instruction }, task.id, createElement("small", {}, task.family)),
      ...cells.map((cell, column) =>
        createElement("td", getColumnProperties(column), hasAnswer(cell, task) ? createSquare(row, column) : ""),
      ),
    ),
  );
  const head = [["", rungs], ["", labels], [rows.length ? "passed" : "no task matches", totals]].map(([name, heads]) =>
    createElement("tr", {}, createElement("th", {}, name), ...heads),
  );
  getElement("grid").replaceChildren(createElement("thead", {}, ...head), createElement("tbody", {}, ...rows));
}

function createSquare(row, column) {
  const [task, cell] = [view.tasks[row], view.cells[column]];
  const [outcome] = cell.answers.get(task.id);
  return createElement("button", {
    id: `square-${row}-${column}`,
    className: `square ${outcome}`,
    title: `${task.id}, ${cell.name}: ${formatLabel(outcome)}`,
    onclick: () => showAnswer(row, column),
  });
}

function createSection(title, index, { open = true, diff = false } = {}) {
  const text = data.texts[index];
  if (!text) return "";
  const classByPrefix = { "+": "plus", "-": "minus" };
  const lines = diff
    ? text.split("\n").map((line) => createElement("span", { className: classByPrefix[line[0]] ?? "" }, line))
    : [text];
  return createElement("details", { open }, createElement("summary", {}, title), createElement("pre", {}, ...lines));
}

function showAnswer(row, column) {
  const [task, cell] = [view.tasks[row], view.cells[column]];
  const [outcome, numbers, completion, body, output, error] = cell.answers.get(task.id);
  const terms = data.terms.map((name, index) =>
    createElement("span", { className: "tag term" }, `${name} ${numbers[index] ?? "-"}`),
  );
  const origin = ` · ${task.family} · ${task.source}`;
  const isPassed = outcome === "passed";
  Object.assign(view, { row, column });
  document.querySelector(".square.open")?.classList.remove("open");
  getElement(`square-${row}-${column}`).classList.add("open");
  getElement("detail-body").replaceChildren(
    createElement("p", { className: "eyebrow" }, createElement("b", {}, cell.name), origin),
    createElement("h2", { id: "detail-title" }, task.id),
    createElement("p", {}, task.instruction),
    createElement("p", {}, createElement("span", { className: `tag ${outcome}` }, formatLabel(outcome)), ...terms),
    createSection("Prompt", task.prompt, { open: false }),
    createSection("Answer", completion),
    createSection("Extracted body", body),
    createSection("Error", error),
    createSection(isPassed ? "Output" : "Output diff", output, { diff: !isPassed }),
    createSection("Refbody", task.refbody),
  );
  history.replaceState(null, "", `#${cell.name}/${task.id}`);
  if (!getElement("detail").open) getElement("detail").showModal();
}

function followLink() {
  const link = decodeURIComponent(location.hash.slice(1));
  for (const [name, cells] of groupCellsByLadder()) {
    const cell = cells.find(({ name }) => link.startsWith(`${name}/`));
    const task = cell && data.tasks.find((task) => link === `${cell.name}/${task.id}` && hasAnswer(cell, task));
    if (!task) continue;
    getElement("ladder-choice").value = name;
    getElement("read-choice").value = task.read;
    drawGrid();
    getElement("answers").scrollIntoView();
    return showAnswer(view.tasks.indexOf(task), cells.indexOf(cell));
  }
}

function moveByKey(event) {
  const step = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
  if (!step || !getElement("detail").open) return;
  event.preventDefault();
  let { row, column } = view;
  while (view.tasks[(row += step[0])] && view.cells[(column += step[1])]) {
    if (hasAnswer(view.cells[column], view.tasks[row])) return showAnswer(row, column);
  }
}

if (getElement("grid")) {
  const reads = ["generalize", "dev", "memorize"].filter((read) => data.tasks.some((task) => task.read === read));
  getElement("ladder-choice").append(...[...groupCellsByLadder().keys()].map((name) => new Option(name, name)));
  getElement("read-choice").append(...reads.map((read) => new Option(read)));
  document.querySelector(".controls").addEventListener("input", drawGrid);
  document.addEventListener("keydown", moveByKey);
  getElement("detail").addEventListener("click", (event) => {
    const dialog = getElement("detail");
    const isOutside = event.target === dialog && event.clientX < dialog.getBoundingClientRect().left;
    if (isOutside) dialog.close();
  });
  getElement("detail").addEventListener("close", () => history.replaceState(null, "", location.pathname));
  drawGrid();
  followLink();
}

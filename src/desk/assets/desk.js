// The marking desk. Only HTML that the server has rendered, and so escaped, goes into innerHTML.

import { request } from "./request.js";

const NEWS_EVERY_MS = 2000;
const byId = (id) => document.getElementById(id);
const isNarrow = matchMedia("(max-width: 62rem)");
const fields = byId("give").elements;

// This is sent with every request, and outlasts a reload.
const viewer = { marker: localStorage.marker ?? "", tab: "mark", search: "", ...JSON.parse(sessionStorage.viewer ?? "{}") };
let shown = {};
let outputs = "";
const drafts = new Map();
const placeOf = (at) => `${at?.question} ${at?.student}`;

let hiding;
function say(text, isTrouble = false, lasts = isTrouble) {
  Object.assign(byId("said"), { textContent: text, hidden: !text, className: isTrouble ? "trouble" : "" });
  clearTimeout(hiding);
  if (!lasts) hiding = setTimeout(() => say("", false, true), 3000);
}

const ask = (path, more) => request(path, JSON.stringify({ ...viewer, ...more }));

// Keys may be pressed faster than the server answers. Each waits for the one before, so that it acts
// on what that one leads to. After a refusal, those that are waiting are dropped.
let turns = Promise.resolve();
let refusals = 0;
let waiting = 0;
function inTurn(work, isAlwaysDone = false) {
  const before = refusals;
  waiting += 1;
  document.body.ariaBusy = true;
  turns = turns.then(async () => {
    try {
      if (isAlwaysDone || before === refusals) await work();
    } catch (error) {
      refusals += 1;
      if (error.status === 409) await send({}).catch(() => {});
      say(error.message, true);
    }
    waiting -= 1;
    document.body.ariaBusy = waiting > 0;
    fetchDraft();
  });
}

async function send(more) {
  const view = await ask("desk", more);
  draw(view);
  say(view.said);
}

const change = (what) => send({ command: { change: { at: viewer.at, version: shown.version, change: what } } });

// Replaces a part of the page, and keeps the focus and whatever was folded out.
function fill(id, html) {
  const part = byId(id);
  if (part.html === html) return;
  const controls = () => [...part.querySelectorAll("button, input, select, summary")];
  const focused = controls().indexOf(document.activeElement);
  const opened = [...part.querySelectorAll("[data-keep][open]")].map((details) => details.dataset.keep);
  part.innerHTML = part.html = html;
  for (const details of part.querySelectorAll("[data-keep]")) details.open = opened.includes(details.dataset.keep);
  controls()[focused]?.focus({ preventScroll: true });
}

function drawQueue(view) {
  fill("progress", view.progress);
  fill("queue", view.queue);
  shown.revision = view.revision;
}

function draw(view) {
  const answer = `${placeOf(view.at)} ${viewer.hidesNames}`;
  const hasMoved = answer !== shown.answer;
  shown = { answer, version: view.version };
  viewer.at = view.at;
  sessionStorage.viewer = JSON.stringify(viewer);
  document.title = byId("title").textContent = view.title || "Marking desk";
  byId("marker").textContent = viewer.marker;
  byId("hide").ariaPressed = Boolean(viewer.hidesNames);
  byId("undo").disabled = !view.canUndo;
  byId("save").textContent = view.members > 1 ? `Save for all ${view.members}` : "Save";
  for (const tab of document.querySelectorAll("[data-tab]")) tab.ariaPressed = tab.dataset.tab === viewer.tab;
  byId("desk").hidden = viewer.tab !== "mark";
  byId("page").hidden = viewer.tab === "mark";
  byId("panel").hidden = !view.at;
  drawQueue(view);
  fill("page", view.page ?? "");
  fill("answer", view.answer ?? "<p>No answer needs a person.</p>");
  fill("marks", view.marks ?? "");
  if (hasMoved) outputs = "";
  placeOutputs();
  if (hasMoved) arrive(answer);
}

async function arrive(answer) {
  const [queue, task] = [byId("queue"), byId("queue").querySelector("[aria-current]")];
  const below = task?.offsetTop - queue.scrollTop;
  if (below < 0 || below > queue.clientHeight - 80) queue.scrollTop = task.offsetTop - queue.clientHeight / 2;
  if (isNarrow.matches) byId("drawer").open = false;
  scrollTo(0, 0);
  byId("answer").parentNode.scrollTo(0, 0);
  const reply = await ask("outputs").catch((error) => say(`The notebook's plots are not shown. ${error.message}`, true));
  if (answer !== shown.answer) return;
  outputs = reply?.html ?? "";
  placeOutputs();
}

// A written answer's own outputs go under their cells.
function placeOutputs() {
  const [answer, part] = [byId("answer"), byId("outputs")];
  if (part.html === outputs && part.under === answer.html) return;
  Object.assign(part, { innerHTML: outputs, html: outputs, under: answer.html });
  for (const saved of document.querySelectorAll(".saved")) {
    saved.replaceChildren(...part.querySelectorAll(`[data-cell="${saved.dataset.cell}"]`));
  }
  for (const details of part.querySelectorAll("details")) details.hidden = !details.querySelector("figure");
}

// What has been typed and not saved stays with its own answer, so it is put away before any move.
function putDraftAway() {
  const typed = Object.fromEntries(new FormData(byId("give")));
  byId("give").reset();
  if (typed.points || typed.text) inTurn(() => drafts.set(placeOf(viewer.at), typed), true);
}

function fetchDraft() {
  const place = placeOf(viewer.at);
  if (waiting || !drafts.has(place) || fields.points.value || fields.text.value) return;
  for (const [name, value] of Object.entries(drafts.get(place))) fields[name].value = value;
  drafts.delete(place);
}

// Other markers' work never changes the marks on show, which stay as this marker has read them.
async function fetchNews() {
  if (waiting || !viewer.marker) return;
  const before = shown;
  const view = await ask("desk", { revision: shown.revision, tab: "mark" }).catch((error) => say(error.message, true, false));
  if (!view?.revision || waiting || before !== shown) return;
  drawQueue(view);
  if (view.version === shown.version) fill("marks", view.marks ?? "");
  else say("Somebody else has just changed what you have open. Click it in the queue to see.", true);
}

function open(id, values, save) {
  const form = byId(id).querySelector("form");
  for (const [name, value] of Object.entries(values)) form.elements[name].value = value;
  form.onsubmit = (event) => {
    event.preventDefault();
    byId(id).close();
    const typed = Object.fromEntries(new FormData(form));
    // What was typed comes back if it is refused.
    inTurn(() => save(typed).catch((error) => {
      open(id, typed, save);
      throw error;
    }));
  };
  byId(id).showModal();
  return form.elements;
}

function askForName() {
  open("naming", { marker: viewer.marker }, ({ marker }) => {
    viewer.marker = localStorage.marker = marker.trim();
    return send({});
  });
}

function editItem({ item, version, points = "", text = "" }) {
  byId("delete-item").hidden = !item;
  byId("delete-item").onclick = () => {
    byId("item").close();
    inTurn(() => change({ delete_item: item }));
  };
  open("item", { points: points === "+0" ? "" : points, text }, (typed) => change(item ? { edit_item: { name: item, version, ...typed } } : { define_item: typed }));
}

function commentOnLine(place) {
  const lines = [...byId("answer").querySelectorAll("[data-place]")].filter((line) => line.textContent.trim());
  if (!lines.length) return say("This answer has no lines to point at.", true);
  const options = lines.map((line) => new Option(`${line.dataset.line}: ${line.textContent.trim().slice(0, 60)}`, line.dataset.place));
  byId("line").querySelector("select").replaceChildren(...options);
  const { text } = open("line", { line: place ?? options[0].value, text: "" }, (typed) => change({ comment_on_line: typed }));
  if (place) text.focus();
}

function look(changes, more = {}) {
  putDraftAway();
  inTurn(() => {
    Object.assign(viewer, changes);
    return send(more);
  });
}

// Each control says what it does by its id, or by one of its data attributes.
const controls = {
  at: ({ at }) => look({ at: JSON.parse(at), tab: "mark" }),
  step: ({ step }) => look({}, { step }),
  tab: ({ tab }) => look({ tab }),
  only: ({ only }) => look(viewer.only === Number(only) ? { only: null } : { only: Number(only), at: null, tab: "mark" }),
  change: (data) => inTurn(() => change(JSON.parse(data.change))),
  command: ({ command, wait }) => {
    putDraftAway();
    inTurn(() => {
      say(wait ?? "", false, true);
      return send({ command: JSON.parse(command) });
    });
  },
  item: editItem,
  student: ({ student }) => {
    byId("extension").elements.student.value = student;
    byId("extension").elements.due.focus();
  },
  close: () => document.querySelector("dialog[open]").close(),
  hide: () => {
    byId("search").value = "";
    look({ hidesNames: !viewer.hidesNames, search: "" });
  },
  help: () => byId("keys").showModal(),
  marker: askForName,
  "new-item": () => editItem({}),
  "on-line": () => commentOnLine(),
};

document.addEventListener("click", ({ target, offsetX, detail }) => {
  const button = target.closest("button");
  // A double click would apply an item and take it off again.
  if (detail > 1 && (button?.dataset.change || button?.dataset.command)) return;
  const name = button && [button.id, ...Object.keys(button.dataset)].find((name) => Object.hasOwn(controls, name));
  if (name) controls[name](button.dataset);
  else if (target.dataset.place && offsetX < 48) commentOnLine(target.dataset.place);
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  if (event.target.matches("input, select")) {
    if (event.key === "Escape") event.target.blur();
    if (event.key === "Enter" && event.target.id === "search") inTurn(() => byId("queue").querySelector("button")?.focus());
    return;
  }
  const key = { ArrowLeft: "h", ArrowRight: "l" }[event.key] ?? event.key;
  const find = () => [...document.querySelectorAll("[data-key]")].find((it) => it.dataset.key === key && !it.closest("[hidden]"));
  const control = find();
  if (control instanceof HTMLInputElement) {
    event.preventDefault();
    if (control.id === "search") byId("drawer").open = true;
    control.select();
    control.focus();
  } else if (control?.id && control.id !== "undo") {
    event.preventDefault();
    control.click();
  } else if (key.length === 1 && !(event.repeat && !"jkhl".includes(key))) {
    if ("njkhlu".includes(key)) putDraftAway();
    // Which item a digit means is known only once the keys before it have been dealt with.
    inTurn(() => {
      const { step, change: what, command } = find()?.dataset ?? {};
      if (what) return change(JSON.parse(what));
      if (step || command) return send({ step, command: command && JSON.parse(command) });
    });
  }
});

document.addEventListener("submit", (event) => {
  if (event.target.closest("dialog")) return;
  event.preventDefault();
  const { student, ...typed } = Object.fromEntries(new FormData(event.target));
  if (event.target.id === "extension") {
    const extend = { id: JSON.parse(student), version: event.target.dataset.version, cells: [typed.due, typed.days] };
    return inTurn(() => send({ command: { extend } }));
  }
  event.target.reset();
  document.activeElement.blur();
  // It is a draft until it has been saved.
  inTurn(() => drafts.set(placeOf(viewer.at), typed), true);
  inTurn(() => change({ give: typed }).then(() => drafts.delete(placeOf(viewer.at))));
});

byId("search").value = viewer.search;
byId("search").addEventListener("input", ({ target }) => look({ search: target.value }));
isNarrow.addEventListener("change", () => {
  byId("drawer").open = !isNarrow.matches;
});
byId("naming").addEventListener("close", () => setTimeout(() => viewer.marker || byId("naming").open || askForName()));
setInterval(fetchNews, NEWS_EVERY_MS);
if (viewer.marker) look({});
else askForName();

// The golfer's page. Only HTML that the server has rendered, and so escaped, goes into innerHTML.

import { request } from "./request.js";

const EVERY_MS = 1500;
const byId = (id) => document.getElementById(id);
const copyOf = (id) => byId(id).content.cloneNode(true);

function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
  element.hidden = !text;
}

// Exact where the whole file counts. Otherwise lines that the answer does not need cost nothing.
function count(source, rule) {
  const whole = rule.count === "file";
  const text = source.replace(/[ \t\n\f\r]+$/, "") + (whole || !source ? "" : "\n");
  const length = rule.unit === "bytes" ? new TextEncoder().encode(text).length : [...text].length;
  const exact = whole || !source.trim().includes("\n");
  return `${exact ? "" : "at most "}${length} ${rule.unit === "bytes" ? "bytes" : "characters"}`;
}

// Just enough Markdown for a question: paragraphs, code and headings.
function write(markdown, into) {
  const element = (tag, ...children) => {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
  };
  const inline = (text) => text.split("`").map((part, at) => (at % 2 ? element("code", part) : part));
  const paragraph = (text) => {
    if (text.startsWith("#")) return element("h3", ...inline(text.replace(/^#+/, "")));
    if (/^[-*] /.test(text)) return element("ul", ...text.split(/^[-*] /m).slice(1).map((item) => element("li", ...inline(item))));
    return /^( {4}|\|)/.test(text) ? element("pre", text) : element("p", ...inline(text));
  };
  const blocks = (part, at) => (at % 2 ? element("pre", part) : part.split(/\n\s*\n/).filter((text) => text.trim()).map(paragraph));
  into.replaceChildren(...markdown.split(/^```.*\n?/m).flatMap(blocks));
}

class Hole {
  constructor(hole, golfer) {
    this.element = copyOf("hole").firstElementChild;
    this.part = (selector) => this.element.querySelector(selector);
    this.drawn = new Map();
    this.hole = hole;
    const [form, editor, draft] = [this.part("form"), this.part("textarea"), `draft ${golfer} ${hole.id}`];
    this.part("h2").textContent = hole.id;
    editor.value = sessionStorage[draft] ?? hole.entries[0]?.source ?? "";
    editor.oninput = () => {
      sessionStorage[draft] = editor.value;
      this.part(".count").textContent = count(editor.value, this.hole.length);
    };
    editor.oninput();
    editor.onkeydown = (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) ? form.requestSubmit() : undefined;
    form.onsubmit = async (event) => {
      event.preventDefault();
      const sent = request("entries", JSON.stringify({ question: hole.id, source: editor.value }));
      say(this.part(".flag"), await sent.then(() => "", (error) => error.message));
      refresh();
    };
    byId("work").append(this.element);
  }

  show(hole, accepting) {
    if (this.text !== hole.text) write(hole.text, this.part(".text"));
    this.text = hole.text;
    this.hole = hole;
    this.part("button").disabled = !accepting;
    say(this.part(".place"), hole.rank ? `Your best is ${hole.best}. Your rank is ${hole.rank}.` : "");
    // An entry is drawn again only when it changes, so focus and open panels stay.
    const before = this.drawn;
    this.drawn = new Map(hole.entries.map((entry, at) => {
      const key = JSON.stringify(entry);
      return [key, before.get(key) ?? this.entry(entry, at === 0)];
    }));
    if ([...before.keys()].join() === [...this.drawn.keys()].join()) return;
    for (const element of [...this.drawn.values()].slice(1)) element.open = false;
    this.part(".entries").replaceChildren(...this.drawn.values());
  }

  entry(entry, isLatest) {
    const element = copyOf("entry").firstElementChild;
    const status = element.querySelector(".status");
    status.textContent = entry.status ?? "waiting";
    status.classList.add(status.textContent);
    const time = new Date(entry.received).toLocaleTimeString();
    element.querySelector(".about").textContent = entry.length ? `length ${entry.length}, at ${time}` : `at ${time}`;
    element.querySelector("pre").textContent = entry.source;
    element.querySelector(".verdict").innerHTML = entry.html ?? "";
    element.open = isLatest;
    return element;
  }
}

function stateOf(contest) {
  if (contest.revealed) return "The contest is over, and the code is on show.";
  if (!contest.accepting) return contest.open ? "The deadline has passed." : "The contest is closed.";
  if (!contest.deadline) return "The contest is open.";
  const minutes = Math.ceil((contest.deadline - contest.now) / 60000);
  return minutes > 90 ? `Open until ${new Date(contest.deadline).toLocaleString()}.` : `Open for ${minutes} more min.`;
}

const holes = new Map();
let tag = "", showTeacher, latest = Promise.resolve();

async function update() {
  const contest = await request("contest");
  document.title = byId("title").textContent = contest.title || "Code golf";
  say(byId("who"), contest.teacher ? "Teacher's page." : `You are ${contest.golfer}.`);
  say(byId("state"), stateOf(contest));
  if (contest.teacher) {
    showTeacher ??= (await import("./teacher.js")).start({ request, refresh, say, byId, copyOf });
    showTeacher(contest);
  }
  for (const hole of contest.teacher ? [] : contest.holes) {
    if (!holes.has(hole.id)) holes.set(hole.id, new Hole(hole, contest.golfer));
    holes.get(hole.id).show(hole, contest.accepting);
  }
  const board = await request("leaderboard", undefined, { "If-None-Match": tag });
  if (!board) return;
  tag = board.tag;
  byId("standings").innerHTML = board.html;
  for (const name of byId("standings").querySelectorAll("td bdi")) {
    name.closest("tr").classList.toggle("me", name.textContent === contest.golfer);
  }
}

// One at a time, so that an old reply never overwrites a new one.
function refresh() {
  latest = latest.then(update).then(() => "", (error) => error.message).then((text) => say(byId("trouble"), text));
  return latest;
}

(function poll() {
  refresh().then(() => setTimeout(poll, EVERY_MS));
})();

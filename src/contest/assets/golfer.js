// The golfer's page.

import { makeEditor } from "./editor.js";
import { ask, byId, copyOf, drawEntry, drawList, drawStandings, follow, keyOf, post, say, signOut, stateOf, tell } from "./page.js";

const UNITS = { chars: "characters", bytes: "bytes" };
/** A draft is measured once typing has paused for this long. */
const PAUSE_MS = 250;
/** The same code is not entered again within this time, as after a double click. */
const REPEAT_MS = 4000;
/** An entry is polled for eagerly for this long. */
const EAGER_MS = 4000;

const holes = new Map();
const choice = byId("choice").firstElementChild;
let contest;
const own = (name) => `of ${JSON.stringify(contest.id)} ${name}`;

/** Counts the whole text, which is what most entries come to, until the server has measured it. */
function estimate(source, unit, rule) {
  const text = source.replace(/[ \t\n\f\r]+$/, "") + (rule.count === "file" || !source ? "" : "\n");
  return unit === "bytes" ? new TextEncoder().encode(text).length : [...text].length;
}

class Hole {
  constructor(hole) {
    this.element = copyOf("hole");
    this.part = (selector) => this.element.querySelector(selector);
    this.hole = hole;
    byId("work").append(this.element);
    const draft = keyOf(own(`draft ${hole.id}`));
    [this.source, this.replace] = makeEditor(this.part(".editor"), localStorage[draft] ?? hole.entries[0]?.source ?? "", {
      onChange: () => {
        if (localStorage[draft] !== this.source()) localStorage[draft] = this.source();
        say(this.part(".refusal"), "");
        this.count();
      },
      onSubmit: () => this.submit(),
      onTry: () => this.try(),
    });
    // Two tabs share one draft, so that neither can overwrite newer work.
    addEventListener("storage", ({ key }) => key === draft && this.replace(localStorage[draft] ?? this.source()));
    this.part(".submit").onclick = () => this.submit();
    this.part(".try").onclick = () => this.try();
    this.part(".own button").onclick = () => this.try(this.part("textarea").value);
    this.count();
  }

  count() {
    const [source, units] = [this.source(), this.hole.places.map((place) => place.unit)];
    const show = (lengths, isExact) => {
      const words = lengths.map((length, at) => `${length} ${UNITS[units[at]]}`).join(", ");
      say(this.part(".count"), isExact ? words : `about ${words}`);
    };
    const estimates = units.map((unit) => estimate(source, unit, this.hole.length));
    const isExact = !source.trim() || (this.hole.length.count === "file" && !source.includes("coding"));
    show(estimates, isExact);
    clearTimeout(this.counting);
    if (isExact) return;
    this.counting = setTimeout(async () => {
      const { lengths } = await post("count", { question: this.hole.id, source }).catch(() => ({ lengths: [] }));
      if (lengths.length && source === this.source()) show(lengths, true);
    }, PAUSE_MS);
  }

  /** Sends the code, and tells whether the server took it. */
  async send(path, more) {
    const source = this.source();
    if (!source.trim()) return say(this.part(".refusal"), "Write some code first.");
    const refusal = await post(path, { question: this.hole.id, source, ...more }).then(() => "", (error) => error.message);
    say(this.part(".refusal"), refusal);
    await refresh();
    return !refusal;
  }

  async submit() {
    if (this.part(".submit").disabled || (this.sent?.source === this.source() && Date.now() - this.sent.time < REPEAT_MS)) return;
    this.sent = { source: this.source(), time: Number.POSITIVE_INFINITY };
    this.sent = (await this.send("entries")) ? { ...this.sent, time: Date.now() } : undefined;
    this.part(".entries").scrollIntoView({ block: "nearest" });
  }

  async try(input) {
    if (this.isTrying) return;
    this.isTrying = true;
    await this.send("tries", { input });
    this.isTrying = false;
    this.part(".tried").scrollIntoView({ block: "nearest" });
  }

  show(hole) {
    if (this.html !== hole.html) this.part(".prose").innerHTML = hole.html;
    [this.html, this.hole] = [hole.html, hole];
    say(this.part("h2"), hole.par ? `${hole.id}, par ${hole.par}` : hole.id);
    this.part(".own").hidden = !hole.input;
    say(this.part(".own label span"), hole.input);
    const closed = contest.accepting ? null : stateOf(contest);
    const why = contest.removed ? "Your teacher has removed you from the contest." : (closed ?? contest.limit);
    this.part(".submit").disabled = Boolean(why);
    say(this.part(".why"), why && `Submit is off. ${why}`);

    const tried = contest.try?.question === hole.id ? (contest.try.html ?? "<p>Trying…</p>") : "";
    if (tried !== this.tried) this.part(".tried").innerHTML = tried;
    this.tried = tried;
    this.part(".tried").hidden = !tried;

    const inUnit = (place) => (hole.places.length > 1 ? ` in ${UNITS[place.unit]}` : "");
    const places = hole.places.filter((place) => place.rank);
    say(this.part(".place"), places.map((place) => `Your best${inUnit(place)} is ${place.best}. Your rank is ${place.rank}.`).join(" "));
    drawList(this.part(".entries"), hole.entries, (entry, at) => {
      const element = drawEntry(entry, entry.removed ? "removed" : (entry.status ?? "waiting"), [], entry.notice ?? entry.note);
      for (const older of at === 0 ? this.part(".entries").children : []) older.open = false;
      element.open = at === 0 || Boolean(entry.notice ?? entry.note);
      return element;
    });
  }
}

/** Tells of each notice once, whichever hole is in view. */
function tellNotices() {
  const told = new Set(JSON.parse(localStorage[keyOf(own("told"))] ?? "[]"));
  const noticed = contest.holes.flatMap(({ id, entries }) => entries.filter((entry) => entry.notice).map((entry) => ({ id, ...entry })));
  const fresh = noticed.filter(({ number, notice }) => !told.has(`${number} ${notice}`));
  if (!fresh.length) return;
  tell(fresh.map(({ id, received, notice }) => `About your entry for ${id} at ${new Date(received).toLocaleTimeString()}: ${notice}`).join("\n"), 30);
  localStorage[keyOf(own("told"))] = JSON.stringify(noticed.map(({ number, notice }) => `${number} ${notice}`));
}

function showHole() {
  const wanted = localStorage[keyOf(own("hole"))];
  const chosen = contest.holes.find(({ id }) => id === wanted) ?? contest.holes[0];
  drawList(choice, contest.holes.map(({ id, best }) => ({ id, best })), ({ id, best }) => new Option(best ? `${id} ✓ ${best}` : id, id));
  byId("choice").hidden = contest.holes.length < 2;
  if (chosen) {
    choice.value = chosen.id;
    if (!holes.has(chosen.id)) holes.set(chosen.id, new Hole(chosen));
    holes.get(chosen.id).show(chosen);
  }
  for (const [id, hole] of holes) hole.element.hidden = id !== chosen?.id;
  for (const table of byId("standings").querySelectorAll("[data-hole]")) table.hidden = table.dataset.hole !== chosen?.id;
}

choice.onchange = () => {
  localStorage[keyOf(own("hole"))] = choice.value;
  showHole();
};
byId("sign-out").onclick = async () => {
  if (await ask("This browser will forget your link and your drafts. Your entries stay.", "Sign out")) signOut(own(""));
};

const refresh = follow(["golfer"], async (now) => {
  contest = now;
  byId("about").hidden = false;
  say(byId("who"), `You are ${now.golfer}.${now.pseudonyms ? "" : ` Your pseudonym is ${now.pseudonym}.`}`);
  byId("to-reveal").hidden = !now.revealed;
  byId("to-teacher").hidden = !localStorage[keyOf("link teacher")];
  showHole();
  tellNotices();
  if (await drawStandings()) {
    for (const name of byId("standings").querySelectorAll("td bdi")) name.closest("tr").classList.toggle("me", name.textContent === now.golfer);
    showHole();
  }
  const isFresh = (entry) => !entry.status && now.now - entry.received < EAGER_MS;
  return now.try?.html === null || now.holes.some((hole) => hole.entries.some(isFresh));
});

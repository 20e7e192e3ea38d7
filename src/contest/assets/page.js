// What all the contest's pages share: whose link they have, their messages, and their polling.
// Only HTML that the server has rendered, and so escaped, ever goes into innerHTML.

import { cameByLink, request } from "./request.js";

const HOMES = { golfer: "./", teacher: "teacher", spectator: "board" };
const USUAL_MS = 1500;
const EAGER_MS = 300;
const RESTARTED = "The server has been restarted, which ends the teacher's link. The new one is printed in the terminal where ninehole serve runs.";

export const byId = (id) => document.getElementById(id);
export const copyOf = (id) => byId(id).content.cloneNode(true).firstElementChild;
export const post = (path, body) => request(path, JSON.stringify(body));
/** Names what this contest keeps in the browser. A proxy may serve several from one site. */
export const keyOf = (name) => `ninehole ${location.pathname.replace(/[^/]*$/, "")} ${name}`;

export function say(element, text) {
  if (element.textContent !== (text ?? "")) element.textContent = text ?? "";
  element.hidden = !text;
}

let fading;

/** Shows a message at the top of the window, for some seconds or until it is clicked. */
export function tell(text, seconds) {
  say(byId("said"), text);
  clearTimeout(fading);
  if (seconds) fading = setTimeout(tell, 1000 * seconds, "");
}
byId("said").onclick = () => tell("");

export function ask(question, yes) {
  const dialog = byId("question");
  dialog.firstElementChild.textContent = question;
  byId("yes").textContent = yes;
  byId("yes").onclick = () => dialog.close("yes");
  byId("no").onclick = () => dialog.close("no");
  dialog.returnValue = "no";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue === "yes");
  });
}

/** Makes a list's children match the items. One is drawn again only if it changes, so focus stays. */
export function drawList(list, items, draw) {
  const before = list.drawn ?? new Map();
  list.drawn = new Map(items.map((item, at) => {
    const key = JSON.stringify(item);
    return [key, before.get(key) ?? draw(item, at)];
  }));
  const wanted = [...list.drawn.values()];
  for (const [key, old] of before) if (!list.drawn.has(key)) old.remove();
  wanted.forEach((element, at) => {
    if (list.children[at] !== element) list.insertBefore(element, list.children[at] ?? null);
  });
}

/** Draws what an entry has on the golfer's page and on the teacher's. */
export function drawEntry(entry, status, words, note) {
  const element = copyOf("entry");
  element.querySelector(".status").textContent = status;
  element.querySelector(".status").classList.add(status);
  const length = entry.length ? [`length ${entry.length}`] : [];
  element.querySelector(".about").textContent = [...words, ...length, `at ${new Date(entry.received).toLocaleTimeString()}`].join(", ");
  element.querySelector("pre").innerHTML = entry.code;
  element.querySelector(".verdict").innerHTML = entry.html ?? "";
  say(element.querySelector(".note"), note);
  return element;
}

let tag = "";

/** Draws the leaderboard if it has changed, and tells whether it has. */
export async function drawStandings() {
  const board = await request("leaderboard", undefined, { "If-None-Match": tag });
  if (!board) return false;
  tag = board.tag;
  byId("standings").innerHTML = board.html;
  return true;
}

export function stateOf(contest) {
  if (contest.revealed) return "The contest is over, and the code is on show.";
  if (!contest.accepting) return contest.open ? "The deadline has passed." : "The contest is closed.";
  if (!contest.deadline) return "The contest is open.";
  const minutes = Math.ceil((contest.deadline - contest.now) / 60000);
  return minutes > 90 ? `Open until ${new Date(contest.deadline).toLocaleString()}.` : `Open for ${minutes} more min.`;
}

/** Forgets this role's link, and all else whose name starts with one of these. */
export function signOut(...names) {
  const doomed = [`link ${sessionStorage.role}`, ...names].map(keyOf);
  for (const key of Object.keys(localStorage)) if (doomed.some((start) => key.startsWith(start))) localStorage.removeItem(key);
  sessionStorage.clear();
  sessionStorage.role = "nobody";
  location.reload();
}

// Signing out of one tab signs out of the others.
addEventListener("storage", ({ key, newValue }) => {
  if (key === keyOf(`link ${sessionStorage.role}`) && !newValue) signOut();
});

/** A browser keeps one link for each role, so a student's link does not replace the teacher's. */
function chooseLink(roles) {
  if (cameByLink) return sessionStorage.removeItem("role");
  // Somebody who has just signed out is not handed a link that another left in this browser.
  if ([...roles, "nobody"].includes(sessionStorage.role)) return;
  const role = [...roles, ...Object.keys(HOMES)].find((role) => localStorage[keyOf(`link ${role}`)]);
  if (role) Object.assign(sessionStorage, { role, token: localStorage[keyOf(`link ${role}`)] });
}

/**
 * Polls the contest for a page that these roles may see, and sends anybody else to their own page.
 * `show` returns true while it waits for something. This returns a function that polls at once.
 */
export function follow(roles, show) {
  let latest = Promise.resolve();
  let [timer, wasAway, isNew] = [0, false, cameByLink];
  chooseLink(roles);

  async function update() {
    // After a restart, the teacher may have opened the new link in another tab.
    if (sessionStorage.role === "teacher") sessionStorage.token = localStorage[keyOf("link teacher")];
    const contest = await request("contest");
    sessionStorage.role = contest.role;
    if (isNew) localStorage[keyOf(`link ${contest.role}`)] = sessionStorage.token;
    isNew = false;
    if (!roles.includes(contest.role)) return location.replace(HOMES[contest.role]);
    document.title = contest.title || "Code golf";
    say(byId("title"), document.title);
    say(byId("state"), stateOf(contest));
    return show(contest);
  }

  async function step() {
    const isEager = await update().then((isEager) => {
      if (wasAway) tell("The server is back.", 6);
      wasAway = false;
      say(byId("trouble"), "");
      return isEager;
    }, (error) => {
      wasAway = !error.status || error.status >= 500;
      const wasTeacher = (sessionStorage.role ?? (localStorage[keyOf("link teacher")] && "teacher")) === "teacher";
      const words = wasAway ? "The server cannot be reached. What you have typed is kept, and this page keeps trying." : error.message;
      say(byId("trouble"), error.status === 401 && wasTeacher && !isNew ? RESTARTED : words);
    });
    document.body.classList.toggle("away", !byId("trouble").hidden);
    clearTimeout(timer);
    timer = setTimeout(refresh, isEager ? EAGER_MS : USUAL_MS);
  }

  // One at a time, so that an old reply never overwrites a new one.
  function refresh() {
    latest = latest.then(step);
    return latest;
  }
  refresh();
  return refresh;
}

export const homeOf = (role) => HOMES[role];

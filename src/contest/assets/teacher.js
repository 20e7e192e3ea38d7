// The teacher's page. The server checks the token on each of its controls.

import { ask, byId, copyOf, drawEntry, drawList, drawStandings, follow, post, say, signOut, tell } from "./page.js";
import { request } from "./request.js";

const PAGE = 30;
const [deadline, roster] = [byId("deadline")[0], byId("roster")];
const opened = new Set();
let [contest, most] = [undefined, PAGE];

/** Makes a request, shows what came of it, and tells whether it was taken. */
async function act(path, body) {
  const reply = await request(`teacher/${path}`, body).catch((error) => ({ error }));
  tell(reply.error?.message ?? reply.notes?.join("\n"), reply.error && !reply.error.status ? 5 : 0);
  await refresh();
  return !reply.error;
}

/** Changes the settings, and asks first if that would let entries in after the end. */
async function change(changes) {
  const next = { ...contest, ...changes };
  const wouldAccept = next.open && !next.revealed && !(next.deadline && next.deadline <= contest.now);
  const hasPassed = contest.deadline && contest.deadline <= contest.now;
  if (wouldAccept && !contest.accepting && (hasPassed || contest.was_revealed)) {
    const why = contest.was_revealed ? "The code has been on show, so golfers could copy each other's." : "The deadline has passed.";
    if (!(await ask(`${why} Take entries again?`, "Reopen"))) return;
  }
  await act("settings", JSON.stringify(changes));
}

// Only the first click of a double click counts, or the second would undo it.
const onClick = (button, handle) => button.addEventListener("click", (event) => event.detail < 2 && handle());
onClick(byId("open"), () => {
  // Opening must lift a deadline that has passed and end a reveal, or nothing would change.
  const lifted = contest.deadline && contest.deadline <= contest.now && { deadline: 0 };
  change(contest.accepting ? { open: false } : { open: true, revealed: false, ...lifted });
});
onClick(byId("reveal"), () => change({ revealed: !contest.revealed }));
onClick(byId("rejudge"), async () => {
  byId("rejudge").disabled = true;
  tell("Reading the rubric and the cases again…");
  await act("rejudge", "");
  byId("rejudge").disabled = false;
});
byId("pseudonyms").onchange = (event) => change({ pseudonyms: event.target.checked });
byId("sign-out").onclick = () => signOut();

const typedDeadline = () => new Date(deadline.value).getTime() || 0;
const wholeSeconds = (time) => Math.floor((time ?? 0) / 1000);

function markUnsaved() {
  byId("unsaved").hidden = !deadline.validity.badInput && wholeSeconds(typedDeadline()) === wholeSeconds(contest.deadline);
}
deadline.oninput = deadline.onkeyup = markUnsaved;
deadline.form.onsubmit = (event) => {
  event.preventDefault();
  if (typedDeadline() && typedDeadline() <= contest.now) return tell("That deadline has passed already, so it was not set. Choose a later one.");
  change({ deadline: typedDeadline() });
};

roster.onsubmit = async (event) => {
  event.preventDefault();
  const [typed, file, renew, button] = roster.elements;
  if (!file.files[0] && !typed.value.trim()) return byId("said").hidden && tell("Paste a roster, or choose its file.");
  button.disabled = true;
  // A file left in the form would be sent again, and could replace everybody's link.
  if (await act(renew.checked ? "new-links" : "links", file.files[0] ?? typed.value)) roster.reset();
  button.disabled = false;
};

function removal(element, subject, isRemoved) {
  const button = element.querySelector(".remove");
  button.textContent = isRemoved ? "Restore" : "Remove";
  onClick(button, () => act("remove", JSON.stringify({ ...subject, removed: !isRemoved })));
}

function drawGolfer({ id, label, pseudonym, link, csv, removed }) {
  const element = copyOf("golfer");
  element.classList.toggle("gone", removed);
  say(element.querySelector("bdi"), label);
  say(element.querySelector(".about"), [...(label === id ? [] : [id]), pseudonym, ...(removed ? ["removed"] : [])].join(", "));
  say(element.querySelector(".link"), link ?? "Their link is from an earlier start, and still works.");
  onClick(element.querySelector(".renew"), async () => {
    if (await ask(`The link that ${label} has now will stop working.`, "Replace it")) act("new-links", `id,name,pseudonym,link\n${csv}`);
  });
  removal(element, { golfer: id }, removed);
  return element;
}

function drawAnyEntry(entry) {
  const element = drawEntry(entry, entry.status, [entry.golfer, entry.question], entry.note);
  element.open = opened.has(entry.number);
  element.ontoggle = () => opened[element.open ? "add" : "delete"](entry.number);
  removal(element, { entry: entry.number }, entry.removed);
  return element;
}

let offered = "";

function offerLinks(golfers) {
  const rows = golfers.filter((golfer) => golfer.link).map((golfer) => `${golfer.csv}\r\n`).join("");
  byId("download").hidden = !rows;
  if (rows === offered) return;
  offered = rows;
  byId("download").href = URL.createObjectURL(new Blob([`\ufeffid,name,pseudonym,link\r\n${rows}`], { type: "text/csv" }));
}

byId("search").oninput = () => refresh();
byId("more").onclick = () => {
  most += PAGE;
  refresh();
};

const refresh = follow(["teacher"], async (now) => {
  if (now.deadline !== contest?.deadline) {
    const local = now.deadline && new Date(now.deadline - new Date(now.deadline).getTimezoneOffset() * 60000);
    deadline.value = local ? local.toISOString().slice(0, 19) : "";
  }
  contest = now;
  markUnsaved();
  say(byId("counts"), `Golfers: ${now.golfers}. Entries waiting: ${now.waiting}.${now.ungraded ? ` Not judged: ${now.ungraded}; search the entries for "ungraded".` : ""}`);
  say(byId("flags"), now.flags.join("\n"));
  say(byId("open"), now.accepting ? "Close the contest" : "Open the contest");
  say(byId("reveal"), now.revealed ? "Hide the code" : "Reveal the code");
  say(byId("to-reveal"), now.revealed ? "See everybody's code" : "Preview the reveal");
  byId("pseudonyms").checked = now.pseudonyms;

  const overview = await post("teacher/overview", { search: byId("search").value, most });
  byId("to-board").href = overview.spectator;
  drawList(byId("golfers"), overview.golfers, drawGolfer);
  offerLinks(overview.golfers);
  drawList(byId("entries"), overview.entries, drawAnyEntry);
  byId("more").hidden = !overview.has_more;
  byId("about").hidden = document.querySelector("main").hidden = false;
  await drawStandings();
});

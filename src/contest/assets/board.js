// The large board for spectators. It shows any totals, and the holes in turn.

import { byId, drawStandings, follow, say } from "./page.js";

const TURN_MS = 8000;
let contest;
/** The server's clock is this far ahead of the browser's. */
let ahead = 0;

function tick() {
  const left = contest?.accepting && contest.deadline ? Math.max(0, Math.ceil((contest.deadline - Date.now() - ahead) / 1000)) : null;
  const two = (number) => String(Math.floor(number) % 60).padStart(2, "0");
  const hours = left >= 3600 ? `${Math.floor(left / 3600)}:` : "";
  say(byId("clock"), left === null ? "" : `${hours}${two(left / 60)}:${two(left)}`);

  const all = [...byId("standings").querySelectorAll("[data-hole]")];
  const played = all.filter((hole) => hole.querySelector("table"));
  const shown = played[Math.floor(Date.now() / TURN_MS) % played.length] ?? all[0];
  for (const hole of all) hole.hidden = hole !== shown;
}

document.documentElement.className = "projected";
setInterval(tick, 250);
follow(["spectator", "teacher", "golfer"], async (now) => {
  [contest, ahead] = [now, now.now - Date.now()];
  byId("to-reveal").hidden = !now.revealed;
  await drawStandings();
  tick();
});

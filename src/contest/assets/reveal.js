// The page that shows everybody's code.

import { byId, follow, homeOf } from "./page.js";
import { request } from "./request.js";

let shown;

document.body.classList.add("reveal");
follow(["teacher", "golfer", "spectator"], async (contest) => {
  byId("back").href = homeOf(contest.role);
  byId("preview").hidden = contest.revealed || !contest.teacher;
  // The code is fetched again only if the leaderboard or the settings have changed.
  const board = await request("leaderboard", undefined, { "If-None-Match": shown?.waiting === contest.waiting ? shown.tag : "" });
  if (!board) return;
  const { html } = await request("reveal");
  if (html !== shown?.html) byId("code").innerHTML = html;
  shown = { html, tag: board.tag, waiting: contest.waiting };
});

// A link within the page must not look like a new token.
byId("code").onclick = (event) => {
  const target = event.target.hash && byId(event.target.hash.slice(1));
  if (!target) return;
  event.preventDefault();
  target.scrollIntoView();
};

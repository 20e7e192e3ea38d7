// The teacher's controls. The server checks the token on each of them.

export function start({ request, refresh, say, byId, copyOf }) {
  byId("work").append(copyOf("teacher"));
  let contest;
  const act = async (path, body, done = () => "") => {
    const tell = (reply) => [done(reply), ...(reply.notes ?? [])].join(" ").trim();
    say(byId("said"), await request(`teacher/${path}`, body).then(tell, (error) => error.message));
    await refresh();
  };
  const change = (settings) => act("settings", JSON.stringify(settings));
  const [deadline, roster] = [byId("deadline"), byId("roster")];

  // Opening after the deadline must lift it, or nothing would change.
  byId("open").onclick = () => change({ open: !contest.accepting, ...(contest.deadline < contest.now && !contest.accepting && { deadline: 0 }) });
  byId("reveal").onclick = () => change({ revealed: !contest.revealed });
  byId("rejudge").onclick = () => act("rejudge", "", () => "The entries are being judged again.");
  byId("pseudonyms").onchange = (event) => change({ pseudonyms: event.target.checked });
  deadline.onsubmit = (event) => {
    event.preventDefault();
    change({ deadline: new Date(deadline[0].value).getTime() || 0 });
  };
  roster.onsubmit = (event) => {
    event.preventDefault();
    const [typed, file, renew] = roster.elements;
    act(renew.checked ? "new-links" : "links", file.files[0] ?? typed.value, showLinks);
  };

  const links = new Map();
  function showLinks(reply) {
    // A file left in the form would be sent again, and could replace everybody's link.
    roster.reset();
    for (const golfer of reply.links) links.set(golfer.id, golfer);
    byId("links").replaceChildren();
    for (const golfer of links.values()) {
      const row = byId("links").insertRow();
      for (const text of [golfer.name ?? golfer.id, golfer.link]) row.insertCell().textContent = text;
    }
    const rows = ["\ufeffid,name,pseudonym,link", ...[...links.values()].map((golfer) => golfer.csv), ""];
    byId("download").href = URL.createObjectURL(new Blob([rows.join("\r\n")], { type: "text/csv" }));
    byId("download").hidden = false;
    return "";
  }

  return (now) => {
    if (now.deadline !== contest?.deadline) {
      const local = now.deadline && new Date(now.deadline - new Date(now.deadline).getTimezoneOffset() * 60000);
      deadline[0].value = local ? local.toISOString().slice(0, 19) : "";
    }
    contest = now;
    say(byId("counts"), `Golfers: ${now.golfers}. Entries waiting: ${now.waiting}.${now.ungraded ? ` Not judged: ${now.ungraded}; the server's log says why.` : ""}`);
    say(byId("flags"), now.flags.join("\n"));
    say(byId("open"), now.accepting ? "Close the contest" : "Open the contest");
    say(byId("reveal"), now.revealed ? "Hide the code" : "Reveal the code");
    byId("pseudonyms").checked = now.pseudonyms;
  };
}

const body = document.querySelector("#class tbody");
const rows = Array.from(body.rows);
const students = document.querySelectorAll(".student");
const collator = new Intl.Collator(undefined, { numeric: true });

for (const heading of document.querySelectorAll("#class thead th")) {
  heading.querySelector("button").addEventListener("click", () => {
    const sign = heading.ariaSort === "ascending" ? -1 : 1;
    for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const compare = heading.classList.contains("number") ? (a, b) => a - b : collator.compare;
    const keyed = rows.map((row) => [row.cells[heading.cellIndex].textContent.trim(), row]);
    // Blank cells go last either way.
    keyed.sort(([a], [b]) => (a === "") - (b === "") || sign * compare(a, b));
    const sorted = document.createDocumentFragment();
    for (const [, row] of keyed) sorted.append(row);
    body.append(sorted);
  });
}

const texts = rows.map((row) => Array.from(row.cells, (cell) => cell.textContent).join(" ").toLowerCase());
document.querySelector("#search").addEventListener("input", ({ target }) => {
  const words = target.value.toLowerCase().split(/\s+/).filter(Boolean);
  for (const [at, row] of rows.entries()) row.hidden = !words.every((word) => texts[at].includes(word));
  const shown = rows.filter((row) => !row.hidden).length;
  document.querySelector("#shown").textContent = words.length ? `${shown} of ${rows.length} rows` : "";
  const filter = document.querySelector("#filter");
  filter.textContent = `Only the ${shown} of ${rows.length} rows that match “${target.value.trim()}” are shown.`;
  filter.hidden = !words.length;
});

function openTarget(hash) {
  const target = document.getElementById(hash.slice(1));
  if (target instanceof HTMLDetailsElement) target.open = true;
}
document.addEventListener("click", ({ target }) => openTarget(target.closest("a")?.hash ?? ""));
openTarget(location.hash);

document.querySelector("#all").addEventListener("click", ({ target }) => {
  const open = target.textContent === "Open all";
  for (const student of students) student.open = open;
  target.textContent = open ? "Close all" : "Open all";
});

// Long lists show a page at a time, of the rows that match the search and the filter.
const search = document.getElementById("search");
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

function show(row, isShown) {
  row.hidden = !isShown;
  if (isShown && row.firstElementChild?.matches("noscript")) row.innerHTML = row.firstElementChild.textContent;
}

const refreshers = [...document.querySelectorAll("[data-page]")].map((list) => {
  const rows = [...list.children].map((row) => ({ row, name: plain(row.dataset.name), tags: row.dataset.tags }));
  const page = Number(list.dataset.page);
  const [rest, more] = [make("span"), make("button", { textContent: "Show more" })];
  const footer = make("p", { className: "rest" });
  footer.append(rest, " ", more);
  (list.closest("table") ?? list).after(footer);
  let room = page;

  function refresh() {
    const words = plain(search.value.trim());
    // A search looks through all jobs, unless the reader has chosen a filter.
    const filter = document.querySelector("[name=filter]:checked");
    const tag = words && filter?.defaultChecked ? "" : filter?.value;
    let found = 0;
    for (const { row, name, tags } of rows) {
      const matches = name.includes(words) && (!tag || !tags || tags.split(" ").includes(tag));
      show(row, matches && ++found <= room);
    }
    rest.textContent = found ? `${(found - room).toLocaleString("en")} more.` : "Nothing here matches.";
    more.hidden = found <= room;
    footer.hidden = found > 0 && found <= room;
  }
  more.addEventListener("click", () => { room *= 3; refresh(); });
  refresh();
  return () => { room = page; refresh(); };
});
document.addEventListener("input", () => refreshers.forEach((refresh) => refresh()));

document.addEventListener("click", async ({ target }) => {
  if (target.matches("a[href^='#quality-']")) show(Object.assign(document.querySelector(target.hash), { open: true }), true);
  if (!target.matches(".hand-on button")) return;
  const rows = JSON.parse(target.parentElement.querySelector("script").textContent);
  if ("copy" in target.dataset) {
    await navigator.clipboard.writeText(rows.slice(1).map(([id]) => id.replace(/[\t\r\n]/g, " ")).join("\n"));
    target.textContent = `Copied ${(rows.length - 1).toLocaleString("en")} ids`;
  } else {
    const text = rows.map((row) => row.map((cell) => `"${(cell ?? "").replaceAll('"', '""')}"`).join(",")).join("\r\n");
    const file = new Blob([`\ufeff${text}\r\n`], { type: "text/csv" });
    make("a", { href: URL.createObjectURL(file), download: `${target.parentElement.dataset.file}.csv` }).click();
  }
});

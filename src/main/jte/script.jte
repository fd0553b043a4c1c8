<script>
@raw
const main = document.querySelector("main");
const article = document.querySelector("article");
const subpages = new Map([...document.querySelectorAll("template")].map((template) => [template.dataset.link, template]));
const create = (tag, properties) => Object.assign(document.createElement(tag), properties);
const textOf = (cell) => cell.title || cell.textContent;

function sortable(table, rows) {
  const headings = [...table.tHead.rows[0].cells];
  const collator = new Intl.Collator("en", { numeric: true });
  const missing = (cell) => cell.classList.contains("unknown");
  headings.forEach((heading, column) => {
    heading.replaceChildren(create("button", { textContent: heading.textContent }));
    heading.addEventListener("click", () => {
      const before = heading.getAttribute("aria-sort");
      const descending = before ? before === "ascending" : heading.matches(".number:not(.worst-lowest)");
      headings.forEach((other) => other.removeAttribute("aria-sort"));
      heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
      rows.sort((left, right) => {
        const [one, other] = [left.cells[column], right.cells[column]];
        if (missing(one) || missing(other)) return missing(one) - missing(other);
        const order = one.dataset.order && other.dataset.order ? one.dataset.order - other.dataset.order : collator.compare(textOf(one), textOf(other));
        return descending ? -order : order;
      });
      table.tBodies[0].append(...rows);
      table.parentElement.scrollTop = 0;
    });
  });
}

// The same rule as in Workload.java.
const workloadOf = (name) => name.replace(/[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}|(?<![a-z\d])(?=[a-f]*\d)[\da-f]{7,}(?![a-z\d])|\d+/gi, "#");

// Nextflow names a job after its process, with _ for each colon, and then its tag in brackets.
function belongsTo(workload, name) {
  if (name.startsWith("nf-")) return workload.replaceAll(":", "_") === name.slice(3).replace(/_?\(.*/, "").replaceAll(":", "_");
  const general = workloadOf(name);
  return general !== name && workload.includes("#") && (workload === general || (general.length > 3 && workload.includes(general)));
}

// Shows the commands for what the page lacks. What was typed goes into them only if a shell would take it as one plain word.
function offerRest(count, wanted, typed) {
  const rest = document.querySelector("#rest");
  if (!rest) return;
  count.after(rest);
  rest.hidden = !wanted;
  const word = typed.match(/^\s*["“]?(\w[\w.@+-]*)["”]?\s*$/)?.[1];
  for (const command of rest.querySelectorAll("pre")) {
    command.dataset.whole ??= command.textContent;
    const { whole, blank } = command.dataset;
    const name = () => (/^\d+(_\d+)?$/.test(word) ? `--jobs=${word}` : `--workload='${workloadOf(word)}'`);
    command.textContent = word ? whole.replace(blank, blank.endsWith("USER") ? `--user=${word}` : name()) : whole;
  }
}

// Hides the items that lack one of the words typed. textsOf gives an item's texts, of which a quoted term must be one whole.
function filterable(place, items, noun, textsOf, cut) {
  const filter = create("input", { type: "search", placeholder: 'Filter: text, or "exact"', ariaLabel: `Filter ${noun}` });
  const count = create("span", { className: "count", role: "status" });
  place.before(filter, count);
  const apply = () => {
    const terms = [...filter.value.toLowerCase().matchAll(/["“]([^"”]+)["”]?|[^\s"“”]+/g)];
    // A job's name may itself hold blanks and brackets, which otherwise part the words and a box's title.
    const isItsJob = (item) => noun === "boxes" && item.querySelector("h3").textContent.startsWith(`${workloadOf(filter.value.trim().replace(/^["“]|["”]$/g, ""))} (`);
    for (const item of items) {
      const texts = textsOf(item).map((text) => text.toLowerCase());
      item.hidden = !isItsJob(item) && !terms.every(([word, exact]) => texts.some((text) => (exact ? text === exact : text.includes(word)) || belongsTo(text, exact ?? word)));
    }
    const shown = items.filter((item) => !item.hidden).length;
    const among = cut ? " among those that fit on this page" : "";
    count.textContent = !terms.length ? "" : `${shown ? `${shown} of ${items.length}` : "no"} ${noun} match ${filter.value}${among}`;
    // A word may also match another's name, as u1 does u10, so the commands show unless it is a whole name on the page.
    const named = items.some((item) => isItsJob(item) || !item.hidden && textsOf(item).some((text) => terms.some(([word, exact]) => text.toLowerCase() === (exact ?? word) || belongsTo(text.toLowerCase(), exact ?? word))));
    if (noun === "boxes") offerRest(count, terms.length && !named, filter.value);
  };
  filter.addEventListener("input", apply);
  // After Back, a browser fills the box again without an input event.
  addEventListener("pageshow", () => setTimeout(apply));
}

function mainColumnsFirst(table) {
  const ranked = [...table.tHead.rows[0].cells].filter((heading) => heading.cellIndex > 0 && heading.dataset.main);
  const columns = ranked.sort((one, other) => one.dataset.main - other.dataset.main).map((heading) => heading.cellIndex);
  for (const row of table.rows) row.cells[0].after(...columns.map((column) => row.cells[column]));
}

// A browser does not know that the headings and the first column cover the rest of a table.
function keepFocusInSight(table) {
  table.tBodies[0].addEventListener("focusin", ({ target }) => {
    if (!target.matches(":focus-visible")) return;
    const corner = table.tHead.rows[0].cells[0];
    table.parentElement.style.scrollPadding = `${corner.offsetHeight + 6}px 0 6px ${target.closest("td").cellIndex ? corner.offsetWidth : 0}px`;
    target.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
}

function copyable(lines) {
  const copy = create("button", { className: "copy", textContent: "Copy", ariaLive: "polite" });
  let reset;
  // The clipboard's newer interface is not there for a page that is served without TLS.
  copy.addEventListener("click", () => {
    getSelection().selectAllChildren(lines);
    copy.textContent = document.execCommand("copy") ? "Copied" : "Now press Ctrl-C";
    clearTimeout(reset);
    reset = setTimeout(() => (copy.textContent = "Copy"), 2500);
  });
  lines.after(copy);
}

// A name becomes a link only if its part is on this page, and is not the one that it stands in.
function link(name, own) {
  if (!subpages.has(name.dataset.link) || name.dataset.link === own) return;
  const anchor = document.createElementNS(name.namespaceURI, "a");
  anchor.setAttribute("href", "#" + name.dataset.link);
  if (name.matches("td")) {
    anchor.append(...name.childNodes);
    name.append(anchor);
  } else {
    name.replaceWith(anchor);
    anchor.append(name);
  }
}

function enliven(root, own) {
  for (const table of root.querySelectorAll("table")) {
    const rows = [...table.tBodies[0].rows];
    if (matchMedia("(max-width: 600px)").matches) mainColumnsFirst(table);
    sortable(table, rows);
    keepFocusInSight(table);
    if (rows.length > (own ? 10 : 1)) {
      filterable(table.parentElement, rows, "rows", (row) => [...row.cells].map(textOf), table.hasAttribute("data-cut"));
    }
    table.addEventListener("click", ({ target }) => target.matches("td[title]") && !target.children.length && (target.textContent = target.title));
  }
  for (const tiles of root.querySelectorAll(".tiles")) {
    const boxes = [...tiles.querySelectorAll("section")];
    if (boxes.length > 3) filterable(tiles, boxes, "boxes", (box) => box.querySelector("h3").textContent.split(/ \(|, |\)$/));
  }
  root.querySelectorAll("[data-link]").forEach((name) => link(name, own));
  root.querySelectorAll("pre").forEach(copyable);
  return root;
}

// Each part is built once, so that it keeps its order and its filter. A place is where its reader left it by a link.
const built = new Map();
const places = new Map();
const wholeTitle = document.title;
let current = "";

addEventListener("click", ({ target }) => {
  const anchor = target.closest("a[href^='#']");
  if (!anchor) return;
  const boxes = [...document.querySelectorAll(".scroll")].filter((box) => box.offsetParent);
  places.set(current, { top: scrollY, anchor, boxes: boxes.map((box) => [box, box.scrollLeft, box.scrollTop]) });
  if (anchor.getAttribute("href") !== "#") places.delete(anchor.getAttribute("href").slice(1));
}, true);

function follow() {
  const wanted = location.hash.slice(1);
  current = subpages.has(wanted) ? wanted : "";
  if (current && !built.has(current)) {
    const part = create("div");
    part.append(subpages.get(current).content.cloneNode(true));
    built.set(current, enliven(part, current));
  }
  main.hidden = Boolean(current);
  article.replaceChildren(built.get(current) ?? "");
  document.querySelector("#missing").hidden = wanted === current;
  const heading = article.querySelector("h2");
  document.title = heading ? `${heading.textContent} · ${wholeTitle}` : wholeTitle;
  const place = places.get(current);
  place?.boxes.forEach(([box, left, top]) => box.scrollTo(left, top));
  (place?.anchor ?? heading)?.focus({ preventScroll: true });
  if (place || heading) scrollTo(0, place?.top ?? 0);
}

enliven(main, "");
// Long warnings would push the answer off a small screen. Their count stays in sight.
document.querySelectorAll("details").forEach((warnings) => (warnings.open = warnings.offsetHeight < innerHeight / 4));
follow();
addEventListener("hashchange", follow);
@endraw
</script>

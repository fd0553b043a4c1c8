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
      const descending = before ? before === "ascending" : heading.classList.contains("number");
      headings.forEach((other) => other.removeAttribute("aria-sort"));
      heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
      rows.sort((left, right) => {
        const [one, other] = [left.cells[column], right.cells[column]];
        if (missing(one) || missing(other)) return missing(one) - missing(other);
        const order = one.dataset.order ? one.dataset.order - other.dataset.order : collator.compare(textOf(one), textOf(other));
        return descending ? -order : order;
      });
      table.tBodies[0].append(...rows);
      table.parentElement.scrollTop = 0;
    });
  });
}

function filterable(table, rows) {
  const filter = create("input", { type: "search", placeholder: 'Filter: text, or "exact"', ariaLabel: "Filter rows" });
  const count = create("span", { className: "count", role: "status" });
  table.parentElement.before(filter, count);
  const apply = () => {
    const terms = [...filter.value.toLowerCase().matchAll(/["“]([^"”]+)["”]?|[^\s"“”]+/g)];
    for (const row of rows) {
      const texts = [...row.cells].map((cell) => textOf(cell).toLowerCase());
      row.hidden = !terms.every(([word, exact]) => texts.some((text) => (exact ? text === exact : text.includes(word))));
    }
    const shown = rows.filter((row) => !row.hidden).length;
    const among = table.hasAttribute("data-cut") ? " on this page, which has only some" : "";
    count.textContent = !terms.length ? "" : `${shown ? `${shown} of ${rows.length} rows` : "no rows"} match ${filter.value}${among}`;
  };
  filter.addEventListener("input", apply);
  // After Back, a browser fills the box again without an input event.
  addEventListener("pageshow", () => setTimeout(apply));
}

function enliven(root) {
  for (const table of root.querySelectorAll("table")) {
    const rows = [...table.tBodies[0].rows];
    sortable(table, rows);
    if (rows.length > (root === main ? 1 : 10)) filterable(table, rows);
    table.addEventListener("click", ({ target }) => target.matches("td[title]") && !target.children.length && (target.textContent = target.title));
  }
  for (const name of root.querySelectorAll("[data-link]")) {
    if (subpages.has(name.dataset.link)) {
      const link = document.createElementNS(name.namespaceURI, "a");
      link.setAttribute("href", "#" + name.dataset.link);
      if (name.matches("td")) {
        link.append(...name.childNodes);
        name.append(link);
      } else {
        name.replaceWith(link);
        link.append(name);
      }
    }
  }
  for (const lines of root.querySelectorAll("pre")) {
    const copy = create("button", { className: "copy", textContent: "Copy" });
    // The clipboard's newer interface is not there for a page that is served without TLS.
    copy.addEventListener("click", () => {
      getSelection().selectAllChildren(lines);
      copy.textContent = document.execCommand("copy") ? "Copied" : "Now press Ctrl-C";
    });
    lines.after(copy);
  }
}

function follow() {
  const subpage = subpages.get(location.hash.slice(1));
  main.hidden = Boolean(subpage);
  article.replaceChildren(subpage ? subpage.content.cloneNode(true) : "");
  enliven(article);
  if (subpage) article.querySelector("h2").focus({ preventScroll: true });
  if (subpage) scrollTo(0, 0);
}

enliven(main);
follow();
addEventListener("hashchange", follow);
@endraw
</script>

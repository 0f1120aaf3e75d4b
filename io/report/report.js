// Lays out the document. Text reaches the page through textContent only, so it stays text.
function add(parent, tag, text = "", properties = {}) {
    return parent.appendChild(Object.assign(document.createElement(tag), { textContent: text }, properties));
}

function compareCells(a, b) {
    return isNaN(a) || isNaN(b) ? a.localeCompare(b, "en", { numeric: true }) : a - b;
}

function addTable(parent, { header, rows, searchable }) {
    const search = searchable && add(parent, "input", "", { type: "search", placeholder: "Search", ariaLabel: "Search" });
    const table = add(add(parent, "div", "", { className: "table" }), "table");
    const head = add(add(table, "thead"), "tr");
    const body = add(table, "tbody");
    const lines = rows.map((cells) => {
        const element = add(body, "tr");
        cells.forEach((cell) => add(element, "td", cell, cell.length > 40 ? { title: cell } : {}));
        return { cells, element, text: cells.join("\t").toLowerCase() };
    });
    header.forEach((name, column) => {
        const heading = add(head, "th", searchable ? "" : name);
        if (!searchable) return;
        add(heading, "button", name).onclick = () => {
            const sign = heading.ariaSort === "ascending" ? -1 : 1;
            for (const other of head.children) other.ariaSort = null;
            heading.ariaSort = sign > 0 ? "ascending" : "descending";
            lines.sort((a, b) => sign * compareCells(a.cells[column], b.cells[column]));
            body.append(...lines.map((line) => line.element));
        };
    });
    if (searchable) {
        search.oninput = () => lines.forEach((line) => (line.element.hidden = !line.text.includes(search.value.toLowerCase())));
    }
}

async function addPlot(parent, plot) {
    const figure = add(parent, "figure");
    const view = new vega.View(vega.parse(specification(plot)), { renderer: "svg", container: add(figure, "div"), hover: true });
    await view.runAsync();
    const href = "data:image/svg+xml;charset=utf-8," + encodeURIComponent(await view.toSVG());
    add(add(figure, "figcaption"), "a", "Save as SVG", { href, download: plot.title.replace(/\W+/g, "-").toLowerCase() + ".svg" });
}

const report = JSON.parse(document.getElementById("document").textContent);
const main = document.querySelector("main");
document.title = report.title;
add(main, "h1", report.title);
const drawing = report.sections.flatMap(({ title, paragraphs, tables, plots }) => {
    const section = add(main, "section");
    add(section, "h2", title);
    paragraphs.forEach((paragraph) => add(section, "p", paragraph));
    tables.forEach((table) => addTable(section, table));
    return plots.map((plot) => addPlot(section, plot));
});
Promise.all(drawing).then(() => (main.dataset.state = "drawn"));

// The Vega specification of each kind of plot in document.hpp. Users' text is only ever data, never an expression.
"use strict";

const ink = "#2166ac";
const field = (scale, name, more = {}) => ({ scale, field: name, ...more });
const value = (constant) => ({ value: constant });
const from = (...names) => ({ data: "points", fields: names });
const linear = (name, domain, more = {}) => ({ name, type: "linear", domain, range: name === "x" ? "width" : "height", nice: true, zero: true, ...more });
const band = (name, source, padding) => ({ name, type: "band", domain: { data: "points", field: source }, range: name === "x" ? "width" : "height", padding });
const colours = (more = {}) => ({ name: "colour", type: "ordinal", domain: { data: "points", field: "series" }, range: { scheme: "tableau10" }, ...more });
const mark = (type, enter, data = "points") => ({ type, from: { data }, encode: { enter } });
const distinct = (points, name) => new Set(points.map((point) => point[name])).size;
const legend = (points, channel) => (distinct(points, "series") > 1 ? [{ [channel]: "colour", labelLimit: 260 }] : []);
const middle = (scale, name) => field(scale, name, { band: 0.5 });

function curves(points, interpolate) {
    const line = mark("line", { x: field("x", "x"), y: field("y", "y"), stroke: field("colour", "series"), strokeWidth: value(1.8), interpolate: value(interpolate) }, "curve");
    return {
        width: 320,
        scales: [linear("x", from("x"), { zero: false }), linear("y", from("y")), colours()],
        legends: legend(points, "stroke"),
        marks: [{ type: "group", from: { facet: { name: "curve", data: "points", groupby: "series" } }, marks: [line] }],
    };
}

const kinds = {
    lines: (points) => curves(points, "linear"),
    steps: (points) => curves(points, "step-after"),
    intervals(points) {
        const count = distinct(points, "series");
        const place = { y: field("y", "label", { offset: middle("within", "series") }) };
        return {
            width: 320,
            height: distinct(points, "label") * (12 + 9 * count),
            scales: [linear("x", from("low", "high", "y"), { zero: false }), band("y", "label", 0.25), colours(),
                { ...band("within", "series", 0), range: [0, { signal: "bandwidth('y')" }] }],
            legends: legend(points, "fill"),
            marks: [
                mark("rule", { ...place, x: field("x", "low"), x2: field("x", "high"), stroke: field("colour", "series"), strokeWidth: value(2) }),
                mark("symbol", { ...place, x: field("x", "y"), fill: field("colour", "series"), size: value(55) }),
            ],
        };
    },
    bars: () => ({
        scales: [band("x", "label", 0.15), linear("y", from("y"))],
        marks: [mark("rect", { x: field("x", "label"), width: { scale: "x", band: 1 }, y: field("y", "y"), y2: { scale: "y", value: 0 }, fill: value(ink) })],
    }),
    histogram: () => ({
        width: 560,
        scales: [linear("x", from("low", "high"), { zero: false }), linear("y", from("y"))],
        marks: [mark("rect", { x: field("x", "low"), x2: field("x", "high", { offset: -0.5 }), y: field("y", "y"), y2: { scale: "y", value: 0 }, fill: value(ink) })],
    }),
    heatmap(points) {
        const extent = Math.max(1e-9, ...points.map((point) => Math.abs(point.y)));
        return {
            width: 24 * distinct(points, "label"),
            height: 17 * distinct(points, "series"),
            scales: [band("x", "label", 0.05), band("y", "series", 0.05), { name: "colour", type: "linear", domain: [-extent, extent], range: { scheme: "redblue" }, reverse: true }],
            legends: [{ fill: "colour", type: "gradient" }],
            marks: [mark("rect", { x: field("x", "label"), y: field("y", "series"), width: { scale: "x", band: 1 }, height: { scale: "y", band: 1 }, fill: field("colour", "y"), tooltip: { field: "y" } })],
        };
    },
    boxes: () => ({
        width: 240,
        data: [{ name: "boxes", source: "points", transform: [{ type: "aggregate", groupby: ["label"], fields: Array(5).fill("y"), ops: ["min", "q1", "median", "q3", "max"] }] }],
        scales: [band("x", "label", 0.4), linear("y", from("y"), { zero: false })],
        marks: [
            mark("rule", { x: middle("x", "label"), y: field("y", "min_y"), y2: field("y", "max_y") }, "boxes"),
            mark("rect", { x: field("x", "label"), width: { scale: "x", band: 1 }, y: field("y", "q1_y"), y2: field("y", "q3_y"), fill: value("#bcd6ec"), stroke: value(ink) }, "boxes"),
            mark("rule", { x: field("x", "label"), x2: field("x", "label", { band: 1 }), y: field("y", "median_y"), strokeWidth: value(2) }, "boxes"),
        ],
    }),
    // Lengths differ a hundredfold, so each protein is drawn at full width with its length beside it.
    proteins(points) {
        const row = { y: middle("y", "label") };
        return {
            width: 640,
            height: 18 * distinct(points, "label"),
            data: [{ name: "chains", source: "points", transform: [{ type: "aggregate", groupby: ["label", "high"] }] }],
            scales: [linear("x", [0, 100]), band("y", "label", 0), colours({ domain: ["high", "medium", "low", "none"], range: ["#b2182b", "#ef8a62", "#67a9cf", "#c4c9d0"] })],
            legends: [{ fill: "colour", title: "Confidence", offset: 60 }],
            marks: [
                mark("rule", { ...row, x: value(0), x2: { signal: "width" }, stroke: value("#8892a0") }, "chains"),
                mark("text", { ...row, x: { signal: "width + 8" }, baseline: value("middle"), text: { signal: "datum.high + ' aa'" } }, "chains"),
                mark("symbol", { ...row, x: { scale: "x", signal: "100 * datum.x / datum.high" }, fill: field("colour", "series"), size: value(70),
                    tooltip: { signal: "'Cys' + datum.x + ': ' + datum.y" } }),
            ],
        };
    },
};

function specification({ kind, title, x, y, points: rows }) {
    const points = rows.map(([series, label, x, y, low, high]) => ({ series, label, x, y, low, high })).filter((point) => point.y !== null);
    const { data = [], ...parts } = kinds[kind](points);
    const grid = (name) => parts.scales.find((scale) => scale.name === name).type === "linear";
    return {
        width: 420,
        height: 300,
        padding: 6,
        background: "white",
        title: { text: title, anchor: "start" },
        config: { axis: { gridColor: "#e8ebef", labelFontSize: 11, titleFontSize: 12, titleFontWeight: "normal", labelLimit: 280, tickCount: 6 }, legend: { labelFontSize: 11 } },
        data: [{ name: "points", values: points }, ...data],
        axes: [{ orient: "bottom", scale: "x", title: x, grid: grid("x") }, { orient: "left", scale: "y", title: y, grid: grid("y") }],
        ...parts,
    };
}

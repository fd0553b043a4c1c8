<style>
@raw
:root { color-scheme: light dark; --desk: #f3f5f8; --poor: #b23c00; --low: #8a6100; --good: #00704f; --over: #a03c78; }
@media screen and (prefers-color-scheme: dark) {
  :root { --desk: #12171c; --poor: #ff9463; --low: #f0c24b; --good: #4fd1a5; --over: #eba3cc; }
}
* { box-sizing: border-box; }
body { margin: 0 auto; max-width: 1240px; padding: 20px 16px 40px; font: 15px/1.45 system-ui, sans-serif; color: var(--ink); background: var(--desk); overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 24px; }
h2 { margin: 28px 0 8px; font-size: 18px; }
h3 { margin: 0 0 8px; font-size: 15px; }
p, ul, .lines { margin: 8px 0; }
.lines p { margin: 2px 0; }
ul { padding-left: 20px; }
header p, .remark, .unknown { color: var(--quiet); }
.box, .headline div, dl.card, .scroll { background: var(--context); border: 1px solid var(--rule); border-radius: 8px; }
.box, dl.card { padding: 12px 14px; }
.headline { display: flex; flex-wrap: wrap; gap: 10px; margin: 16px 0; }
.headline div { flex: 1 1 124px; display: flex; flex-direction: column; justify-content: space-between; padding: 10px 12px; container-type: inline-size; }
.headline dt { font-size: 13px; color: var(--quiet); }
.headline dd { margin: 0; font-size: 24px; font-size: min(24px, 145cqi / var(--letters)); line-height: 35px; font-weight: 600; white-space: nowrap; }
dl.card { display: grid; grid-template-columns: fit-content(45%) 1fr; gap: 4px 18px; margin: 12px 0; }
dl.card dt { color: var(--quiet); }
dl.card dd { margin: 0; }
.aligned { display: grid; grid-template-columns: repeat(var(--columns), max-content) minmax(0, 1fr); gap: 2px 10px; margin: 8px 0; font-size: 13px; }
.aligned > div { display: contents; }
.aligned .side-r { text-align: right; }
/* A box is too narrow for five columns, so its advice takes a line below each row. */
section .aligned { grid-template-columns: repeat(var(--columns), auto); }
section .aligned span:last-child { grid-column: 1 / -1; padding: 0 0 3px 12px; border-bottom: 1px solid var(--rule); }
section .aligned span:last-child::before { content: "Advised: "; color: var(--quiet); }
section .aligned > div:first-child span:last-child { display: none; }
.tiles { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(362px, 100%), 1fr)); gap: 12px; margin: 12px 0; }
.tiles ul { margin-bottom: 0; font-size: 14px; }
.chart { display: block; width: 100%; min-width: 332px; max-width: 460px; height: auto; }
.picture { overflow-x: auto; }
a { color: var(--blue); }
.chart a text { fill: var(--blue); text-decoration: underline; }
h2:focus { outline: none; }
[hidden] { display: none !important; }
.copy { margin: 0 10px 8px 0; font: inherit; font-size: 13px; padding: 3px 12px; cursor: pointer; }
.count { margin-left: 10px; color: var(--quiet); }
pre { margin: 8px 0; padding: 8px 10px; background: var(--desk); border: 1px solid var(--rule); border-radius: 6px; font: 13px/1.5 ui-monospace, monospace; white-space: pre-wrap; user-select: all; }
.scroll { overflow: auto; max-height: 75vh; margin: 8px 0 12px; }
table { width: 100%; border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums; }
th, td { padding: 5px 9px; text-align: left; white-space: nowrap; border-bottom: 1px solid var(--rule); }
th { position: sticky; top: 0; background: var(--context); white-space: normal; overflow-wrap: normal; vertical-align: bottom; }
th button { all: unset; cursor: pointer; text-align: inherit; }
th:first-child, td:first-child { position: sticky; left: 0; background: var(--context); }
th { z-index: 1; }
th:first-child { z-index: 2; }
th button::after { content: "\a0↕"; font-size: 11px; color: var(--quiet); }
th button:focus-visible { outline: 2px solid var(--blue); }
th[aria-sort=ascending] button::after { content: " ▲"; font-size: 10px; }
th[aria-sort=descending] button::after { content: " ▼"; font-size: 10px; }
td[title] { cursor: help; }
@media (max-width: 600px) {
  body { padding-inline: 8px; }
  .picture { padding-inline: 4px; }
  .lines p { margin: 7px 0; }
  th, td { padding-inline: 6px; }
  td.long { min-width: 34vw; white-space: normal; }
  h1 { font-size: 20px; }
  h2 { margin-top: 18px; }
  header p { margin: 0; }
  .headline { gap: 6px; margin: 10px 0; }
  .headline div { flex-basis: 104px; padding: 6px 8px; }
  .headline dt { font-size: 12px; line-height: 1.25; }
  .headline dd { font-size: min(21px, 130cqi / var(--letters)); line-height: 28px; }
}
.number { text-align: right; }
.poor { color: var(--poor); font-weight: 600; }
.low { color: var(--low); }
.good { color: var(--good); }
.over { color: var(--over); }
input { width: min(100%, 280px); padding: 6px 10px; font: inherit; color: inherit; background: var(--context); border: 1px solid var(--rule); border-radius: 6px; }
.warnings { margin: 12px 0; border-left: 4px solid var(--low); }
@media print {
  body { max-width: none; padding: 0; background: none; font-size: 11px; print-color-adjust: exact; }
  input, .copy { display: none; }
  .scroll { overflow: visible; max-height: none; }
  table { font-size: 8px; }
  th, td { padding: 2px 3px; white-space: normal; overflow-wrap: normal; }
  th, th:first-child, td:first-child { position: static; }
  /* Chromium draws no button in the headings that it repeats on each sheet. */
  th button { display: contents; }
  th:not([aria-sort]) button::after { content: none; }
  .tiles { grid-template-columns: 1fr 1fr; }
  .box, tr, dl { break-inside: avoid; }
  h2 { break-after: avoid; }
}
@endraw
</style>

import { Markup } from './markup';

export const STYLE = new Markup(`
:root { color-scheme: light; --ink: #1c2530; --soft: #55616e; --line: #d9dfe6; --accent: #0b5c8a; }
* { box-sizing: border-box; }
body { margin: 0; background: #eef1f4; color: var(--ink); overflow-wrap: anywhere;
  font: 14px/1.55 Inter, system-ui, 'Segoe UI', Helvetica, Arial, sans-serif; font-variant-numeric: tabular-nums; }
main { max-width: 860px; margin: 24px auto; padding: 48px 56px; background: #fff; }
h1 { margin: 0 0 4px; font-size: 2em; line-height: 1.2; }
h2 { margin: 2em 0 .7em; padding-bottom: .25em; border-bottom: 2px solid var(--accent); font-size: 1.3em; break-after: avoid; }
header p { margin: 0; color: var(--soft); }
li { margin: .25em 0; }
.notice, .cautions { margin: 1em 0; padding: .6em 1em; border-left: 3px solid var(--accent); background: #eef5fa; }
.cautions { border-color: #b36b00; background: #fdf5e6; }
.cautions ul { margin: .2em 0; padding-left: 1.2em; }
.note { white-space: pre-wrap; }
.unfilled { color: #7d4b00; }
.tiles { display: flex; gap: 10px; margin: 1em 0; }
.tiles div { flex: 1; padding: .6em .9em; border: 1px solid var(--line); border-radius: 6px; }
.tiles b { display: block; font-size: 1.6em; }
.tiles span { color: var(--soft); font-size: .9em; }
table { width: 100%; margin: 1.3em 0; border-collapse: collapse; font-size: .92em; }
caption, figcaption { padding-bottom: .35em; font-size: 13px; font-weight: 600; text-align: left; break-after: avoid; }
th, td { padding: .35em .8em .35em 0; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top; }
thead th { border-bottom-color: var(--soft); color: var(--soft); font-weight: 600; }
tbody th { min-width: 8em; font-weight: 500; }
td { min-width: 5.3em; }
table:has(thead th:nth-child(6)) { table-layout: fixed; font-size: .85em; }
small { display: block; color: var(--soft); font-weight: 400; }
.figures { orphans: 1; widows: 1; }
figure { display: inline-block; width: 50%; margin: .7em 0; padding-right: 12px; vertical-align: top; }
figure > svg { display: block; width: 100%; }
svg text { fill: var(--soft); font-size: 10px; }
svg .axis { fill: var(--ink); font-size: 11px; }
.grid { stroke: #e6eaef; }
.legend { display: flex; flex-wrap: wrap; gap: 0 12px; padding-left: 14%; color: var(--soft); font-size: .82em; }
.legend svg { width: 22px; height: 8px; margin-right: 4px; }
figure, tr, li, .short, .tiles, .notice { break-inside: avoid; }
@page { size: A4; margin: 18mm 16mm; @bottom-right { content: counter(page) ' of ' counter(pages); font: 9px sans-serif; } }
@media print {
  body { background: none; font-size: 12.5px; print-color-adjust: exact; }
  main { max-width: none; margin: 0; padding: 0; }
}
`);

import { Markup } from '../drawing/markup';

export const STYLE = new Markup(`
:root { color-scheme: light; --ink: #1c2530; --soft: #55616e; --line: #d9dfe6; --accent: #0b5c8a; }
* { box-sizing: border-box; }
body { margin: 0; background: #eef1f4; color: var(--ink); overflow-wrap: anywhere;
  font: 14px/1.5 Arial, Helvetica, sans-serif; font-variant-numeric: tabular-nums; }
main { max-width: 880px; margin: 24px auto; padding: 48px 56px; background: #fff; }
h1 { margin: 0 0 4px; font-size: 2em; line-height: 1.2; }
h2 { margin: 1.6em 0 .7em; padding-bottom: .25em; border-bottom: 2px solid var(--accent); font-size: 1.4em; }
h3 { margin: 1.4em 0 .4em; font-size: 1.1em; }
h2, h3, caption, thead { break-after: avoid; }
header p { margin: 0; color: var(--soft); }
p { margin: .6em 0; white-space: pre-wrap; }
li { margin: .25em 0; }
.notice, .cautions { margin: 1em 0; padding: .6em 1em; border-left: 3px solid var(--accent); background: #eef5fa; }
.cautions { border-color: #b36b00; background: #fdf5e6; }
.cautions ul { margin: .2em 0; padding-left: 1.2em; }
.unfilled { color: #7d4b00; }
.indented { display: block; padding-left: 1em; }
.short, .long { margin: 1.3em 0; }
table { width: 100%; border-collapse: collapse; table-layout: fixed; font-size: .9em; line-height: 1.3; }
table:has(thead th:nth-child(7)) { font-size: .8em; }
caption, figcaption { padding: .35em 0; font-size: 12px; text-align: left; }
th, td { padding: .3em .5em .3em 0; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top; }
thead th { border-block: 1px solid var(--soft); }
tbody th { font-weight: 400; }
small, .footnote { display: block; color: var(--soft); font-weight: 400; }
.footnote { font-size: .82em; break-before: avoid; }
section { orphans: 1; widows: 1; }
p, li { orphans: 2; widows: 2; }
figure { margin: .9em 0; }
figure.half { display: inline-block; width: 50%; padding-right: 12px; vertical-align: top; }
figure > svg { display: block; max-width: 100%; height: auto; }
figure, tr, li, .short, .notice { break-inside: avoid; }
@page { size: A4; margin: 18mm 16mm; @bottom-right { content: counter(page) ' of ' counter(pages); font: 9px sans-serif; } }
@media print {
  body { background: none; font-size: 12.5px; print-color-adjust: exact; }
  main { max-width: none; margin: 0; padding: 0; }
  .supplementary { break-before: page; }
}
`);

// A score on paper as one page, which prints as the card and adds up on screen. It loads nothing.
import { sha256 } from '@noble/hashes/sha2.js';
import { utf8ToBytes } from '@noble/hashes/utils.js';
import { changesVerdict } from '../../cautions';
import type { Dataset } from '../../data/dataset';
import { InputError } from '../../errors';
import { formatEstimate } from '../../evaluation/wording';
import { scoredUnit } from '../../experiment/model/trained-model';
import { oneCaseSentence } from '../sections/equation';
import { readModelFile, type ModelFile } from '../../models/model-file';
import { scoreCardOf, type CardItem } from '../../models/score-card';
import { shareModel } from '../../models/share';
import { RESEARCH_USE_NOTICE } from '../../product';
import { inert, mapStrings } from '../../strings';
import { counted } from '../../wording';
import { plainText, sentencesOf, type TableBlock } from '../document';
import { Markup, markup } from '../drawing/markup';
import { cutOffSentences, itemLines, NO_RISKS, riskTable, riskWords } from '../sections/card';

/** The same in every file, so that the page's policy can name it. Users' text never enters it. */
const SCRIPT = `
const form = document.querySelector('form');
const output = document.querySelector('output');
function show() {
  const points = [...new FormData(form).values()].map(Number);
  const left = form.querySelectorAll('fieldset').length - points.length;
  const total = points.reduce((a, b) => a + b, 0);
  output.textContent = left > 0 ? 'Items still to choose: ' + left : JSON.parse(output.dataset.answers)[total];
}
form.addEventListener('change', show);
form.addEventListener('reset', () => setTimeout(show));
addEventListener('pageshow', show);
`;

const STYLE = `
body { max-width: 760px; margin: 24px auto; padding: 0 16px; color: #1c2530; background: #fff; overflow-wrap: anywhere;
  font: 14px/1.35 Arial, Helvetica, sans-serif; font-variant-numeric: tabular-nums; }
h1 { margin: 0; font-size: 1.6em; }
p { margin: .6em 0; }
.items { display: grid; grid-template-columns: repeat(auto-fit, minmax(280px, 1fr)); gap: 8px 12px; }
fieldset { min-width: 0; margin: 0; padding: 2px 8px 4px; border: 1px solid #aab3bd; border-radius: 4px; }
legend { padding: 0 4px; font-weight: 700; text-align: left; }
label { display: flex; align-items: baseline; gap: 6px; padding: 1px 4px; cursor: pointer; }
label:has(:checked) { background: #dcedf7; }
label b { margin-left: auto; white-space: nowrap; }
.total { position: sticky; bottom: 0; display: flex; justify-content: space-between; gap: 12px; padding: 10px 12px;
  background: #dcedf7; font-size: 1.2em; font-weight: 700; }
h2 { margin: .6em 0 .3em; font-size: 1em; }
ul { columns: 160px; margin: 0; padding: 0; list-style: none; }
li b { display: inline-block; width: 5.5em; text-align: right; }
footer { color: #55616e; font-size: .85em; }
@page { size: A4; margin: 14mm; }
@media print { body { margin: 0; padding: 0; font-size: 12px; } .total { position: static; } button { display: none; } }
`;

const itemMarkup = (item: CardItem, at: number) =>
  markup`<fieldset><legend>${item.title}</legend>${itemLines(item).map(
    ({ words, points }) =>
      markup`<label><input type="radio" name="item${at}" value="${points}"><span>${words}</span><b>${points}</b></label>`,
  )}</fieldset>\n`;

const risksMarkup = ({ caption, rows }: TableBlock) =>
  markup`<h2>${caption}</h2><ul>${rows.map(([total, risk]) => markup`<li><b>${plainText(total)}:</b> ${plainText(risk)}</li>`)}</ul>`;

/** It is made from the copy that `shareModel` lets out. `table` is the one that the model was trained on. */
export function toCalculator(file: ModelFile, table?: Dataset): string {
  if (!scoreCardOf(file.model)) throw new InputError('Only a score on paper can be saved as a calculator.');
  // The key hides hashes that the page leaves out.
  const shared = shareModel(file, { table, key: new Uint8Array(32) });
  const copy = shared.text === null ? null : mapStrings(readModelFile(utf8ToBytes(shared.text)), inert);
  const card = copy && scoreCardOf(copy.model);
  if (!copy || !card) throw new InputError(shared.description.join(' '));
  const { metrics, scored, test, spec, cautions, appVersion } = copy.training;
  const answers = card.risks.map(({ total, risk }) => [
    total,
    `${counted(total, 'point')}${risk === null ? '' : `: the risk of ${card.of} is ${riskWords(risk)}`}`,
  ]);
  const [risks, unit] = [riskTable(card), scoredUnit(copy.model)];
  const scriptHash = btoa(String.fromCharCode(...sha256(utf8ToBytes(SCRIPT))));
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${scriptHash}'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${copy.name}</title><style>${new Markup(STYLE)}</style></head>
<body><main><h1>${copy.name}</h1>
<p>Points for ${card.of}. Choose one line for each item, and add up the points.</p>
<form autocomplete="off"><div class="items">${card.items.map(itemMarkup)}</div>
<p class="total"><output data-answers="${JSON.stringify(Object.fromEntries(answers))}">Total:</output><button type="reset">Clear</button></p></form>
${risks ? risksMarkup(risks) : markup`<p>${NO_RISKS}</p>`}
<p>${sentencesOf([cutOffSentences(card, spec.targetSensitivity), oneCaseSentence(copy.model)]).join(' ')}</p></main>
<footer><p>The AUC was ${formatEstimate(metrics.auc, 'auc')} in cross-validation on ${counted(scored, unit)}${test && `, and ${formatEstimate(test.metrics.auc, 'auc')} on a test set of ${counted(test.cases, unit)}`}.
The risks are for patients like those. ${cautions.find(changesVerdict)?.text}</p>
<p>${RESEARCH_USE_NOTICE} Made with Consilium ${appVersion}. This page holds no case, and sends nothing.</p></footer>
<script>${new Markup(SCRIPT)}</script></body></html>
`.text;
}

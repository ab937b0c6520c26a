// One self-contained page about one or two systems.
import { createHash } from 'node:crypto';
import { disfluencyCurve, scoresByLength } from '../breakdown.js';
import { compareSystems } from '../compare.js';
import { countErrors } from '../errors/find-errors.js';
import { requireTrees } from '../pair.js';
import { escapeMarkup } from '../../core/output/drawing/markup.js';
import { drawBarChart, drawLineChart, SERIES_COLOURS } from './score-charts.js';
import { compareResult } from './compare-result.js';
import { SCRIPT, STYLE } from './html-page.js';
import { packSentences, type ReportSystem } from './html-sentences.js';
import { scoreResult } from './score-result.js';
import { cellText, numericColumns, type Table, type TableCell } from './table.js';

function tableHtml(table: Table, prefix = ''): string {
  const numeric = numericColumns(table);
  const row = (cells: readonly TableCell[], tag: string): string =>
    `<tr>${cells.map((cell, column) => `<${tag}${numeric[column] ? ' class="figure"' : ''}>${escapeMarkup(cellText(cell))}</${tag}>`).join('')}</tr>`;
  return (
    `<table><caption>${escapeMarkup(prefix + table.title)}</caption><thead>${row(table.columns, 'th')}</thead>` +
    `<tbody>${table.rows.map((cells) => row(cells, 'td')).join('')}</tbody></table>`
  );
}

const tableRow = (tables: readonly Table[], prefix?: string): string =>
  `<div class="tables">${tables.map((table) => tableHtml(table, prefix)).join('')}</div>`;

const figure = (caption: string, svg: string): string =>
  `<figure><figcaption>${caption}</figcaption>${svg}</figure>`;

function lengthFigure(systems: readonly ReportSystem[]): string {
  const xLabels = scoresByLength(systems.flatMap(({ counts }) => counts)).map(({ group }) => group);
  const series = systems.map(({ counts }) =>
    scoresByLength(counts).map(({ group, f1 }) => ({ x: xLabels.indexOf(group), y: f1 })),
  );
  return figure(
    'F1 by sentence length',
    drawLineChart({ xTitle: 'Words', yTitle: 'Parse F1', xLabels, series, dots: true }),
  );
}

function curveFigure(systems: readonly ReportSystem[]): string {
  const xLabels = ['0', '20', '40', '60', '80', '100'];
  const series = systems.map(
    (system) =>
      disfluencyCurve(system)?.points.map(({ recall, precision }) => ({ x: recall / 20, y: precision })) ??
      [],
  );
  if (series.flat().length === 0) return '';
  const chart = drawLineChart({ xTitle: 'Recall', yTitle: 'Precision', xLabels, series, dots: false });
  return figure('Reparandum words, at thresholds from 0.01 to 0.99', chart);
}

function errorFigure(systems: readonly ReportSystem[], types: readonly string[]): string {
  if (types.length === 0) return '<p>There are no errors.</p>';
  const counts = systems.map(({ errors }) => countErrors(errors.flat()));
  const rows = types.map((name) => ({
    name,
    values: counts.map((own) => own.find(({ type }) => type === name)?.errors ?? 0),
  }));
  return figure('Errors by type', drawBarChart('Errors by type', rows));
}

function filters(types: readonly string[], systemCount: number): string {
  const select = (name: string, options: Record<string, string>): string =>
    `<select name="${name}" aria-label="${name}">${Object.entries(options)
      .map(([value, label]) => `<option value="${escapeMarkup(value)}">${escapeMarkup(label)}</option>`)
      .join('')}</select>`;
  const outcomes = {
    ...(types.length > 0 && { wrong: 'With errors' }),
    all: 'All sentences',
    right: 'Without errors',
    ...(systemCount === 2 && { a: 'A is better', b: 'B is better' }),
  };
  return [
    '<form id="filters"><input name="words" type="search" placeholder="Words or id" aria-label="words">',
    select('outcome', outcomes),
    select('type', { '': 'Any error type', ...Object.fromEntries(types.map((type) => [type, type])) }),
    select('fluency', { '': 'Fluent or not', fluent: 'Fluent', disfluent: 'Disfluent' }),
    select('order', { file: 'In file order', worst: 'Worst first', shortest: 'Shortest first' }),
    '<output name="count" class="note"></output></form>',
  ].join('');
}

/** `given` is one system, or two that were paired with the same gold trees. */
export function writeHtmlReport(goldName: string, given: readonly ReportSystem[]): string {
  given.forEach(requireTrees);
  const isPair = given.length === 2;
  const letterOf = (index: number): string => (isPair ? `${'AB'[index]}: ` : '');
  const systems = given.map((system, index) => ({ ...system, name: letterOf(index) + system.name }));
  const types = countErrors(systems.flatMap(({ errors }) => errors.flat())).map(({ type }) => type);

  const totals = systems.map((system, index) =>
    tableRow(scoreResult(system, system.counts).tables, letterOf(index)),
  );
  const breakdowns = systems.map((system, index) =>
    tableRow(scoreResult(system, system.counts, ['fluency', 'length', 'label']).tables, letterOf(index)),
  );
  const [difference, reductions] = isPair ? compareResult(compareSystems(systems[0], systems[1])).tables : [];
  const lead = difference ? [tableRow([difference])] : totals;
  const further = [...(reductions ? [tableRow([reductions])] : []), ...(isPair ? totals : []), ...breakdowns];

  const legend = systems.map(
    ({ name }, index) =>
      `<p><span class="swatch" style="background:${SERIES_COLOURS[index]}"></span>${escapeMarkup(name)}</p>`,
  );
  const data = JSON.stringify(packSentences(systems)).replaceAll('<', '\\u003c');
  const scriptHash = createHash('sha256').update(SCRIPT).digest('base64');
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${scriptHash}'">
<title>Parse report: ${escapeMarkup(given.map(({ name }) => name).join(' and '))}</title>
<style>${STYLE}</style>
<header><h1>Parse report</h1><p>Gold: ${escapeMarkup(goldName)}. Recipe: ${escapeMarkup(systems[0].recipe.name)}.</p>${legend.join('')}</header>
<div class="columns">
<section><h2>Scores</h2>${lead.join('')}${lengthFigure(systems)}</section>
<section><h2>Errors</h2>${errorFigure(systems, types)}${curveFigure(systems)}</section>
</div>
<details><summary>More tables</summary>${further.join('')}</details>
<h2>Sentences</h2>
<p class="note">A <mark>missed</mark> bracket is marked in the gold tree, and an <mark class="extra">extra</mark> one in the predicted tree.
Reparanda are shaded. Where times are known, the bar shows each word's length and the pauses.</p>
${filters(types, systems.length)}
<div id="sentences"></div>
<button id="more">Show more</button>
<noscript>The sentences need JavaScript.</noscript>
<script type="application/json" id="data">${data}</script>
<script type="module">${SCRIPT}</script>
</html>
`;
}

// One self-contained page about one or two systems. Its script and style are in browser/.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import kebabCase from 'lodash-es/kebabCase.js';
import { escapeMarkup } from '../../core/output/drawing/markup.js';
import { packagePath } from '../../node/package-path.js';
import { scoresByLength } from '../breakdown.js';
import { compareSystems } from '../compare.js';
import { countErrors, type ErrorScheme } from '../errors/find-errors.js';
import { requireTrees } from '../pair.js';
import { compareResult } from './compare-result.js';
import { curveChart, errorChart, lengthChart } from './html-charts.js';
import { packSentences, type ReportSystem } from './html-sentences.js';
import { type ReportData, SYSTEM_LETTERS } from './report-data.js';
import type { DrawnChart } from './score-charts.js';
import { scoreResult } from './score-result.js';
import { cellText, numericColumns, type Table, type TableCell, writeTables } from './table.js';

function saveLink(label: string, title: string, extension: string, content: string): string {
  const address = `data:application/octet-stream;base64,${Buffer.from(content).toString('base64')}`;
  const name = `${kebabCase(title)}.${extension}`;
  return `<a href="${address}" download="${escapeMarkup(name)}" aria-label="${label} of ${escapeMarkup(title)}">${label}</a>`;
}

const figure = (title: string, links: readonly string[], content: string): string =>
  `<figure><figcaption>${escapeMarkup(title)}<span class="save">${links.join('')}</span></figcaption>${content}</figure>`;

function tableFigure(table: Table): string {
  const { title } = table;
  const numeric = numericColumns(table);
  const row = (cells: readonly TableCell[], tag: string): string =>
    `<tr>${cells.map((cell, column) => `<${tag}${numeric[column] ? ' class="number"' : ''}>${escapeMarkup(cellText(cell))}</${tag}>`).join('')}</tr>`;
  const links = [
    saveLink('CSV', title, 'csv', writeTables([table], 'csv')),
    saveLink('LaTeX', title, 'tex', writeTables([table], 'latex')),
  ];
  return figure(
    title,
    links,
    `<div class="table" tabindex="0" role="group" aria-label="${escapeMarkup(title)}"><table><thead>${row(table.columns, 'th')}</thead>` +
      `<tbody>${table.rows.map((cells) => row(cells, 'td')).join('')}</tbody></table></div>`,
  );
}

const chartFigure = ({ title, linked, plain }: DrawnChart): string =>
  figure(title, [saveLink('Save SVG', title, 'svg', plain)], `<div class="drawing">${linked}</div>`);

/** The tables that lead the page, and those that are folded away. */
function tablesOf(systems: readonly ReportSystem[], prefixes: readonly string[]): [Table[], Table[]] {
  const ofEach = (by?: Parameters<typeof scoreResult>[2]): Table[] =>
    systems.flatMap((system, index) =>
      scoreResult(system, system.counts, by).tables.map((table) => ({
        ...table,
        title: prefixes[index] + table.title,
      })),
    );
  const breakdowns = ofEach(['fluency', 'length', 'label']);
  if (systems.length === 1) return [ofEach(), breakdowns];
  const [difference, ...reductions] = compareResult(compareSystems(systems[0], systems[1], {}, false)).tables;
  return [[difference], [...reductions, ...ofEach(), ...breakdowns]];
}

/** `given` is one system, or two that were paired with the same gold trees. `scheme` is that of their errors. */
export function writeHtmlReport(
  goldName: string,
  given: readonly ReportSystem[],
  scheme: ErrorScheme = 'speech',
): string {
  given.forEach(requireTrees);
  const prefixes = given.map((_, index) => (given.length === 2 ? `${SYSTEM_LETTERS[index]}: ` : ''));
  const systems = given.map((system, index) => ({ ...system, name: prefixes[index] + system.name }));
  const data: ReportData = {
    systemNames: systems.map(({ name }) => name),
    errorTypes: countErrors(systems.flatMap(({ errors }) => errors.flat())).map(({ type }) => type),
    lengths: scoresByLength(systems.flatMap(({ counts }) => counts)).map(({ group }) => group),
    ...packSentences(systems, scheme),
  };
  const [lead, further] = tablesOf(systems, prefixes).map((tables) => tables.map(tableFigure).join(''));
  const lines = [lengthChart(systems, data.lengths), curveChart(systems) ?? []].flat().map(chartFigure);
  const bars =
    data.errorTypes.length > 0
      ? chartFigure(errorChart(systems, data.errorTypes))
      : '<p>There are no errors.</p>';

  const [script, style] = ['js', 'css'].map((kind) =>
    readFileSync(packagePath(`dist/report/report.${kind}`), 'utf8'),
  );
  const scriptHash = createHash('sha256').update(script).digest('base64');
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${scriptHash}'">
<title>Parse report: ${escapeMarkup(given.map(({ name }) => name).join(' and '))}</title>
<style>${style}</style>
<header><h1>Parse report</h1><p>Gold: ${escapeMarkup(goldName)}. Recipe: ${escapeMarkup(systems[0].recipe.name)}.</p>
${data.systemNames.map((name) => `<p>${escapeMarkup(name)}</p>`).join('')}</header>
<main>
<section id="summary" aria-labelledby="scores"><h2 id="scores">Scores</h2>
<p class="note screen">Click a bar or a dot for its sentences, or <a href="#show=wrong">go to all that have errors</a>.</p>
<div class="columns"><div>${lead}${lines.join('')}</div><div>${bars}</div></div>
<details id="tables"><summary>More tables</summary><div class="tables">${further}</div></details>
</section>
<section id="sentences" aria-label="Sentences"><noscript>The sentences need JavaScript.</noscript></section>
</main>
<script type="application/json" id="data">${JSON.stringify(data).replaceAll('<', '\\u003c')}</script>
<script type="module">${script}</script>
</html>
`;
}

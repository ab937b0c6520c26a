// What each chart of the report shows, and which sentences its marks lead to.
import { disfluencyCurve, scoresByLength } from '../breakdown.js';
import { countErrors } from '../errors/find-errors.js';
import { MARKED_THRESHOLDS, type ReportSystem } from './html-sentences.js';
import { SYSTEM_LETTERS } from './report-data.js';
import { drawBarChart, drawLineChart, type DrawnChart, type Link } from './score-charts.js';
import { addressOf, type Query } from './sentence-query.js';

type Systems = readonly ReportSystem[];

function linkFor(systems: Systems, system: number, query: Query, label: string): Link {
  if (systems.length === 1)
    return { address: addressOf({ show: query.threshold ? '' : 'wrong', ...query }), label };
  const letter = SYSTEM_LETTERS[system];
  return { address: addressOf({ ...query, errors: letter.toLowerCase() }), label: `${letter}: ${label}` };
}

const namesOf = (systems: Systems): string[] => systems.map(({ name }) => name);

export function lengthChart(systems: Systems, lengths: readonly string[]): DrawnChart {
  const series = systems.map(({ counts }, system) =>
    scoresByLength(counts).map(({ group, f1 }) => ({
      x: lengths.indexOf(group),
      y: f1,
      link: linkFor(systems, system, { length: group }, `${group} words, F1 ${f1.toFixed(2)}`),
    })),
  );
  const axes = { xTitle: 'Words', yTitle: 'Parse F1', xLabels: lengths };
  return drawLineChart({ title: 'F1 by sentence length', seriesNames: namesOf(systems), ...axes, series });
}

/** Undefined if no system gives probabilities. */
export function curveChart(systems: Systems): DrawnChart | undefined {
  const series = systems.map((own, system) =>
    (disfluencyCurve(own)?.points ?? []).map(({ threshold, recall, precision }) => {
      const note = String(threshold);
      const label = `threshold ${note}, precision ${precision.toFixed(1)}, recall ${recall.toFixed(1)}`;
      const link = linkFor(systems, system, { threshold: note }, label);
      return { x: recall / 20, y: precision, ...(MARKED_THRESHOLDS.includes(threshold) && { link, note }) };
    }),
  );
  if (series.flat().length === 0) return undefined;
  const axes = { xTitle: 'Recall', yTitle: 'Precision', xLabels: ['0', '20', '40', '60', '80', '100'] };
  return drawLineChart({
    title: 'Reparandum words by threshold',
    seriesNames: namesOf(systems),
    ...axes,
    series,
  });
}

export function errorChart(systems: Systems, types: readonly string[]): DrawnChart {
  const counts = systems.map(({ errors }) => countErrors(errors.flat()));
  const rows = types.map((type) => ({
    name: type,
    link: { address: addressOf({ type }), label: type },
    bars: counts.map((own, system) => {
      const value = own.find((count) => count.type === type)?.errors ?? 0;
      return { value, link: linkFor(systems, system, { type }, `${type}, ${value}`) };
    }),
  }));
  return drawBarChart({ title: 'Errors by type', seriesNames: namesOf(systems), rows });
}

// A comparison as a figure: each gain with its 95% interval, against a line at zero.
import range from 'lodash-es/range.js';
import { escapeMarkup, px } from '../../core/output/drawing/markup.js';
import { svgDocument } from '../../core/output/drawing/svg-document.js';
import type { Comparison, Measure } from '../compare.js';
import { type CompareBreakdown, MEASURE_NAMES } from './compare-result.js';

interface Gain {
  readonly name: string;
  readonly gain: number;
  readonly interval: readonly [number, number];
}

interface Panel {
  readonly axis: string;
  readonly gains: readonly Gain[];
}

const NAME_WIDTH = 180;
const PLOT_WIDTH = 360;
const WIDTH = NAME_WIDTH + PLOT_WIDTH + 170;
const ROW_HEIGHT = 22;
const AXIS_HEIGHT = 52;
const TITLE_HEIGHT = 60;
/** Rarer types have intervals so wide that they would flatten the rest. */
const MIN_PLOTTED_ERRORS = 30;

function panelOf({ measures, byLength, errorTypes }: Comparison, by?: CompareBreakdown): Panel {
  if (by === 'errors') {
    const common = errorTypes.filter(({ all }) => all.a >= MIN_PLOTTED_ERRORS);
    const gains = (common.length > 0 ? common : errorTypes).flatMap(
      ({ type, all: { reduction, interval } }) =>
        interval ? { name: type, gain: reduction ?? 0, interval } : [],
    );
    return { axis: 'Fewer errors in B, %', gains };
  }
  const rows =
    by === 'length'
      ? byLength.map((band) => [`${band.group} words`, band] as const)
      : Object.entries(measures).map(([measure, test]) => [MEASURE_NAMES[measure as Measure], test] as const);
  return {
    axis: by === 'length' ? 'Gain of B in parse F1' : 'Gain of B in F1',
    gains: rows.map(([name, { difference, interval }]) => ({ name, gain: difference, interval })),
  };
}

/** Round numbers that cover the values and zero. */
function ticksOver(values: readonly number[]): number[] {
  const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
  const rough = (high - low || 1) / 6;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  return range(first, Math.max(first + 1, Math.ceil(high / step)) + 1).map((count) =>
    Number((count * step).toPrecision(6)),
  );
}

const signed = (value: number): string => `${value < 0 ? '−' : '+'}${Math.abs(value).toFixed(2)}`;

function drawPanel({ axis, gains }: Panel): string {
  const ticks = ticksOver(gains.flatMap(({ gain, interval }) => [gain, ...interval]));
  const [low, high] = [ticks[0], ticks[ticks.length - 1]];
  const xOf = (value: number): number => px(NAME_WIDTH + (PLOT_WIDTH * (value - low)) / (high - low));
  const bottom = gains.length * ROW_HEIGHT;
  const grid = ticks.map(
    (tick) =>
      `<path d="M${xOf(tick)} 0V${bottom}" stroke="${tick === 0 ? '#1c2230' : '#e1e4e8'}"/>` +
      `<text x="${xOf(tick)}" y="${bottom + 15}" text-anchor="middle">${tick}</text>`,
  );
  const rows = gains.map(({ name, gain, interval: [from, to] }, row) => {
    const y = (row + 0.5) * ROW_HEIGHT;
    const fill = from > 0 || to < 0 ? '#1767ad' : '#fff';
    return (
      `<text x="${NAME_WIDTH - 10}" y="${y + 4}" text-anchor="end">${escapeMarkup(name)}</text>` +
      `<path d="M${xOf(from)} ${y}H${xOf(to)}" stroke="#1767ad" stroke-width="2"/>` +
      `<circle cx="${xOf(gain)}" cy="${y}" r="4" fill="${fill}" stroke="#1767ad" stroke-width="1.5"/>` +
      `<text x="${NAME_WIDTH + PLOT_WIDTH + 12}" y="${y + 4}" font-size="11">${signed(gain)} [${signed(from)}, ${signed(to)}]</text>`
    );
  });
  const caption = `${axis}, with 95% intervals; a dot is filled if its interval excludes 0`;
  return `${grid.join('')}${rows.join('')}<text x="${NAME_WIDTH + PLOT_WIDTH / 2}" y="${bottom + 33}" text-anchor="middle">${caption}</text>`;
}

/** One SVG document, with a panel for each breakdown, or for the totals if none is asked for. */
export function drawGains(
  comparison: Comparison,
  [a, b]: readonly string[],
  by: readonly CompareBreakdown[] = [],
): string {
  let [body, height] = ['', TITLE_HEIGHT];
  for (const panel of by.length > 0 ? by.map((name) => panelOf(comparison, name)) : [panelOf(comparison)]) {
    body += `<g transform="translate(0 ${height})">${drawPanel(panel)}</g>\n`;
    height += panel.gains.length * ROW_HEIGHT + AXIS_HEIGHT;
  }
  const headings = [`A: ${a}`, `B: ${b}`, `Paired bootstrap of ${comparison.units} ${comparison.resampled}`];
  const heading = headings.map(
    (line, row) => `<text x="10" y="${16 * (row + 1)}" fill="#556">${escapeMarkup(line)}</text>`,
  );
  return svgDocument({ width: WIDTH, height, title: 'Gains of B over A' }, `${heading.join('')}\n${body}`);
}

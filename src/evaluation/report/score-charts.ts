// The report's charts, as SVG.
import { escapeMarkup, px } from '../../core/output/drawing/markup.js';

/** One for each system. They differ in lightness too, so they survive grey print. */
export const SERIES_COLOURS = ['#27496d', '#e69f00'];

const WIDTH = 480;
const GRID = 'stroke="#e3e6ea"';

const svg = (title: string, height: number, body: string): string =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" role="img" aria-label="${escapeMarkup(title)}" ` +
  `font-family="Helvetica, Arial, sans-serif" font-size="12" fill="#333b48" text-anchor="middle">${body}</svg>`;

const text = (x: number, y: number, content: string, style = ''): string =>
  `<text x="${px(x)}" y="${px(y)}" ${style}>${escapeMarkup(content)}</text>`;

export interface LineChart {
  readonly xTitle: string;
  readonly yTitle: string;
  /** Evenly spaced along the axis. */
  readonly xLabels: readonly string[];
  /** `x` counts in labels, and `y` is a percentage. */
  readonly series: readonly (readonly { readonly x: number; readonly y: number }[])[];
  readonly dots: boolean;
}

export function drawLineChart({ xTitle, yTitle, xLabels, series, dots }: LineChart): string {
  const [left, right, top, bottom] = [52, WIDTH - 8, 10, 250];
  const lowest = Math.min(99, ...series.flat().map(({ y }) => y));
  const step = lowest < 50 ? 20 : lowest < 75 ? 10 : 5;
  const floor = step * Math.floor(lowest / step);
  const xOf = (x: number): number => px(left + ((x + 0.5) * (right - left)) / xLabels.length);
  const yOf = (y: number): number => px(bottom - ((y - floor) * (bottom - top)) / (100 - floor));

  let body = xLabels.map((label, x) => text(xOf(x), bottom + 18, label)).join('');
  for (let y = floor; y <= 100; y += step)
    body += `<path d="M${left} ${yOf(y)}H${right}" ${GRID}/>${text(left - 6, yOf(y) + 4, String(y), 'text-anchor="end"')}`;
  body +=
    text((left + right) / 2, bottom + 38, xTitle) +
    text(-(top + bottom) / 2, 14, yTitle, 'transform="rotate(-90)"');
  series.forEach((points, index) => {
    const colour = SERIES_COLOURS[index];
    body += `<polyline points="${points.map(({ x, y }) => `${xOf(x)},${yOf(y)}`).join(' ')}" fill="none" stroke="${colour}" stroke-width="2"/>`;
    for (const { x, y } of dots ? points : [])
      body += `<circle cx="${xOf(x)}" cy="${yOf(y)}" r="3.5" fill="${colour}"><title>${y.toFixed(2)}</title></circle>`;
  });
  return svg(`${yTitle} against ${xTitle}`, bottom + 46, body);
}

/** One row for each name, with a bar for each of its values. */
export function drawBarChart(
  title: string,
  rows: readonly { name: string; values: readonly number[] }[],
): string {
  const [left, right] = [160, WIDTH - 40];
  const most = Math.max(1, ...rows.flatMap(({ values }) => values));
  let [body, y] = ['', 2];
  for (const { name, values } of rows) {
    const thickness = values.length === 1 ? 13 : 9;
    body += text(left - 8, y + (thickness * values.length) / 2 + 4, name, 'text-anchor="end"');
    values.forEach((value, index) => {
      const length = (value * (right - left)) / most;
      body += `<rect x="${left}" y="${y}" width="${px(length)}" height="${thickness - 1}" fill="${SERIES_COLOURS[index]}"/>`;
      body += text(
        left + length + 4,
        y + thickness / 2 + 3,
        String(value),
        'text-anchor="start" font-size="9.5"',
      );
      y += thickness;
    });
    y += 4;
  }
  return svg(title, y, body);
}

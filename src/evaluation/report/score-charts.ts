// The report's charts, as SVG. In the page their marks are links, and a saved file has none.
import { escapeMarkup, px } from '../../core/output/drawing/markup.js';
import { svgDocument } from '../../core/output/drawing/svg-document.js';

/** One for each system. They differ in lightness and shape too, so they survive grey print. */
export const SERIES_COLOURS = ['#27496d', '#e69f00'];

const WIDTH = 440;
const KEY_LINE_HEIGHT = 16;
const MAX_KEY_LENGTH = 60;

export interface Link {
  readonly address: string;
  /** What the mark shows, for a tooltip and for screen readers. */
  readonly label: string;
}

interface Chart {
  readonly title: string;
  readonly seriesNames: readonly string[];
}

export interface LineChart extends Chart {
  readonly xTitle: string;
  readonly yTitle: string;
  /** Evenly spaced along the axis. */
  readonly xLabels: readonly string[];
  /** `x` counts in labels, and `y` is a percentage. A point with a link has a dot, with the `note` beside it. */
  readonly series: readonly (readonly { x: number; y: number; link?: Link; note?: string }[])[];
}

export interface BarChart extends Chart {
  readonly rows: readonly { name: string; link: Link; bars: readonly { value: number; link: Link }[] }[];
}

export interface DrawnChart {
  readonly title: string;
  readonly linked: string;
  readonly plain: string;
}

type Linker = (link: Link, elements: string) => string;

const text = (x: number, y: number, content: string, style = 'text-anchor="middle"'): string =>
  `<text x="${px(x)}" y="${px(y)}" ${style}>${escapeMarkup(content)}</text>`;

const dot = (x: number, y: number, series: number): string =>
  `<rect x="${px(x - 4)}" y="${px(y - 4)}" width="8" height="8" rx="${series ? 0 : 4}" fill="${SERIES_COLOURS[series]}"/>`;

/** A path is told from another by its end. */
const shortened = (name: string): string =>
  name.length > MAX_KEY_LENGTH ? `${name.slice(0, 12)}…${name.slice(13 - MAX_KEY_LENGTH)}` : name;

function withKey(
  { title, seriesNames }: Chart,
  height: number,
  drawPlot: (link: Linker) => string,
): DrawnChart {
  const key = seriesNames.map((name, series) => {
    const y = 2 + (series + 0.5) * KEY_LINE_HEIGHT;
    return dot(12, y, series) + text(22, y + 4, shortened(name), '');
  });
  const keyHeight = key.length * KEY_LINE_HEIGHT + 4;
  const underKey = (plot: string): string =>
    `${key.join('')}<g transform="translate(0 ${keyHeight})">${plot}</g>`;
  const frame = {
    width: WIDTH,
    height: keyHeight + height,
    title: escapeMarkup(title),
  };
  const linked = drawPlot(
    ({ address, label }, elements) =>
      `<a href="${escapeMarkup(address)}"><title>${escapeMarkup(label)}</title>${elements}</a>`,
  );
  return {
    title,
    linked: svgDocument({ ...frame, role: 'group' }, underKey(linked)),
    plain: svgDocument(frame, underKey(drawPlot((_, elements) => elements))),
  };
}

export function drawLineChart(chart: LineChart): DrawnChart {
  const { xTitle, yTitle, xLabels, series } = chart;
  const [left, right, top, bottom] = [50, WIDTH - 8, 14, 230];
  const lowest = Math.min(99, ...series.flat().map(({ y }) => y));
  const step = lowest < 50 ? 20 : lowest < 75 ? 10 : 5;
  const floor = step * Math.floor(lowest / step);
  const xOf = (x: number): number => px(left + ((x + 0.5) * (right - left)) / xLabels.length);
  const yOf = (y: number): number => px(bottom - ((y - floor) * (bottom - top)) / (100 - floor));

  let axes = xLabels.map((label, x) => text(xOf(x), bottom + 18, label)).join('');
  for (let y = floor; y <= 100; y += step)
    axes += `<path d="M${left} ${yOf(y)}H${right}" stroke="#d5d9e0"/>${text(left - 6, yOf(y) + 4, String(y), 'text-anchor="end"')}`;
  axes +=
    text((left + right) / 2, bottom + 36, xTitle) +
    text(-(top + bottom) / 2, 14, yTitle, 'text-anchor="middle" transform="rotate(-90)"');
  const lines = series.map(
    (points, index) =>
      `<polyline points="${points.map(({ x, y }) => `${xOf(x)},${yOf(y)}`).join(' ')}" fill="none" stroke="${SERIES_COLOURS[index]}" stroke-width="2"/>`,
  );
  return withKey(chart, bottom + 44, (linkTo) => {
    const dots = series.flatMap((points, index) =>
      points.map(({ x, y, link, note }) => {
        const side = index ? 'text-anchor="end"' : '';
        const label = note
          ? text(xOf(x) + (index ? -6 : 6), yOf(y) + (index ? 14 : -5), note, `font-size="10" ${side}`)
          : '';
        return link ? linkTo(link, dot(xOf(x), yOf(y), index) + label) : '';
      }),
    );
    return axes + lines.join('') + dots.join('');
  });
}

export function drawBarChart(chart: BarChart): DrawnChart {
  const { rows, seriesNames } = chart;
  const [left, right] = [170, WIDTH - 40];
  const most = Math.max(1, ...rows.flatMap(({ bars }) => bars.map(({ value }) => value)));
  const thickness = seriesNames.length === 1 ? 14 : 11;
  const rowHeight = thickness * seriesNames.length + 4;
  return withKey(chart, rows.length * rowHeight + 8, (linkTo) =>
    rows
      .flatMap(({ name, link, bars }, row) => {
        const top = 4 + row * rowHeight;
        const drawn = bars.map(({ value, link: own }, series) => {
          const [y, length] = [top + series * thickness, (value * (right - left)) / most];
          const bar = `<rect x="${left}" y="${y}" width="${px(length)}" height="${thickness - 1}" fill="${SERIES_COLOURS[series]}"/>`;
          return linkTo(
            own,
            bar + text(left + length + 4, y + thickness / 2 + 3, String(value), 'font-size="10"'),
          );
        });
        return [linkTo(link, text(left - 8, top + rowHeight / 2 + 2, name, 'text-anchor="end"')), ...drawn];
      })
      .join(''),
  );
}

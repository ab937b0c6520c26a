// The picture behind `prosody words`: the cues, their scalogram with its lines, and the words.
import clamp from 'lodash-es/clamp.js';
import range from 'lodash-es/range.js';
import { FRAME_SECONDS } from '../core/audio/frames.js';
import type { Line } from '../core/audio/prosody/wavelet/lines.js';
import { TROUGH_ROW } from '../core/audio/prosody/wavelet/scalogram.js';
import { SCALES_PER_OCTAVE } from '../core/audio/prosody/wavelet/transform.js';
import type { PassageProsody } from '../core/audio/prosody/word-prosody.js';
import type { Span } from '../core/tree/tree.js';
import { escapeMarkup, px } from '../core/output/drawing/markup.js';

/** A longer passage continues in the next panel. */
const PANEL_FRAMES = 550;
const FRAME_WIDTH = 2.3;
const ROW_HEIGHT = 8;
const LEFT = 64;
const CUES = { top: 22, height: 50 };
const MAP_TOP = 80;
const PANEL_HEIGHT = 260;

/** From deep troughs to high peaks. */
const COLOURS = [
  '#3b75af',
  '#6b9fcb',
  '#a3c6e0',
  '#d5e6f1',
  '#f7f7f5',
  '#fbe3cf',
  '#f6bb94',
  '#e98d63',
  '#cf5a3e',
];
const COEFFICIENT_PER_COLOUR = 0.05;
const CUE_COLOURS = { pitch: '#b3402a', energy: '#2f7d4f', duration: '#5b4b9a' } as const;

const xOf = (frames: number): number => px(LEFT + frames * FRAME_WIDTH);
const yOf = (row: number): number => MAP_TOP + (row + 0.5) * ROW_HEIGHT;

function drawCues({ cues }: PassageProsody, { start, end }: Span): string {
  const curves = Object.entries(CUE_COLOURS).map(([name, colour], position) => {
    const values = cues[name as keyof typeof CUE_COLOURS];
    const points = range(start, end, 2).map(
      (at) => `${xOf(at - start)},${px(CUES.top + CUES.height * (1 - Math.min(1.1, values[at])))}`,
    );
    const label = `<text x="${LEFT - 6}" y="${CUES.top + 14 * (position + 1)}" text-anchor="end" fill="${colour}">${name}</text>`;
    return `${label}<polyline points="${points.join(' ')}" fill="none" stroke="${colour}"/>`;
  });
  return curves.join('');
}

/** Each run of one colour in a row is one stroke. */
function drawMap({ scalogram: { rows, unitFrames } }: PassageProsody, { start, end }: Span): string {
  const strokes = COLOURS.map(() => '');
  rows.forEach((values, row) => {
    const colourAt = (at: number): number =>
      clamp(Math.round(values[at] / COEFFICIENT_PER_COLOUR) + (COLOURS.length >> 1), 0, COLOURS.length - 1);
    for (let from = start, at = start + 1; at <= end; at++) {
      if (at < end && colourAt(at) === colourAt(from)) continue;
      strokes[colourAt(from)] += `M${xOf(from - start)} ${yOf(row)}H${xOf(at - start)}`;
      from = at;
    }
  });
  const labels = range(0, rows.length, SCALES_PER_OCTAVE).map(
    (row) =>
      `<text x="${LEFT - 6}" y="${yOf(row) + 4}" text-anchor="end">${(unitFrames[row] * FRAME_SECONDS).toFixed(2)} s</text>`,
  );
  const paths = strokes.map((path, colour) => path && `<path d="${path}" stroke="${COLOURS[colour]}"/>`);
  return `<g stroke-width="${ROW_HEIGHT}" shape-rendering="crispEdges">${paths.join('')}</g>${labels.join('')}`;
}

function drawLines(lines: readonly Line[], firstRow: number, colour: string, { start, end }: Span): string {
  return lines
    .filter(({ path, strength }) => strength > 0 && path[0] >= start && path[0] < end)
    .map(({ path, strength }) => {
      const points = path.map((at, step) => `${xOf(clamp(at, start, end) - start)},${yOf(firstRow + step)}`);
      return `<polyline points="${points.join(' ')}" fill="none" stroke="${colour}" stroke-width="${px(0.4 + strength)}"/>`;
    })
    .join('');
}

/** A word is larger the more prominent it is, and the rule after it heavier the stronger its boundary. */
function drawWords({ words, startSeconds, scalogram }: PassageProsody, panel: Span): string {
  const top = yOf(scalogram.rows.length - 0.5);
  const width = panel.end - panel.start;
  const drawn = words.map(({ word, start, end, prominence, boundary, prominenceClass, boundaryClass }) => {
    const [from, to] = [start, end].map((seconds) => (seconds - startSeconds) / FRAME_SECONDS - panel.start);
    const middle = clamp((from + to) / 2, -panel.start, scalogram.rows[0].length - panel.start - 1);
    if (middle < 0 || middle >= width) return '';
    const font = `font-size="${11 + 2 * (prominenceClass ?? 0)}"${prominenceClass === 2 ? ' font-weight="bold"' : ''}`;
    const title = `<title>prominence ${prominence}, boundary ${boundary}</title>`;
    return (
      `<text x="${xOf(middle)}" y="${top + 20}" text-anchor="middle" fill="#111" ${font}>${escapeMarkup(word)}${title}</text>` +
      `<path d="M${xOf(Math.min(to, width))} ${top}v28" stroke="#24466b" stroke-width="${[0.3, 1.5, 3][boundaryClass ?? 0]}"/>`
    );
  });
  return drawn.join('');
}

function drawPanel(passage: PassageProsody, panel: Span): string {
  const { startSeconds, words, scalogram } = passage;
  const [from, to] = [panel.start, panel.end].map((frames) =>
    (startSeconds + frames * FRAME_SECONDS).toFixed(2),
  );
  return (
    `<text x="${LEFT}" y="13">${escapeMarkup(`${words[0].speaker ?? ''} ${from}–${to} s`.trim())}</text>` +
    drawCues(passage, panel) +
    drawMap(passage, panel) +
    drawLines(scalogram.peaks, 0, '#5a1408', panel) +
    drawLines(scalogram.troughs, TROUGH_ROW, '#10304f', panel) +
    drawWords(passage, panel)
  );
}

/** One SVG document, with the passages one below the other. */
export function drawScalograms(passages: readonly PassageProsody[]): string {
  const panels = passages.flatMap((passage) => {
    const { length } = passage.cues.combined;
    const size = Math.ceil(length / Math.ceil(length / PANEL_FRAMES));
    return range(0, length, size).map((start) =>
      drawPanel(passage, { start, end: Math.min(length, start + size) }),
    );
  });
  const [width, height] = [xOf(PANEL_FRAMES) + 24, panels.length * PANEL_HEIGHT];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="sans-serif" font-size="11" fill="#556">`,
    '<rect width="100%" height="100%" fill="#fff"/>',
    ...panels.map((panel, position) => `<g transform="translate(0 ${position * PANEL_HEIGHT})">${panel}</g>`),
    '</svg>\n',
  ].join('\n');
}

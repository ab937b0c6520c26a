// Pitch and energy over time with the words beneath, in rows like a musical score.
import range from 'lodash-es/range.js';
import { FRAME_SECONDS } from '../../audio/frames.js';
import { frameAt } from '../../audio/intervals.js';
import type { Measurements } from '../../audio/measure.js';
import { quantiles } from '../../audio/statistics.js';
import { escapeMarkup, px } from './markup.js';
import { axisTime } from './clock-time.js';
import type { Interval } from '../../time.js';

export interface PlottedChannel {
  readonly title: string;
  readonly measured: Measurements;
  readonly words: readonly (Interval & { readonly word: string; readonly prominence?: number | null })[];
}

const PIXELS_PER_SECOND = 180;
const LEFT = 52;
const RIGHT = 30;
const DEFAULT_WIDTH = LEFT + 6 * PIXELS_PER_SECOND + RIGHT;
const TITLE_HEIGHT = 22;
const PLOT_HEIGHT = 130;
const WORD_HEIGHT = 30;
const ROW_HEIGHT = TITLE_HEIGHT + PLOT_HEIGHT + WORD_HEIGHT + 22;
const BAR_HEIGHT = 44;
/** The prominence that gives a bar its full height. */
const TOP_PROMINENCE = 3.5;
const RANGE_DB = 60;
const LETTER_WIDTH = 6.5;
const PITCH_TICKS_HZ = [35, 50, 75, 100, 150, 200, 300, 400, 600, 900];

interface Scale {
  readonly lowHz: number;
  readonly highHz: number;
  readonly topDb: number;
}

function scaleOf({ f0Hz, energyDb }: Measurements): Scale {
  const [low, high] = quantiles(f0Hz.filter(Boolean), 0.01, 0.99);
  const [loudestDb] = quantiles(energyDb, 1);
  return { lowHz: (low || 90) / 1.25, highHz: (high || 320) * 1.25, topDb: Math.max(-40, loudestDb) };
}

function drawRow({ title, measured, words }: PlottedChannel, scale: Scale, { start, end }: Interval): string {
  const { f0Hz, energyDb } = measured;
  const xOf = (seconds: number): number =>
    px((Math.min(end, Math.max(start, seconds)) - start) * PIXELS_PER_SECOND);
  const yOf = (share: number): number => px(PLOT_HEIGHT * (1 - Math.max(0, Math.min(1, share))));
  const pitchY = (hz: number): number =>
    yOf(Math.log(hz / scale.lowHz) / Math.log(scale.highHz / scale.lowHz));
  const frames = range(frameAt(start), Math.min(f0Hz.length, frameAt(end) + 1));

  const energy = frames.map(
    (frame) => `${xOf(frame * FRAME_SECONDS)} ${yOf(1 + (energyDb[frame] - scale.topDb) / RANGE_DB)}`,
  );
  const pitch = frames.map((frame) => {
    if (f0Hz[frame] === 0) return '';
    const point = `${xOf(frame * FRAME_SECONDS)} ${pitchY(f0Hz[frame])}`;
    return frame > frames[0] && f0Hz[frame - 1] > 0 ? `L${point}` : `M${point}h0`;
  });
  const pitchTicks = PITCH_TICKS_HZ.filter((hz) => hz > scale.lowHz && hz < scale.highHz).map(
    (hz) =>
      `<path d="M0 ${pitchY(hz)}H${xOf(end)}" stroke="#ddd"/><text x="-5" y="${px(pitchY(hz) + 3)}" text-anchor="end" fill="#1f5fa8">${hz} Hz</text>`,
  );
  const timeTicks = range(Math.ceil(start), Math.floor(end) + 1, 1).map(
    (second) =>
      `<text x="${xOf(second)}" y="${PLOT_HEIGHT + WORD_HEIGHT + 12}" fill="#667">${axisTime(second, 0)}</text>`,
  );
  const labels = words
    .filter((word) => word.end >= start && word.start < end)
    .map(({ word, prominence, ...times }, index) => {
      const [left, right] = [xOf(times.start), xOf(times.end)];
      // Words too long for their boxes take turns above and below.
      const y = word.length * LETTER_WIDTH > right - left ? 12 + 13 * (index % 2) : 19;
      const bar = prominence ? px(BAR_HEIGHT * Math.min(1, prominence / TOP_PROMINENCE)) : 0;
      return (
        (bar
          ? `<path class="prominence" d="M${px((left + right) / 2)} ${PLOT_HEIGHT}v-${bar}" stroke="#d9775b" stroke-width="7"/>`
          : '') +
        `<path d="M${left} 0V${PLOT_HEIGHT + WORD_HEIGHT}H${right}V0" fill="none" stroke="#999" stroke-width=".5"/>` +
        `<text x="${px((left + right) / 2)}" y="${PLOT_HEIGHT + y}" font-size="12">${escapeMarkup(word)}</text>`
      );
    });
  return [
    `<text y="-6" text-anchor="start" fill="#667">${escapeMarkup(title)}</text>`,
    `<path d="M0 ${PLOT_HEIGHT}L${energy.join(' ')}V${PLOT_HEIGHT}z" fill="#f3e2c3"/>`,
    ...pitchTicks,
    `<path d="${pitch.join('')}" fill="none" stroke="#1f5fa8" stroke-width="2" stroke-linecap="round"/>`,
    ...timeTicks,
    ...labels,
  ].join('');
}

/** One SVG document. Pitch is a line on a logarithmic scale, and energy the shaded 60 dB below the loudest frame. */
export function drawFrames(
  channels: readonly PlottedChannel[],
  { start, end }: Interval,
  width = DEFAULT_WIDTH,
): string {
  const rowSeconds = Math.max(1, (width - LEFT - RIGHT) / PIXELS_PER_SECOND);
  const scales = channels.map(({ measured }) => scaleOf(measured));
  const rows = range(start, end, rowSeconds).flatMap((from) =>
    channels.map((channel, index) =>
      drawRow(channel, scales[index], { start: from, end: Math.min(end, from + rowSeconds) }),
    ),
  );
  const height = rows.length * ROW_HEIGHT;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="sans-serif" font-size="10" text-anchor="middle" role="img">`,
    '<title>Pitch (line) and energy (shaded)</title><rect width="100%" height="100%" fill="#fff"/>',
    ...rows.map(
      (row, index) => `<g transform="translate(${LEFT} ${index * ROW_HEIGHT + TITLE_HEIGHT})">${row}</g>`,
    ),
    '</svg>\n',
  ].join('\n');
}

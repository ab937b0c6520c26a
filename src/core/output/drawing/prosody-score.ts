// A sentence's tree, words, pauses, pitch and prominence, all on one time axis.
import range from 'lodash-es/range.js';
import { FRAME_SECONDS } from '../../audio/frames.js';
import { extentOf, frameAt, isTimed } from '../../audio/intervals.js';
import { quantiles } from '../../audio/statistics.js';
import { type Sentence, type SentenceWord, treeOf } from '../../parse/sentence.js';
import type { Interval } from '../../time.js';
import { EDITED_LABEL, isLeaf, type Tree } from '../../tree/tree.js';
import { placeInTime } from '../rows.js';
import { columnsOf } from './columns.js';
import { escapeMarkup, px } from './markup.js';
import type { Figure } from './svg-document.js';

const LEFT = 70;
const PIXELS_PER_SECOND = 360;
/** A sentence with a wrong time in it is squeezed, and not drawn a mile wide. */
const MAX_SECONDS_AT_SCALE = 40;
const MARGIN_SECONDS = 0.08;
const MIN_LABELLED_PAUSE_SECONDS = 0.1;
const LEVEL_HEIGHT = 28;
const WORD_HEIGHT = 16;
const PITCH_HEIGHT = 110;
const BAR_HEIGHT = 54;
/** The prominence and the boundary that fill their row. */
const TOP_STRENGTH = { prominence: 3.5, boundary: 2 };
const COLOURS = {
  fluent: '#5b7c99',
  reparandum: '#8b6bb8',
  editingTerm: '#8b6bb8',
  filler: '#a8adb5',
  marker: '#5b7c99',
  pause: '#b36b00',
  pitch: '#1f5fa8',
};

/** Where the rows stand. */
interface Axis extends Interval {
  readonly xOf: (seconds: number) => number;
}

const text = (x: number, y: number, content: string, style = ''): string =>
  `<text x="${px(x)}" y="${px(y)}" ${style}>${escapeMarkup(content)}</text>`;
const rowName = (y: number, name: string): string =>
  text(0, y, name, 'text-anchor="start" font-size="10" fill="#667"');

/** As near their wanted places as labels can stand without touching. */
function spread(wanted: readonly number[], widths: readonly number[]): number[] {
  const gapBefore = (at: number): number => (widths[at - 1] + widths[at]) / 2;
  const [forwards, backwards] = [[...wanted], [...wanted]];
  for (let at = 1; at < wanted.length; at++)
    forwards[at] = Math.max(forwards[at], forwards[at - 1] + gapBefore(at));
  for (let at = wanted.length - 1; at > 0; at--)
    backwards[at - 1] = Math.min(backwards[at - 1], backwards[at] - gapBefore(at));
  const shift = Math.max(0, widths[0] / 2 - (forwards[0] + backwards[0]) / 2);
  return forwards.map((place, at) => (place + backwards[at]) / 2 + shift);
}

const depthOf = (tree: Tree): number => (isLeaf(tree) ? 0 : 1 + Math.max(0, ...tree.children.map(depthOf)));

/** Each leaf stands over its own time. Gives the elements, and where they end. */
function drawTree(sentence: Sentence, times: readonly Interval[], { xOf }: Axis, top: number): Figure {
  const root = treeOf(sentence);
  const widths = sentence.leaves.map(
    ({ word, tag }) => 8 + Math.max(7.5 * columnsOf(word), 7 * tag.length, 28),
  );
  const middles = times.map(({ start, end }) => xOf((start + end) / 2));
  const places = spread(middles, widths);
  const tagY = top + (depthOf(root) - 1) * LEVEL_HEIGHT + 12;
  let [edges, labels, next] = ['', '', 0];
  const draw = (tree: Tree, depth: number, isEdited: boolean): number => {
    const y = top + depth * LEVEL_HEIGHT + 12;
    const fill = isEdited || (!isLeaf(tree) && tree.label === EDITED_LABEL) ? ' fill="#6b4a9b"' : '';
    if (isLeaf(tree)) {
      const x = places[next];
      edges += `M${px(x)} ${y - 11}V${tagY - 10}M${px(x)} ${tagY + 20}L${middles[next++]} ${tagY + 28}`;
      labels +=
        text(x, tagY, tree.tag, 'font-size="10" fill="#667"') +
        text(x, tagY + 16, tree.word, `font-size="14"${fill}`);
      return x;
    }
    const children = tree.children.map((child) => draw(child, depth + 1, fill !== ''));
    const x = (children[0] + children[children.length - 1]) / 2;
    for (const child of children) edges += `M${px(x)} ${y + 4}L${px(child)} ${y + LEVEL_HEIGHT - 11}`;
    labels += text(x, y, tree.label, `font-weight="600"${fill}`);
    return x;
  };
  for (const child of root.children) draw(child, 0, false);
  const width = places[places.length - 1] + widths[widths.length - 1] / 2;
  return { elements: `<path d="${edges}" fill="none" stroke="#8a919c"/>${labels}`, width, height: tagY + 28 };
}

function drawWordsAndPauses(
  words: readonly (SentenceWord & Interval)[],
  { xOf }: Axis,
  top: number,
  bottom: number,
): string {
  const shapes = words.map(({ word, start, end, disfluency, pause }, at) => {
    const [left, right] = [xOf(start), xOf(end)];
    const box =
      `<rect x="${left}" y="${top}" width="${px(Math.max(1, right - left - 1))}" height="${WORD_HEIGHT}" fill="${COLOURS[disfluency ?? 'fluent']}">` +
      `<title>${escapeMarkup(word.trim())}</title></rect><path d="M${left} ${top}V${bottom}M${right} ${top}V${bottom}" stroke="#e1e4e8"/>`;
    if (at === words.length - 1 || !pause || pause < MIN_LABELLED_PAUSE_SECONDS) return box;
    return (
      box +
      text(xOf(end + pause / 2), top + 12, `${pause.toFixed(2)} s`, `font-size="10" fill="${COLOURS.pause}"`)
    );
  });
  return rowName(top + 12, 'words') + shapes.join('');
}

/** On a logarithmic scale that fits this sentence, but is never narrower than an octave. */
function drawPitch(
  f0Hz: Float32Array,
  words: readonly (SentenceWord & Interval)[],
  { xOf }: Axis,
  top: number,
): string {
  // Only the speaker's own words, since another voice may be on the channel between them.
  const frames = words
    .flatMap(({ start, end }) => range(frameAt(start), frameAt(end), 1))
    .filter((frame) => f0Hz[frame] > 0);
  if (frames.length === 0) return '';
  const [low, high] = quantiles(
    frames.map((frame) => Math.log2(f0Hz[frame])),
    0.02,
    0.98,
  );
  const octaves = Math.max(1, 1.25 * (high - low));
  const bottom = (low + high - octaves) / 2;
  const yOf = (hz: number): number =>
    px(top + PITCH_HEIGHT * (1 - Math.max(0, Math.min(1, (Math.log2(hz) - bottom) / octaves))));
  const line = frames.map((frame, at) => {
    const point = `${xOf(frame * FRAME_SECONDS)} ${yOf(f0Hz[frame])}`;
    return frames[at - 1] === frame - 1 ? `L${point}` : `M${point}h0`;
  });
  const ticks = [0.1, 0.5, 0.9]
    .map((share) => Math.round(2 ** (bottom + share * octaves)))
    .map((hz) => rowName(yOf(hz) + 3, `${hz} Hz`));
  return `${ticks.join('')}<path class="pitch" d="${line.join('')}" fill="none" stroke="${COLOURS.pitch}" stroke-width="2" stroke-linecap="round"/>`;
}

/** A bar for each word's prominence, a rule after it for its boundary, and its tone above. */
function drawStrengths(words: readonly (SentenceWord & Interval)[], { xOf }: Axis, top: number): string {
  const floor = top + 16 + BAR_HEIGHT;
  const heightOf = (value: number | null | undefined, most: number): number =>
    px(BAR_HEIGHT * Math.min(1, (value ?? 0) / most));
  const shapes = words.map(({ start, end, prominence, boundary, tone }) => {
    const [left, right] = [xOf(start), xOf(end)];
    const bar = heightOf(prominence, TOP_STRENGTH.prominence);
    return (
      `<rect x="${px(left + (right - left) / 5)}" y="${px(floor - bar)}" width="${px((3 * (right - left)) / 5)}" height="${bar}" fill="#d9775b"><title>prominence ${prominence}</title></rect>` +
      `<path d="M${right} ${floor}v-${heightOf(boundary, TOP_STRENGTH.boundary)}" stroke="#1c2230" stroke-width="2"><title>boundary ${boundary}</title></path>` +
      (tone && !tone.endsWith('stressed')
        ? text((left + right) / 2, top + 10, tone, `font-size="11" fill="${COLOURS.pitch}"`)
        : '')
    );
  });
  return (
    rowName(top + 10, 'tone') +
    rowName(floor - 16, 'prominence') +
    rowName(floor - 4, '| boundary') +
    shapes.join('')
  );
}

/** `f0Hz` is the speaker's whole channel. */
export function drawProsodyScore(sentence: Sentence, title: string, f0Hz: Float32Array): Figure {
  const words = sentence.words.filter(isTimed);
  const leafTimes = placeInTime(sentence.leaves, words.at(0)?.start);
  const extent = extentOf([...words, ...leafTimes], MARGIN_SECONDS);
  const seconds = extent.end - extent.start;
  const scale = PIXELS_PER_SECOND * Math.min(1, MAX_SECONDS_AT_SCALE / seconds);
  const axis = { ...extent, xOf: (time: number) => px(LEFT + scale * (time - extent.start)) };

  const tree = drawTree(sentence, leafTimes, axis, 24);
  const pitchTop = tree.height + WORD_HEIGHT + 6;
  const floor = pitchTop + PITCH_HEIGHT + 16 + BAR_HEIGHT;
  const step = Math.ceil((2 * 90) / scale) / 2;
  const ticks = range(Math.ceil(extent.start / step) * step, extent.end, step).map(
    (time) =>
      `<path d="M${axis.xOf(time)} ${floor}v4" stroke="#667"/>${text(axis.xOf(time), floor + 15, `${time.toFixed(1)} s`, 'font-size="10" fill="#667"')}`,
  );
  const elements = [
    text(0, 12, title, 'text-anchor="start" fill="#556"'),
    drawWordsAndPauses(words, axis, tree.height, floor),
    tree.elements,
    drawPitch(
      f0Hz,
      words.filter(({ end }) => frameAt(end) <= f0Hz.length + 10),
      axis,
      pitchTop,
    ),
    drawStrengths(words, axis, pitchTop + PITCH_HEIGHT),
    `<path d="M${LEFT} ${floor}H${axis.xOf(extent.end)}" stroke="#667"/>`,
    ...ticks,
  ];
  return {
    elements: `<g text-anchor="middle">${elements.join('')}</g>`,
    width: Math.max(tree.width, axis.xOf(extent.end) + 15, 6.5 * columnsOf(title)),
    height: floor + 24,
  };
}

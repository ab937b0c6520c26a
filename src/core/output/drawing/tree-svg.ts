// Trees as SVG. Only presentation attributes are used, so a drawing can be pasted into any page.
import { columnsOf } from './columns.js';
import { EDITED_LABEL, editedLeaves, isLeaf, type Phrase } from '../../tree/tree.js';
import { escapeMarkup, px } from './markup.js';
import { layOutTree, type PlacedNode, type TreeLayout } from './tree-layout.js';
import { drawWordTimeline, isTimed, TIMELINE_HEIGHT, type TimelineWord } from './word-timeline.js';
import { type TreeRow, wrapTree } from './wrap-tree.js';
import type { MaybeTimed } from '../../time.js';

export interface TreeDrawing {
  readonly tree: Phrase;
  /** For each leaf, in seconds. */
  readonly times?: readonly MaybeTimed[];
  /** What to write for each leaf, in place of its own word. */
  readonly words?: readonly string[];
  readonly title?: string;
  /** Positions in `bracketsOf(tree)` that the other tree of a pair lacks. */
  readonly marked?: ReadonlySet<number>;
  /** Marks are blue and solid in a gold tree, and red and dashed, the default, in a predicted one. */
  readonly role?: 'gold' | 'predicted';
  /** In pixels. A wider tree is drawn in several rows. */
  readonly maxWidth?: number;
}

interface Figure {
  readonly elements: string;
  readonly width: number;
  readonly height: number;
}

const LEVEL_HEIGHT = 34;
const MARGIN = 12;
const TITLE_HEIGHT = 24;
const LEAST_TIMED_WIDTH = 130;
const MARK_STYLES = {
  gold: 'fill="#dcebfa" stroke="#1767ad"',
  predicted: 'fill="#fde3dd" stroke="#c03a1d" stroke-dasharray="3 2"',
};

/** A generous guess, since the reader's font is unknown. */
const textWidth = (text: string, fontSize: number): number =>
  fontSize * (0.55 * columnsOf(text) + 0.2 * text.replace(/[^A-Zmw]/g, '').length);

const hasTimesIn = ({ start, end }: TreeRow, { times = [] }: TreeDrawing): boolean =>
  times.slice(start, end).some(isTimed);

function layOutRow(row: TreeRow, drawing: TreeDrawing): TreeLayout {
  const leastLeafWidth = hasTimesIn(row, drawing) ? LEAST_TIMED_WIDTH / (row.end - row.start) : 0;
  return layOutTree(row.tree, (node, index) => {
    if (!isLeaf(node)) return textWidth(node.label, 12) + 16;
    const written = drawing.words?.[row.start + index] ?? node.word;
    return Math.max(textWidth(written, 14) + 12, textWidth(node.tag, 10) + 12, leastLeafWidth);
  });
}

/** Words and labels carry their positions in the whole tree, as `data-leaf` and `data-phrase`, for a page's script. */
function drawRow(row: TreeRow, drawing: TreeDrawing): Figure {
  const { times = [], words, marked, role = 'predicted' } = drawing;
  const title = row.start === 0 ? drawing.title : undefined;
  const edited = editedLeaves(drawing.tree);
  const hasTimes = hasTimesIn(row, drawing);
  const { nodes, width, leafDepth } = layOutRow(row, drawing);
  const baselineOf = (depth: number): number => (title ? TITLE_HEIGHT : 0) + 14 + depth * LEVEL_HEIGHT;
  const tagY = baselineOf(leafDepth);
  const wordY = tagY + 17;
  const text = (node: PlacedNode, y: number, content: string, style = ''): string =>
    `<text x="${px(node.centre)}" y="${y}"${style}>${escapeMarkup(content)}</text>`;

  const layers = { shades: '', edges: '', marks: '', labels: '', tags: '', words: '' };
  const timeline: TimelineWord[] = [];
  let shadedUpTo = 0;
  for (const node of nodes) {
    const { left, right, centre } = node;
    const y = baselineOf(node.depth);
    if (isLeaf(node.tree)) {
      layers.tags += text(node, tagY, node.tree.tag);
      const index = row.start + node.index;
      const written = words?.[index] ?? node.tree.word;
      const style = edited[index] ? ' fill="#6b4a9b" font-style="italic"' : '';
      layers.words += text(node, wordY, written, ` data-leaf="${index}"${style}`);
      const half = textWidth(written, 14) / 2;
      timeline.push({ ...times[index], left: centre - half, right: centre + half, edited: edited[index] });
      continue;
    }
    const { index, label } = row.sources.get(node.tree) ?? { index: -1, label: node.tree.label };
    if (label === EDITED_LABEL && right > shadedUpTo) {
      shadedUpTo = right;
      layers.shades += `<rect x="${px(left + 1)}" y="${y - 15}" width="${px(right - left - 2)}" height="${wordY - y + 21}" rx="6"/>`;
    }
    if (marked?.has(index)) {
      const markWidth = textWidth(node.tree.label, 12) + 8;
      layers.marks += `<rect data-mark="${index}" x="${px(centre - markWidth / 2)}" y="${y - 13}" width="${px(markWidth)}" height="17" rx="4"/>`;
    }
    layers.labels += text(node, y, node.tree.label, ` data-phrase="${index}"`);
    for (const child of node.children) {
      layers.edges += `M${px(centre)} ${y + 5}L${px(child.centre)} ${y + LEVEL_HEIGHT - 13}`;
      if (isLeaf(child.tree)) layers.edges += `V${tagY - 11}`;
    }
  }

  const elements = [
    title && `<text y="12" font-size="12" fill="#556" text-anchor="start">${escapeMarkup(title)}</text>`,
    layers.shades && `<g fill="#f2edf9">${layers.shades}</g>`,
    `<path d="${layers.edges}" fill="none" stroke="#8a919c"/>`,
    layers.marks && `<g ${MARK_STYLES[role]}>${layers.marks}</g>`,
    `<g class="phrases" font-size="12" font-weight="600">${layers.labels}</g>`,
    `<g font-size="10" fill="#667">${layers.tags}</g>`,
    `<g class="words" font-size="14">${layers.words}</g>`,
    hasTimes ? drawWordTimeline(timeline, wordY + 7, width) : '',
  ].join('');
  const height = wordY + 7 + (hasTimes ? TIMELINE_HEIGHT : 0);
  return { elements, width: Math.max(width, textWidth(title ?? '', 12)), height };
}

function drawRows(drawing: TreeDrawing): Figure[] {
  const room = (drawing.maxWidth ?? Infinity) - 2 * MARGIN;
  return wrapTree(drawing.tree, room, (row) => layOutRow(row, drawing).width).map((row) =>
    drawRow(row, drawing),
  );
}

function stack(figures: readonly Figure[]): string {
  let [body, width, height] = ['', 2 * MARGIN, MARGIN];
  for (const figure of figures) {
    body += `<g transform="translate(${MARGIN} ${height})">${figure.elements}</g>`;
    width = Math.max(width, Math.ceil(figure.width) + 2 * MARGIN);
    height += figure.height + MARGIN;
  }
  return (
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" ` +
    `font-family="Helvetica, Arial, sans-serif" text-anchor="middle" fill="#1c2230">` +
    `<rect width="${width}" height="${height}" fill="#fff"/>${body}</svg>`
  );
}

/** One SVG document with the trees one under another. */
export const drawTreesSvg = (drawings: readonly TreeDrawing[]): string => stack(drawings.flatMap(drawRows));

/** A document for each row, so that a printed page can break between them. */
export const drawTreeRowsSvg = (drawing: TreeDrawing): string[] =>
  drawRows(drawing).map((row) => stack([row]));

export const drawTreeSvg = (drawing: TreeDrawing): string => drawTreesSvg([drawing]);

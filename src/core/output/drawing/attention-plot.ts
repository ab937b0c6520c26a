// Where the attention decoder looked: a row for each symbol that it wrote, and a column for each word.
import type { AttentionStep } from '../../model/analysis.js';
import { WORD_SYMBOL } from '../../tree/linearise.js';
import { columnsOf } from './columns.js';
import { escapeMarkup } from './markup.js';
import { type Figure, stackFigures } from './svg-document.js';

export interface AttentionDrawing {
  readonly title: string;
  readonly words: readonly string[];
  readonly steps: readonly AttentionStep[];
}

const CELL = 15;
const LETTER_WIDTH = 7;
/** Fainter cells would not show, and would make the file many times larger. */
const MIN_WEIGHT = 0.01;

function drawSentence({ title, words, steps }: AttentionDrawing): Figure {
  let written = 0;
  const labels = steps.map(({ symbol }) => (symbol === WORD_SYMBOL ? words[written++] : symbol));
  const widthOf = (texts: readonly string[]): number =>
    LETTER_WIDTH * Math.max(0, ...texts.map((text) => columnsOf(text)));
  const [left, top] = [widthOf(labels) + 8, widthOf(words) + 30];
  const columns = words.map(
    (word, column) =>
      `<text transform="translate(${left + (column + 0.75) * CELL} ${top - 4}) rotate(-90)">${escapeMarkup(word)}</text>`,
  );
  const rows = steps.map(({ symbol, weights }, row) => {
    const y = top + row * CELL;
    const cells = weights.map((weight, column) =>
      weight < MIN_WEIGHT
        ? ''
        : `<rect x="${left + column * CELL}" y="${y}" width="${CELL}" height="${CELL}" fill="#14498a" opacity="${weight.toFixed(2)}"/>`,
    );
    const style = symbol === WORD_SYMBOL ? '' : ' fill="#667"';
    return `<text x="${left - 5}" y="${y + CELL - 4}" text-anchor="end"${style}>${escapeMarkup(labels[row])}</text>${cells.join('')}`;
  });
  const [width, height] = [words.length * CELL, steps.length * CELL];
  const frame = `<rect x="${left}" y="${top}" width="${width}" height="${height}" fill="none" stroke="#c9ced6"/>`;
  return {
    elements: `<text y="12" fill="#556">${escapeMarkup(title)}</text>${columns.join('')}${rows.join('')}${frame}`,
    width: Math.max(left + width, widthOf([title])),
    height: top + height,
  };
}

/** One SVG document with the sentences one under another. A darker cell had more of its row's attention. */
export const drawAttention = (drawings: readonly AttentionDrawing[]): string =>
  stackFigures(drawings.map(drawSentence), 'Attention of each symbol (row) on each word (column)');

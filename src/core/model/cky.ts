// The best set of nested spans, given each span's gain and the tokens that must stand under EDITED.
import type { Span } from '../tree/tree.js';

/** What an outermost EDITED costs, so that a run of reparandum tokens stays whole unless its parts are clearly better. */
export const EDITED_COST = 0.5;

export interface Chart {
  readonly edited: readonly boolean[];
  /** What the span adds to the tree's score if it is a bracket. */
  gain(start: number, end: number): number;
}

export interface ChosenSpan extends Span {
  /** `edited` is an outermost EDITED, `inside` lies within one, and `plain` has a token that is no reparandum. */
  readonly kind: 'plain' | 'edited' | 'inside';
}

const WHOLE = 0;

// Reused: most sentences are so short that allocating would cost more than parsing.
let [insideScores, scores] = [new Float32Array(0), new Float32Array(0)];
let [splits, editedSplits] = [new Uint16Array(0), new Uint16Array(0)];

/** Each score is also stored mirrored, so that this reads two rows rather than a row and a column. */
function bestSplit(
  table: Float32Array,
  choices: Uint16Array,
  start: number,
  end: number,
  stride: number,
): number {
  if (end - start === 1) return 0;
  const left = start * stride;
  const right = end * stride;
  let best = -Infinity;
  let choice = start + 1;
  for (let middle = start + 1; middle < end; middle++) {
    const score = table[left + middle] + table[right + middle];
    if (score > best) {
      best = score;
      choice = middle;
    }
  }
  choices[left + end] = choice;
  return best;
}

function fill({ edited, gain }: Chart, stride: number): void {
  if (scores.length < stride * stride) {
    [insideScores, scores] = [new Float32Array(stride * stride), new Float32Array(stride * stride)];
    [splits, editedSplits] = [new Uint16Array(stride * stride), new Uint16Array(stride * stride)];
  }
  for (let end = 1; end < stride; end++) {
    let allEdited = true;
    for (let start = end - 1; start >= 0; start--) {
      allEdited &&= edited[start];
      const own = gain(start, end);
      const children = bestSplit(allEdited ? insideScores : scores, splits, start, end, stride);
      let score = children + Math.max(0, own);
      if (allEdited) {
        insideScores[start * stride + end] = insideScores[end * stride + start] = score;
        const whole = children + own - EDITED_COST;
        const isDivisible = end - start > 1 && end - start < edited.length;
        const parts = isDivisible ? bestSplit(scores, editedSplits, start, end, stride) : -Infinity;
        if (whole >= parts) editedSplits[start * stride + end] = WHOLE;
        score = Math.max(whole, parts);
      }
      scores[start * stride + end] = scores[end * stride + start] = score;
    }
  }
}

/** Parents come before their children, and the whole sentence is always a span. */
export function cky(chart: Chart): ChosenSpan[] {
  const { edited, gain } = chart;
  const stride = edited.length + 1;
  fill(chart, stride);
  const chosen: ChosenSpan[] = [];
  const visit = (start: number, end: number, isInside: boolean): void => {
    const cell = start * stride + end;
    let firstFluent = start;
    while (firstFluent < end && edited[firstFluent]) firstFluent++;
    const needsEdited = !isInside && firstFluent === end;
    const isDivided = needsEdited && editedSplits[cell] !== WHOLE;
    if (needsEdited ? !isDivided : end - start === edited.length || gain(start, end) > 0) {
      chosen.push({ start, end, kind: needsEdited ? 'edited' : isInside ? 'inside' : 'plain' });
    }
    if (end - start === 1) return;
    const middle = isDivided ? editedSplits[cell] : splits[cell];
    const childrenInside = isInside || (needsEdited && !isDivided);
    visit(start, middle, childrenInside);
    visit(middle, end, childrenInside);
  };
  visit(0, edited.length, false);
  return chosen;
}

// The best path of a text through a CTC model's letter probabilities. It survives speech that the
// text lacks and text that the speech lacks, and takes time and memory in proportion to the recording.

/** For each frame, the log probability of each symbol. */
export interface Emissions {
  readonly logProbabilities: Float32Array;
  readonly symbolCount: number;
  readonly blank: number;
  readonly separator: number;
}

/** The letter of a word whose sound is unknown, such as a numeral. */
export const ANY_LETTER = -1;

export interface WordPath {
  /** The frames of the word's first and last letter. */
  readonly firstFrame: number;
  readonly lastFrame: number;
  /** The sum over its letters of the best probability that the model gives each. */
  readonly heardLetters: number;
  /** How many letters the model heard since the word before that are no part of the text. */
  readonly strayLetters: number;
}

/** In nats. */
export interface Costs {
  readonly worstLetter: number;
  readonly skip: number;
}

/** A misheard word is cheaper to place than to skip, and a missing sentence dearer. */
const LENIENT: Costs = { worstLetter: 20, skip: 150 };
/** Every word is placed, by however faint a trace. */
export const FORCED: Costs = { worstLetter: 30, skip: 1e6 };

const OTHER_SPEECH_COST = 3;
const ANY_LETTER_BLANK_COST = 0.3;
const SKIP_COST_PER_STATE = 0.3;

/** Each window is solved exactly, its first part is kept, and the next starts where that part ends. */
const WINDOW_FRAMES = 2500;
const KEPT_FRAMES = 1750;
/** About 500 words: three times what fast speech puts in a window. */
const WINDOW_STATES = 4500;

/** A chain of states: a gap, then for each word its letters with blanks between them, and a gap. */
interface Chain {
  /** The state's column in a row of `frameScores`. */
  readonly columns: Int32Array;
  /** The word that a letter belongs to; -1 for blanks and gaps. */
  readonly words: Int32Array;
  /** Whether the state may be reached from two states back. */
  readonly leaps: Uint8Array;
}

function chainOf(spellings: readonly (readonly number[])[], { symbolCount, blank }: Emissions): Chain {
  const [gap, any] = [symbolCount, symbolCount + 1];
  const [columns, words, leaps] = [[gap], [-1], [0]];
  spellings.forEach((letters, word) =>
    letters.forEach((letter, position) => {
      columns.push(letter === ANY_LETTER ? any : letter, position === letters.length - 1 ? gap : blank);
      words.push(word, -1);
      leaps.push(Number(position > 0 && letter !== letters[position - 1]), 0);
    }),
  );
  return { columns: Int32Array.from(columns), words: Int32Array.from(words), leaps: Uint8Array.from(leaps) };
}

/** Fills `row` with each symbol's score in a frame, then a gap's, then that of any letter. */
function frameScores(emissions: Emissions, costs: Costs, frame: number, row: Float32Array): void {
  const { logProbabilities, symbolCount, blank, separator } = emissions;
  let bestLetter = -Infinity;
  for (let symbol = 0; symbol < symbolCount; symbol++) {
    row[symbol] = Math.max(-costs.worstLetter, logProbabilities[frame * symbolCount + symbol]);
    if (symbol !== blank && symbol !== separator) bestLetter = Math.max(bestLetter, row[symbol]);
  }
  row[symbolCount] = Math.max(row[blank], row[separator], bestLetter - OTHER_SPEECH_COST);
  row[symbolCount + 1] = Math.max(
    bestLetter - 1,
    Math.max(row[blank], row[separator]) - ANY_LETTER_BLANK_COST,
  );
}

interface FrameWindow {
  readonly firstFrame: number;
  readonly frames: number;
  /** The state that the path is in before the first frame. */
  readonly firstState: number;
  /** The recording ends here, so text that is left over counts as skipped. */
  readonly last: boolean;
}

function solveWindow(emissions: Emissions, costs: Costs, chain: Chain, window: FrameWindow): Int32Array {
  const { firstFrame, frames, firstState, last } = window;
  const columns = chain.columns.subarray(firstState, firstState + WINDOW_STATES);
  const leaps = chain.leaps.subarray(firstState);
  const gap = emissions.symbolCount;
  const width = columns.length;
  const stepsBack = new Uint16Array(frames * width);
  const row = new Float32Array(emissions.symbolCount + 2);
  let scores = new Float64Array(width).fill(-Infinity).fill(0, 0, 1);
  let previous = new Float64Array(width);

  for (let frame = 0; frame < frames; frame++) {
    [scores, previous] = [previous, scores];
    frameScores(emissions, costs, firstFrame + frame, row);
    let skipScore = -Infinity;
    let skipFrom = 0;
    for (let state = 0; state < width; state++) {
      let best = previous[state];
      let step = 0;
      if (state > 0 && previous[state - 1] > best) best = previous[state - (step = 1)];
      if (state > 1 && leaps[state] && previous[state - 2] > best) best = previous[state - (step = 2)];
      if (columns[state] === gap) {
        const skipped = skipScore - SKIP_COST_PER_STATE * (state - skipFrom);
        if (skipped > best) {
          best = skipped;
          step = state - skipFrom;
        }
        if (previous[state] - costs.skip > skipped) {
          skipScore = previous[state] - costs.skip;
          skipFrom = state;
        }
      }
      scores[state] = best + row[columns[state]];
      stepsBack[frame * width + state] = step;
    }
  }
  if (last) {
    const lastLetter = chain.columns.length - firstState - 2;
    for (let state = 0; state < Math.min(width, lastLetter); state++) scores[state] -= costs.skip;
  }
  const path = new Int32Array(frames);
  let state = scores.indexOf(Math.max(...scores));
  for (let frame = frames - 1; frame >= 0; frame--) {
    path[frame] = firstState + state;
    state -= stepsBack[frame * width + state];
  }
  return path;
}

/** Where each word lies, or null if it was not found. Every spelling has at least one letter. */
export function alignLetters(
  emissions: Emissions,
  spellings: readonly (readonly number[])[],
  costs: Costs = LENIENT,
): (WordPath | null)[] {
  const frameCount = emissions.logProbabilities.length / emissions.symbolCount;
  const chain = chainOf(spellings, emissions);
  const path = new Int32Array(frameCount);
  for (let firstFrame = 0, last = frameCount === 0; !last; firstFrame += KEPT_FRAMES) {
    last = firstFrame + WINDOW_FRAMES >= frameCount;
    const frames = Math.min(WINDOW_FRAMES, frameCount - firstFrame);
    const firstState = path[firstFrame - 1] ?? 0;
    path.set(solveWindow(emissions, costs, chain, { firstFrame, frames, firstState, last }), firstFrame);
  }

  return wordsOnPath(path, chain, emissions, spellings.length);
}

function wordsOnPath(
  path: Int32Array,
  chain: Chain,
  emissions: Emissions,
  wordCount: number,
): (WordPath | null)[] {
  const { logProbabilities, symbolCount, blank, separator } = emissions;
  const found: (WordPath | null)[] = Array(wordCount).fill(null);
  let lastSymbol = blank;
  let strays = 0;
  for (let frame = 0; frame < path.length;) {
    const [state, firstFrame] = [path[frame], frame];
    const [word, column] = [chain.words[state], chain.columns[state]];
    let best = -Infinity;
    for (; path[frame] === state; frame++) {
      const row = logProbabilities.subarray(frame * symbolCount, (frame + 1) * symbolCount);
      const symbol = row.indexOf(Math.max(...row));
      if (word < 0 && ![blank, separator, lastSymbol].includes(symbol)) strays++;
      lastSymbol = symbol;
      best = Math.max(best, row[column] ?? -Infinity);
    }
    if (word < 0) continue;
    found[word] = {
      firstFrame: found[word]?.firstFrame ?? firstFrame,
      lastFrame: frame - 1,
      heardLetters: (found[word]?.heardLetters ?? 0) + Math.exp(best),
      strayLetters: (found[word]?.strayLetters ?? 0) + strays,
    };
    strays = 0;
  }
  return found;
}

// Which words a reader would make prominent, and where they would break, from the text alone (Talman et al. 2019).
import sum from 'lodash-es/sum.js';
import { WINDOW_CONTEXT_TOKENS, WINDOW_TOKENS } from '../core/model/analysis.js';
import { partOf, type Speech } from '../core/parse/input.js';
import { repairTimes } from '../core/segment/times.js';
import { checkLanguage } from '../core/documents/language.js';
import { tokenise, type WordToken } from '../core/tokenise/tokenise.js';
import type { Stretch, Word } from '../core/documents/transcript.js';
import { decide } from './prominence/decision.js';
import { ProminenceModel } from './prominence/model.js';
import { CLASSES, type Task, TASKS } from './prominence/network.js';
import { rounded } from '../core/audio/prosody/rounded.js';
import type { Timed } from '../core/time.js';
import { modelFolder } from '../node/model-folder.js';
import { checkOptions } from '../core/check-options.js';

/** The predictions are null for what is not spoken: bare punctuation and noise marks. */
export interface PredictedWord extends Timed {
  readonly speaker: string | null;
  readonly word: string;
  readonly index: number;
  /** The strength to expect, on the scale that `prosody words` measures. */
  readonly prominence: number | null;
  /** The likeliest of 0 (not prominent), 1 (prominent) and 2 (highly prominent). */
  readonly prominenceClass: number | null;
  /** That the class is 1 or 2. From 0.5 on, the word is `prominent`. */
  readonly probability: number | null;
  readonly prominent: boolean | null;
  /** Likewise for the break after the word. */
  readonly boundary: number | null;
  readonly boundaryClass: number | null;
}

/** The model reads all the tokens, and decides on those from `from` up to `to`. */
interface TokenWindow {
  readonly tokens: readonly WordToken[];
  readonly from: number;
  readonly to: number;
}

const UNSPOKEN = {
  prominence: null,
  prominenceClass: null,
  probability: null,
  prominent: null,
  boundary: null,
  boundaryClass: null,
};
/** The mean measured strength of each class in the Helsinki corpus's dev set. */
const CLASS_STRENGTHS = { prominence: [0.11, 0.76, 1.91], boundary: [0.17, 0.95, 1.75] };
/** A sentence runs on from one subtitle or segment into the next over a gap this short. */
const RUN_ON_SECONDS = 1;
const WINDOWS_AT_ONCE = 2000;

function joinSegments(stretches: readonly Stretch[]): Word[][] {
  const runs: Word[][] = [];
  stretches.forEach(({ speaker, start, words }, position) => {
    const before: Stretch | undefined = stretches[position - 1];
    const runsOn =
      before?.speaker === speaker && Math.abs((start ?? NaN) - (before?.end ?? NaN)) < RUN_ON_SECONDS;
    if (!runsOn) runs.push([]);
    for (const word of words) runs[runs.length - 1].push(word);
  });
  return runs;
}

/** The model learnt from single sentences. One too long for a window is read in overlapping parts. */
function windowsOf(tokens: readonly WordToken[]): TokenWindow[] {
  const windows: TokenWindow[] = [];
  let first = 0;
  tokens.forEach(({ punctuation }, position) => {
    if (punctuation !== '.' && punctuation !== '?' && position < tokens.length - 1) return;
    const sentence = tokens.slice(first, (first = position + 1));
    const stride =
      sentence.length <= WINDOW_TOKENS ? WINDOW_TOKENS : WINDOW_TOKENS - 2 * WINDOW_CONTEXT_TOKENS;
    for (let start = 0; start < sentence.length; start += stride) {
      const from = Math.min(start, WINDOW_CONTEXT_TOKENS);
      const seen = sentence.slice(start - from, start + stride + WINDOW_CONTEXT_TOKENS);
      windows.push({ tokens: seen, from, to: Math.min(seen.length, from + stride) });
    }
  });
  return windows;
}

export class ProminencePredictor {
  private constructor(private readonly model: ProminenceModel) {}

  /** `model` is the name of a model in the package, or the folder of one. */
  static async load(options: { readonly model?: string } = {}): Promise<ProminencePredictor> {
    checkOptions(options, { model: true });
    const { model = 'prominence' } = options;
    return new ProminencePredictor(await ProminenceModel.load(modelFolder(model)));
  }

  /** Gives every word of the input, in its order. Times are passed on, and not read. `file` is for messages. */
  async predict(speech: Speech, options: { readonly file?: string } = {}): Promise<PredictedWord[]> {
    checkOptions(options, { file: true });
    const { file } = options;
    const { stretches, language } = partOf(speech);
    checkLanguage(language, this.model.language, file);
    let count = 0;
    const rows: PredictedWord[] = stretches.flatMap(({ speaker = null, words }) =>
      repairTimes(words).map(({ word, start, end }) => ({
        speaker,
        word,
        index: count++,
        start,
        end,
        ...UNSPOKEN,
      })),
    );

    let firstIndex = 0;
    let windows: TokenWindow[] = [];
    for (const words of joinSegments(stretches)) {
      for (const window of windowsOf(tokenise(words, { firstIndex }))) {
        if (windows.push(window) < WINDOWS_AT_ONCE) continue;
        await this.fillIn(rows, windows);
        windows = [];
      }
      firstIndex += words.length;
    }
    await this.fillIn(rows, windows);
    return rows;
  }

  private async fillIn(rows: PredictedWord[], windows: readonly TokenWindow[]): Promise<void> {
    const probabilities = await this.model.probabilities(windows);
    windows.forEach(({ tokens, from, to }, window) => {
      for (let token = from; token < to; token++) {
        const row = rows[tokens[token].wordIndex];
        // A word's first token speaks for it.
        if (row.prominent !== null) continue;
        const [prominence, boundary] = TASKS.map((task) =>
          decide(probabilities[window][task], token * CLASSES),
        );
        const strengthOf = (task: Task): number =>
          rounded(
            sum(
              CLASS_STRENGTHS[task].map(
                (strength, at) => strength * probabilities[window][task][token * CLASSES + at],
              ),
            ),
          );
        Object.assign(row, {
          prominence: strengthOf('prominence'),
          prominenceClass: prominence.likeliest,
          probability: rounded(prominence.probability),
          prominent: prominence.probability >= 0.5,
          boundary: strengthOf('boundary'),
          boundaryClass: boundary.likeliest,
        });
      }
    });
  }
}

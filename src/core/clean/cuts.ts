// The removed words as stretches of speech, which is how a listener, an editor or a cut list sees them.
import type { Edit, WordRange } from '../parse/sentence.js';
import type { Disfluency } from '../tokenise/token.js';
import { isRemoval } from './edits.js';

/** Removed words that follow each other, or a stutter within one word. */
export interface Cut {
  /** `reparandum` if any of its words is one. */
  readonly kind: Disfluency;
  readonly words: WordRange;
  readonly text: string;
  /** Whether the rest of the word stays. */
  readonly isPartial: boolean;
}

/** From the edits of one sentence or stretch. `wordAt` gives a word as it was written. */
export function cutsOf(edits: readonly Edit[], wordAt: (index: number) => string): Cut[] {
  const cuts: Cut[] = [];
  for (const { kind, index, part } of edits.filter(isRemoval).sort((a, b) => a.index - b.index)) {
    const cut: Cut = {
      kind,
      words: [index, index],
      text: wordAt(index)
        .slice(...(part ?? []))
        .trim(),
      isPartial: Boolean(part),
    };
    const last = cuts.at(-1);
    if (!last || last.isPartial !== cut.isPartial || last.words[1] !== index - Number(!part)) cuts.push(cut);
    else {
      const text = [last.text, cut.text].join(part ? '' : ' ');
      cuts[cuts.length - 1] = {
        ...last,
        kind: kind === 'reparandum' ? kind : last.kind,
        words: [last.words[0], index],
        text,
      };
    }
  }
  return cuts;
}

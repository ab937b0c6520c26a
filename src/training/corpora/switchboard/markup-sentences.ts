// A call's sentences from its markup alone, cut as the treebank cuts them.
import { sentenceOfWords } from '../word-sentence.js';
import type { Row, Side } from './calls.js';
import { readMarkup, withoutUnspoken } from './markup.js';
import type { CallSentence } from './word-times.js';

interface Unit {
  readonly speaker: Side;
  readonly acts: string[];
  text: string;
}

/** A sentence ends at its speaker's next slash, however many turns later that is. */
export function markupSentences(rows: readonly Row[]): CallSentence[] {
  const units: Unit[] = [];
  const open = new Map<Side, Unit>();
  for (const { speaker, act, markup } of rows) {
    withoutUnspoken(markup)
      .split('/')
      .forEach((text, index) => {
        if (index > 0) open.delete(speaker);
        let unit = open.get(speaker);
        const spoken = /[\p{L}\p{N}]/u.test(text);
        if (!unit && spoken) {
          unit = { speaker, acts: [], text: '' };
          units.push(unit);
          open.set(speaker, unit);
        }
        if (unit) unit.text += ` ${text}`;
        if (spoken) unit?.acts.push(act);
      });
  }
  return units.map(({ speaker, acts, text }) => {
    const { words, spans } = readMarkup(text);
    return {
      speaker,
      acts,
      ...sentenceOfWords(
        words.map((word) => ({ word })),
        spans,
      ),
    };
  });
}

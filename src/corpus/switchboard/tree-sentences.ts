// A call's sentences from its trees.
import { readTree } from '../../tree/brackets.js';
import { leavesOf } from '../../tree/tree.js';
import { sentenceOfTree } from '../treebank-sentence.js';
import type { Row, Side } from './calls.js';
import { withoutUnspoken } from './markup.js';
import type { CallSentence } from './word-times.js';

interface Latest {
  readonly text: string;
  readonly acts: string[];
  /** The letters of the tree that its speaker's rows have not reached yet. */
  unreached: string;
}

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^a-z0-9]/g, '');

/**
 * A tree stands on every row that it spans, but a speaker may also say the same thing twice. So a
 * tree that equals the speaker's last is a new sentence only if the rows before used up its words.
 */
export function treeSentences(rows: readonly Row[], file: string): CallSentence[] {
  const sentences: CallSentence[] = [];
  const latest = new Map<Side, Latest>();
  for (const { speaker, act, markup, trees, line } of rows) {
    const said = lettersOf(withoutUnspoken(markup).replace(/\{[A-Z]/g, ''));
    if (!said) continue;
    let covered = '';
    for (const [index, text] of trees.entries()) {
      let current = latest.get(speaker);
      if (index > 0 || current?.text !== text || !current.unreached) {
        const sentence = sentenceOfTree(readTree(`( ${text})`, { file, place: `line ${line}` }));
        if (sentence.tokens.length === 0) continue;
        current = {
          text,
          acts: [],
          unreached: lettersOf(
            leavesOf(sentence.tree)
              .map(({ word }) => word)
              .join(''),
          ),
        };
        latest.set(speaker, current);
        sentences.push({ speaker, acts: current.acts, ...sentence });
      }
      current.acts.push(act);
      covered += current.unreached;
    }
    const current = latest.get(speaker);
    if (current && covered)
      current.unreached = covered.slice(Math.max(0, covered.indexOf(said)) + said.length);
  }
  return sentences;
}

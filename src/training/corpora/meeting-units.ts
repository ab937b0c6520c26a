// The meeting corpora cut speech into dialogue acts, which are finer than Switchboard's sentences.
import type { Word } from '../../core/documents/transcript.js';
import { isFilledPause } from '../../core/tokenise/filled-pause.js';

export interface Act<ActWord extends Word> {
  /** At least one. */
  readonly words: readonly ActWord[];
  readonly tags: readonly string[];
  /** The speaker did not finish it, so nothing is joined on to it. */
  readonly abandoned: boolean;
  /** It opens with the repair of something in the act before. */
  readonly repairsLast?: boolean;
}

/** Switchboard puts these with the sentence that they lead into. */
const OPENERS = new Set('and but so or then well like oh'.split(' '));
/** These open a clause that Switchboard keeps inside the sentence before. */
const SUBORDINATORS = new Set(
  "because 'cause which to whereas unless until rather instead with for".split(' '),
);

const MAX_OPENER_GAP_SECONDS = 3;
const MAX_CLAUSE_GAP_SECONDS = 1;

const bare = ({ word }: Word): string => word.toLowerCase().replace(/[,.?!]+$/, '');

function continues(before: Act<Word>, act: Act<Word>): boolean {
  const last = before.words[before.words.length - 1];
  const gapSeconds = (act.words[0].start ?? 0) - (last.end ?? Infinity);
  if (act.repairsLast) return true;
  if (last.word.endsWith('?')) return false;
  const said = before.words.map(bare);
  // "Oh" alone is an answer, as it is in Switchboard.
  if (said.join() !== 'oh' && said.every((word) => isFilledPause(word) || OPENERS.has(word)))
    return gapSeconds <= MAX_OPENER_GAP_SECONDS;
  const isClause = !before.abandoned && said.length > 2;
  return isClause && SUBORDINATORS.has(bare(act.words[0])) && gapSeconds <= MAX_CLAUSE_GAP_SECONDS;
}

/** One speaker's acts, joined into sentences. A full stop left inside one becomes a comma. */
export function joinActs<ActWord extends Word>(acts: readonly Act<ActWord>[]): Act<ActWord>[] {
  const sentences: Act<ActWord>[] = [];
  for (const act of acts) {
    const before = sentences.at(-1);
    if (!before || !continues(before, act)) {
      sentences.push(act);
      continue;
    }
    const last = before.words[before.words.length - 1];
    const words = [
      ...before.words.slice(0, -1),
      { ...last, word: last.word.replace(/\.$/, ',') },
      ...act.words,
    ];
    sentences[sentences.length - 1] = {
      words,
      tags: [...before.tags, ...act.tags],
      abandoned: act.abandoned,
    };
  }
  return sentences;
}

/** Both corpora spell letters with underscores, `T_V_s`, where a recogniser writes `TVs`. */
export const joinSpelledLetters = (word: string): string => word.replaceAll('_', '');

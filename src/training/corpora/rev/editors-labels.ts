// Reparanda from what an editor deleted. Editors also reword, skip passages and drop markers, so many sentences stay unlabelled.
import { diffArrays } from 'diff';
import { isFilledPause } from '../../../core/tokenise/filled-pause.js';
import type { Token } from '../../../core/tokenise/token.js';
import type { Span } from '../../../core/tree/tree.js';
import { splitDeletion } from '../editing-terms.js';
import type { PunctuatedSentence } from '../punctuated-speech.js';
import { labelsOf } from '../repairs.js';

type Fate = 'kept' | 'deleted' | 'reworded';

/** Deleted for the reader's ease, and not because the speaker took them back. */
const DISPENSABLE =
  /^(you know|i mean|kind of|sort of|i think|i guess|all right|and|so|like|well|yeah|okay|right|oh|ah|uh-huh|hmm|mm|just|really|actually|but|then|now)(?: |$)/;

const LONGEST_REPARANDUM = 10;

/** Words are matched from the end, so that of two copies the first is the deleted one. */
function fatesOf(said: readonly string[], edited: readonly string[]): Fate[] {
  const changes = diffArrays(said.toReversed(), edited.toReversed());
  const fates = changes.flatMap(({ added, removed, count }, index): Fate[] => {
    if (added) return [];
    const isReplaced = changes[index - 1]?.added || changes[index + 1]?.added;
    return new Array(count).fill(removed ? (isReplaced ? 'reworded' : 'deleted') : 'kept');
  });
  return fates.reverse();
}

function runsOf(flags: readonly boolean[]): Span[] {
  return flags.flatMap((flag, start) =>
    flag && !flags[start - 1] ? { start, end: [...flags, false].indexOf(false, start) } : [],
  );
}

const stem = (word: string): string => word.replace(/-$/, '');

/** What is left of a deletion without the dispensable words at its edges, unless they are said again after it. */
function trimmed(words: readonly string[], { start, end }: Span): Span {
  const dispensableAt = (position: number): number =>
    isFilledPause(words[position])
      ? 1
      : (DISPENSABLE.exec(words.slice(position, end).join(' '))?.[1].split(' ').length ?? 0);
  const isRestarted = (position: number): boolean =>
    !isFilledPause(words[position]) && words[position] === words[end];
  while (start < end && dispensableAt(start) > 0 && !isRestarted(start)) start += dispensableAt(start);
  return { start, end };
}

/** A reparandum breaks off at a mark or in a word, or something of it is said again. */
function isRepaired(tokens: readonly Token[], { start, end }: Span, resumed: number): boolean {
  const repair = tokens.slice(resumed, resumed + end - start + 2);
  const last = tokens[end - 1];
  const isEchoed = tokens
    .slice(start, end)
    .some(({ text }) => repair.some((token) => token.text.startsWith(stem(text))));
  return repair.length > 0 && (isEchoed || last.text.endsWith('-') || last.punctuation === ',');
}

/** Without a trailing "you know", which is a marker between the reparandum and its repair. */
function withoutMarker(words: readonly string[], { start, end }: Span): Span {
  let cut = end;
  while (cut - start > 2 && words[cut - 2] === 'you' && words[cut - 1] === 'know') cut -= 2;
  while (cut - start > 1 && isFilledPause(words[cut - 1])) cut--;
  return { start, end: cut };
}

function labelled(sentence: PunctuatedSentence, fates: readonly Fate[]): PunctuatedSentence {
  const { tokens } = sentence;
  const words = tokens.map(({ text }) => text);
  // A rewording of more than a word or two may hide a repair, and so may a stumble that the editor left.
  const hidesRepair = (position: number): boolean =>
    fates[position] !== 'deleted' &&
    (words[position].endsWith('-') ||
      (fates[position] === 'reworded' && tokens[position].punctuation === ','));
  const rewordings = runsOf(fates.map((fate) => fate === 'reworded'));
  if (
    !fates.includes('kept') ||
    rewordings.some(({ start, end }) => end - start > 2) ||
    fates.some((_, at) => hidesRepair(at))
  )
    return sentence;
  const [reparanda, editingTerms]: Span[][] = [[], []];
  for (const run of runsOf(fates.map((fate) => fate === 'deleted'))) {
    const deletion = trimmed(words, run);
    if (deletion.start === deletion.end) continue;
    const [abandoned, rest] = splitDeletion(words, deletion);
    const reparandum = withoutMarker(words, abandoned);
    const length = reparandum.end - reparandum.start;
    if (length <= LONGEST_REPARANDUM && isRepaired(tokens, reparandum, run.end)) {
      reparanda.push(reparandum);
      if (!words.slice(rest.start, rest.end).includes('like')) editingTerms.push(rest);
    } else if (length > 1) return sentence;
  }
  return { ...sentence, labels: labelsOf(words, { reparanda, editingTerms }) };
}

export function withEditorsLabels(
  verbatim: readonly PunctuatedSentence[],
  edited: readonly PunctuatedSentence[],
): PunctuatedSentence[] {
  const [said, kept] = [verbatim, edited].map((sentences) =>
    sentences.flatMap(({ tokens }) => tokens.map(({ text }) => text)),
  );
  const fates = fatesOf(said, kept);
  let end = 0;
  return verbatim.map((sentence) => labelled(sentence, fates.slice(end, (end += sentence.tokens.length))));
}

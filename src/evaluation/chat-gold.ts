// A CHAT transcript as gold: its own retracings and fragments are the reparanda.
import { readMarkedUtterances } from '../core/documents/formats/chat.js';
import { InputError } from '../core/input-error.js';
import { tokenise } from '../core/tokenise/tokenise.js';
import { treeOfTags } from './tag-tree.js';
import { type TreebankSentence, UNKNOWN_TAG } from './treebank.js';

/** Each utterance is a sentence and each word a leaf, as `parse --as-is` has them. */
export function readChatGold(text: string, file?: string): TreebankSentence[] {
  const utterances = readMarkedUtterances(text, file).filter(({ words }) => words.length > 0);
  if (!utterances.some(({ isReparandum }) => isReparandum.includes(true)))
    throw new InputError('it marks no repair with [/], [//] or &+, so it cannot serve as gold', { file });
  return utterances.map(({ speaker, line, words, isReparandum }) => {
    const tokens = tokenise(words, { asIs: true });
    const tree = treeOfTags(
      tokens.map(({ leaf }) => ({ tag: UNKNOWN_TAG, word: leaf })),
      tokens.map(({ wordIndex }) => isReparandum[wordIndex]),
    );
    return { tree, tagsOnly: true, file, line, speaker };
  });
}

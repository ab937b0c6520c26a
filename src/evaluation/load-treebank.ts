import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '../core/input-error.js';
import { readLocatedTrees } from '../core/tree/brackets.js';
import { displayName, readText } from '../node/read-text.js';
import { conversationOf, type Treebank, type TreebankSentence } from './treebank.js';

/** Penn brackets, JSON Lines from a corpus or from `parse`, or CHAT. */
export async function readTreebank(text: string, file?: string): Promise<Treebank> {
  if (/^\s*\[/.test(text)) throw new InputError('a JSON list is not read: write one object a line', { file });
  if (/^\s*(@[A-Z]|\*\w+:)/.test(text))
    return { name: file, sentences: (await import('./chat-gold.js')).readChatGold(text, file) };
  const sentences = /^\s*\{/.test(text)
    ? (await import('./treebank-lines.js')).readTreebankLines(text, file)
    : readLocatedTrees(text, file).map(({ tree, line }) => ({ tree, line, file }));
  return { name: file, sentences };
}

/** A file, or a folder with one file for each conversation, named after it. */
export async function loadTreebank(path: string): Promise<Treebank> {
  const name = displayName(path);
  const isFolder = (await stat(path).catch(() => undefined))?.isDirectory();
  const { sentences } = isFolder ? await loadFolder(path) : await readTreebank(await readText(path), name);
  if (sentences.length === 0) throw new InputError('there are no trees in it', { file: name });
  return { name, sentences };
}

async function loadFolder(folder: string): Promise<Treebank> {
  const sentences: TreebankSentence[] = [];
  for (const name of (await readdir(folder)).filter((entry) => !entry.startsWith('.')).sort()) {
    const path = join(folder, name);
    for (const sentence of (await readTreebank(await readText(path), path)).sentences)
      sentences.push({ ...sentence, conversation: sentence.conversation ?? conversationOf(name) });
  }
  return { sentences };
}

// Work for another process as one flat list of values, which crosses several times faster than objects do.
import type { Utterance } from '../../core/model/analysis.js';
import type { Segment } from '../../core/segment/splitter.js';
import type { Token } from '../../core/tokenise/token.js';
import type { WordToken } from '../../core/tokenise/tokenise.js';
import type { Task } from '../../core/output/tasks.js';
import type { PlacedWord } from '../../core/segment/times.js';

export interface Request {
  readonly task: Task;
  readonly values: readonly unknown[];
}

/** A child says that it has loaded the model, and then gives the results of each request. */
export type Reply = 'ready' | 'failed' | unknown[];

/** Frames are left out: work with audio stays in the process that has the recording. */
export function pack(task: Task, items: readonly (Utterance | Segment)[]): Request {
  const values: unknown[] = [];
  for (const item of items) {
    values.push(item.tokens.length);
    for (const token of item.tokens) {
      values.push(
        token.text,
        token.start,
        token.end,
        token.punctuation,
        token.capitalised,
        token.inCapitals,
        token.dashed,
        token.otherWordsNext,
      );
      if (task.kind === 'segment') continue;
      const { leaf, wordIndex, from, to } = token as WordToken;
      values.push(leaf === token.text ? null : leaf, wordIndex, from, to);
    }
    values.push(item.continues);
    if (task.kind === 'segment') continue;
    const { track, words, opensWrittenSentence, writing } = item as Segment;
    values.push(words.length);
    for (const { word, index, start, end, estimated, offsets } of words)
      values.push(word, index, start, end, estimated, offsets);
    values.push(track.speaker, track.channel, opensWrittenSentence, writing);
  }
  return { task, values };
}

export function unpack({ task, values }: Request): (Utterance | Segment)[] {
  let position = 0;
  const next = <Value>(): Value => values[position++] as Value;
  const list = <Item>(read: () => Item): Item[] => {
    const items: Item[] = [];
    for (let left = next<number>(); left > 0; left--) items.push(read());
    return items;
  };
  const token = (): Token => ({
    text: next(),
    start: next(),
    end: next(),
    punctuation: next(),
    capitalised: next(),
    inCapitals: next(),
    dashed: next(),
    otherWordsNext: next(),
  });
  const wordToken = (): WordToken => {
    const { text, start, end, punctuation, capitalised, inCapitals, dashed, otherWordsNext } = token();
    const leaf = next<string | null>() ?? text;
    return {
      text,
      start,
      end,
      punctuation,
      capitalised,
      inCapitals,
      dashed,
      otherWordsNext,
      leaf,
      wordIndex: next(),
      from: next(),
      to: next(),
    };
  };
  const word = (): PlacedWord => ({
    word: next(),
    index: next(),
    start: next(),
    end: next(),
    estimated: next(),
    offsets: next(),
  });
  const segment = (): Segment => ({
    tokens: list(wordToken),
    continues: next(),
    words: list(word),
    track: { speaker: next(), channel: next() },
    opensWrittenSentence: next(),
    writing: next(),
  });

  const items: (Utterance | Segment)[] = [];
  while (position < values.length)
    items.push(task.kind === 'segment' ? { tokens: list(token), continues: next() } : segment());
  return items;
}

// The forms in which the library takes speech, as parts for the pipeline.
import { InputError } from '../input-error.js';
import { joinParts, LineReader } from '../documents/lines.js';
import { MAX_NOISE_WORDS, standsAlone } from '../tokenise/tokenise.js';
import type { Stretch, Transcript, Word } from '../documents/transcript.js';
import type { InputStretch } from '../segment/tokenised-stretch.js';
import type { Part } from './pipeline.js';
import { TIME_CONTEXT_WORDS, repairTimes } from '../segment/times.js';

/** Bare words that follow each other are one stretch, however they are grouped. */
export type SpeechItem = string | Word | Stretch;

/** Plain text is one stretch a line. */
export type Speech = string | readonly SpeechItem[] | Stretch | Transcript;

export type SpeechStream =
  AsyncIterable<SpeechItem | readonly SpeechItem[]> | Iterable<SpeechItem | readonly SpeechItem[]>;

export function toWord(item: string | Word): Word {
  if (typeof item === 'string') return { word: item };
  if (typeof item?.word === 'string') return item;
  throw new InputError(
    `expected a word such as {"word": "hello"}, but found ${JSON.stringify(item)?.slice(0, 60)}`,
  );
}

const isStretch = (item: SpeechItem): item is Stretch => Array.isArray((item as Stretch | null)?.words);

/** Moves the items into stretches, except for bare words at the end, which stay in `open`. */
function gather(items: readonly SpeechItem[], open: Word[]): InputStretch[] {
  const stretches: InputStretch[] = [];
  for (const item of items) {
    if (!isStretch(item)) open.push(toWord(item));
    else {
      if (open.length > 0) stretches.push({ words: open.splice(0) });
      stretches.push({ ...item, words: item.words.map(toWord) });
    }
  }
  return stretches;
}

const JSON_OBJECT = /^\s*(?:\[\s*)?\{\s*"[^"\n]{0,100}"\s*:/;

export function partOf(speech: Speech, locates = true): Part {
  if (typeof speech === 'string') {
    if (JSON_OBJECT.test(speech)) throw new InputError('this text is JSON; read it with toTranscript first');
    const reader = new LineReader('text', { locates });
    return joinParts([...reader.push(speech), ...reader.end()]);
  }
  if (!Array.isArray(speech) && Array.isArray((speech as Transcript | null)?.stretches))
    return speech as Transcript;
  const open: Word[] = [];
  const stretches = gather([speech as SpeechItem | SpeechItem[]].flat(), open);
  return { stretches: open.length > 0 ? [...stretches, { words: open }] : stretches };
}

const CONTEXT_WORDS = Math.max(MAX_NOISE_WORDS, TIME_CONTEXT_WORDS);

/** Whether cutting these words in the middle changes no token and no time. */
function canBeCut(words: readonly Word[]): boolean {
  let runsBackwards = false;
  repairTimes(words, () => (runsBackwards = true));
  return !runsBackwards && words.every(standsAlone);
}

/** With `mayCut`, a long run of bare words is passed on in pieces, so that it need not end before it is parsed. */
export async function* partsOf(stream: SpeechStream, mayCut: boolean): AsyncGenerator<Part> {
  const open: Word[] = [];
  for await (const items of stream) {
    const stretches = gather([items].flat(), open);
    if (mayCut && open.length >= 2 * CONTEXT_WORDS && canBeCut(open.slice(-2 * CONTEXT_WORDS)))
      stretches.push({ words: open.splice(0, open.length - CONTEXT_WORDS), continues: true });
    if (stretches.length > 0) yield { stretches };
  }
  if (open.length > 0) yield { stretches: [{ words: open }] };
}

// ICSI's dialogue acts (MRDA): times and tags in MEETING.dadb, punctuation in MEETING.trans.
import { InputError } from '../../core/input-error.js';
import type { Word } from '../../core/documents/transcript.js';
import { joinSpelledLetters } from './meeting-units.js';
import { linesOf } from './source-files.js';

export interface IcsiAct {
  readonly speaker: string;
  /** Such as `qy^d^rt`, a declarative yes/no question with a rising tone. `.%-` and `.%--` mean broken off. */
  readonly tag: string;
  /** At least one, in lower case. An interruption point is a comma. */
  readonly words: readonly Word[];
}

/** The acts of `file`, a .dadb file, in its order. A line with several acts (`fg|s`) gives each of them. */
export async function readIcsiActs(file: string): Promise<IcsiAct[]> {
  const transcripts = new Map<string, string[]>();
  for await (const { text } of linesOf(file.replace(/\.dadb(?=(\.gz)?$)/, '.trans'))) {
    const [id, ...spellings] = text.split(',');
    transcripts.set(id, spellings);
  }
  const acts: IcsiAct[] = [];
  for await (const { text, line } of linesOf(file)) {
    const [, , id, , timedWords, tag, , speaker] = text.split(',');
    if (speaker === undefined)
      throw new InputError('expected at least 8 columns, between commas', { file, place: `line ${line}` });
    const [tidied = '', verbatim = ''] = transcripts.get(id) ?? [];
    const parts = punctuate(timedWords ? timedWords.split('|').map(readWord) : [], verbatim);
    const tags = tag.split('|');
    parts.forEach((part, index) => {
      const words = part.filter(({ word }) => !word.includes('@')).map((word) => respell(word, tidied));
      if (words.length > 0)
        acts.push({ speaker, tag: tags.length === parts.length ? tags[index] : tag, words });
    });
  }
  return acts;
}

/** `start+end+word`. Brackets mark words that the aligner had trouble with, and XXXX is no time. */
function readWord(text: string): Word {
  const [start, end, word = ''] = text.split('+');
  const timed = Number(start) < Number(end);
  return {
    word: word.replace(/[<>{}]/g, ''),
    start: timed ? Number(start) : null,
    end: timed ? Number(end) : null,
  };
}

const MARKS: Readonly<Record<string, string>> = { '.': '.', '!': '.', '?': '?', '?==': '?', '-': ',' };

/** Cuts the words at each `|` of the transcript and gives them its marks, if it has the same number of words. */
function punctuate(words: readonly Word[], transcript: string): Word[][] {
  const written = transcript.split(' ').filter(Boolean);
  const isWord = (text: string): boolean => /[\w@]/.test(text);
  const aligned = written.filter(isWord).length === words.length;
  const parts: Word[][] = [aligned ? [] : [...words]];
  let next = 0;
  for (const text of aligned ? written : written.slice(-1)) {
    const part = parts[parts.length - 1];
    const last = part.at(-1);
    if (aligned && isWord(text)) part.push(words[next++]);
    else if (text === '|') parts.push([]);
    else if (last && Object.hasOwn(MARKS, text))
      part[part.length - 1] = { ...last, word: last.word + MARKS[text] };
  }
  return parts;
}

/** A whole word before a break has a hyphen as fragments do, but not in the tidied transcript. */
function respell(timed: Word, tidied: string): Word {
  const word = timed.word.replace(/^(.+)-(?=[,.?]*$)/, (broken, stem: string) =>
    ` ${tidied} `.includes(` ${broken} `) ? broken : stem,
  );
  return { ...timed, word: joinSpelledLetters(word) };
}

// Writes marks and capitals into the user's words, wherever the user wrote none.
import type { Casing, Spelling } from '../parse/spelling.js';
import type { Segment } from '../segment/splitter.js';
import type { PlacedWord } from '../segment/times.js';
import type { Punctuation } from '../tokenise/token.js';

/** An address or a name from a program, whose case may matter. */
const CODE = /[@_\\]|:\/\/|\p{L}{2}\.\p{L}{2}/u;
/** "CEOs" and "KPIs", but not "AWS". */
const PLURAL_OF_INITIALS = /^(\p{L}{3,})s$/u;

/** A word that needs no change is the same object. */
export function punctuatedWords({ words, tokens }: Segment, { marks, casings }: Spelling): PlacedWord[] {
  let position = 0;
  return words.map((placed) => {
    let { word } = placed;
    for (; tokens[position]?.wordIndex === placed.index; position++) {
      const { from, to, punctuation } = tokens[position];
      if (casings[position] !== 'plain' && takesCapitals(placed.word, from))
        word = word.slice(0, from) + recased(word.slice(from, to), casings[position]) + word.slice(to);
      const isLast = tokens[position + 1]?.wordIndex !== placed.index;
      if (isLast && punctuation === '' && marks[position] !== '') word = withMark(word, marks[position]);
    }
    return word === placed.word ? placed : { ...placed, word };
  });
}

/** A word with any capital is as its writer wants it, such as "iPhone". A clitic follows its host. */
const takesCapitals = (word: string, from: number): boolean =>
  !/\p{Lu}/u.test(word) && !CODE.test(word) && (from === 0 || !/[\p{L}\p{N}]/u.test(word[from - 1]));

function recased(text: string, casing: Casing): string {
  const stem =
    casing === 'inCapitals' ? (PLURAL_OF_INITIALS.exec(text)?.[1] ?? text) : /^['’]?./u.exec(text)?.[0];
  const upper = stem?.toUpperCase() ?? '';
  // "ß" has no capital of its own, and a token must keep its place in the word.
  return upper.length === stem?.length ? upper + text.slice(stem.length) : text;
}

function withMark(word: string, mark: Punctuation): string {
  const text = word.trimEnd();
  // The full stop of "a.m." also ends the sentence.
  return mark === '.' && text.endsWith('.') ? word : text + mark + word.slice(text.length);
}

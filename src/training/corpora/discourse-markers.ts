// Which words are discourse markers. Every English corpus is labelled by this list.

/** Switchboard's markup counts "oh" as a filler. It says something, so here it is a marker. */
const MARKER_WORDS = new Set('well like so now see actually anyway anyways anyhow say oh ooh ah'.split(' '));
const MARKER_PHRASES = new Set(['you know', 'i mean', 'you see', 'excuse me']);

/** Whether these words, which a corpus sets apart from the sentence around them, are a discourse marker. */
export const isMarker = (words: readonly string[]): boolean =>
  words.length === 1 ? MARKER_WORDS.has(words[0]) : MARKER_PHRASES.has(words.join(' '));

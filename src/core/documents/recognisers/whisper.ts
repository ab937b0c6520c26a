// Whisper and its family: faster-whisper, whisper-timestamped, WhisperX. Also their segments or words as a bare list.
import * as z from 'zod/mini';
import { joinUnspaced } from '../punctuate.js';
import { isWordByWord, phraseOf, type TimedText, turnsOf } from '../stretches.js';
import type { Stretch } from '../transcript.js';
import {
  type Anchored,
  array,
  type Fields,
  list,
  mainLanguage,
  optionalText,
  recogniser,
  speaker,
  time,
  converted,
} from './recogniser.js';

const spelling = z.nullish(z.union([z.string(), converted(z.number(), String)]));
const timed = { word: spelling, text: spelling, start: time, end: time, speaker };
const word = z
  .object(timed)
  .check(z.refine((each) => (each.word ?? each.text) != null, 'expected "word" or "text"'));
const segment = z.object({ ...timed, words: list(word) });
const response = z.extend(segment, {
  segments: z.nullish(array(segment.check(z.refine(hasText, 'expected "text" or "words"')))),
  word_segments: list(word),
  language: optionalText,
  language_code: optionalText,
});
type Segment = Anchored<z.infer<typeof segment>>;

/** All that stands beside the text where there are no times. Other JSON has a `text` too. */
const BARE_TEXT_KEYS =
  /^(text|word|words|id|speaker|language(_code)?|duration|task|usage|logprobs|x_groq|score|confidence|probability)$/;
const isTimed = (json: Fields): boolean => 'start' in json && ('end' in json || 'word' in json);

export const whisper = recogniser({
  recognises: (json) =>
    'segments' in json ||
    'word_segments' in json ||
    (('word' in json || 'text' in json) &&
      (isTimed(json) || Object.keys(json).every((key) => BARE_TEXT_KEYS.test(key)))),
  schema: response.check(
    z.refine((json) => json.segments || json.word_segments.length || hasText(json), 'expected "segments"'),
  ),
  listings(responses) {
    const pieces = responses.map(({ word, text }) => ({ text: String(word ?? text) }));
    const isWordList =
      responses.every((json) => !json.segments && !json.words && ('word' in json || 'start' in json)) &&
      isWordByWord(pieces);
    if (isWordList) return ['[].(word|text)'];
    return [
      '(segments.*.)?words[].(word|text)',
      'word_segments[].(word|text)',
      'segments.*.(word|text)',
      '(word|text)',
    ];
  },
  read(responses) {
    const segments = responses.flatMap((json) => {
      if (json.segments?.length) return json.segments;
      return json.word_segments.length ? { ...json, words: json.word_segments } : json;
    });
    const isBareList =
      responses.every((json) => !json.segments) &&
      segments.every(({ word, words, start }) => words.length === 0 && (word != null || start !== null));
    return {
      language: mainLanguage(responses.map((json) => json.language ?? json.language_code)),
      stretches: isBareList ? whisperStretches(segments.map(pieceOf)) : segments.flatMap(readSegment),
    };
  },
});

function readSegment(each: Segment): Stretch[] {
  if (each.words.length === 0) return [phraseOf(pieceOf(each))];
  // WhisperX gives neither times nor a speaker to a word that it cannot align, such as a numeral.
  let speaker = each.words.find((word) => word.speaker)?.speaker ?? each.speaker;
  const words = each.words.map((word) => ({
    ...pieceOf(word),
    speaker: (speaker = word.speaker ?? speaker),
  }));
  const turns = turnsOf(joinUnspaced(words));
  return turns.length === 1 ? [{ ...turns[0], start: each.start, end: each.end }] : turns;
}

function pieceOf({ word, text, start, end, speaker, anchor }: Omit<Segment, 'words'>): TimedText {
  return { text: word ?? text ?? '', start, end, speaker, anchor };
}

function hasText({ word, text, words }: Segment): boolean {
  return (word ?? text) != null || words.length > 0;
}

/** From pieces of Whisper's text, which may be words or segments. */
export function whisperStretches(pieces: readonly TimedText[]): Stretch[] {
  return isWordByWord(pieces) ? turnsOf(joinUnspaced(pieces)) : pieces.map(phraseOf);
}

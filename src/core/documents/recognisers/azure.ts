// Azure AI Speech: batch, fast and real-time transcription.
import * as z from 'zod/mini';
import { endOf } from '../fields.js';
import { bare } from '../json-layout.js';
import { punctuateFrom } from '../punctuate.js';
import { interleaveChannels, phraseOf, type TimedText, roundTime, turnsOf } from '../stretches.js';
import type { Stretch } from '../transcript.js';
import {
  type Anchored,
  list,
  mainLanguage,
  optionalText,
  recogniser,
  speaker,
  time,
  withCamelCaseKeys,
} from './recogniser.js';

const TICKS_A_SECOND = 1e7;
const ISO_DURATION = /^PT(?:([\d.]+)H)?(?:([\d.]+)M)?(?:([\d.]+)S)?$/;

/** `"PT1M2.5S"`, or a number, perhaps in quotes, whose unit depends on the service. */
const offset = z.pipe(
  z.transform((value) => (typeof value === 'string' && /^\d+$/.test(value) ? Number(value) : value)),
  z.nullish(
    z.union([z.number(), z.string().check(z.regex(ISO_DURATION, 'expected a time'))], 'expected a time'),
  ),
);
const timed = z.object({
  offset,
  duration: offset,
  offsetInTicks: time,
  durationInTicks: time,
  offsetMilliseconds: time,
  durationMilliseconds: time,
});
const word = z.extend(timed, { word: optionalText, displayText: optionalText, text: optionalText });
const wording = { display: optionalText, lexical: optionalText, words: list(word), displayWords: list(word) };
const phrase = z.extend(timed, {
  ...wording,
  text: optionalText,
  displayText: optionalText,
  nBest: list(z.object(wording)),
  speaker,
  speakerId: speaker,
  channel: z.nullish(z.number()),
  locale: optionalText,
  primaryLanguage: z.nullish(z.object({ language: optionalText })),
});

export const azure = recogniser({
  recognises: (json) =>
    ['recognizedPhrases', 'combinedPhrases', 'RecognitionStatus', 'NBest'].some((key) => key in json),
  schema: z.pipe(
    z.transform((json) => {
      const fields = Object(withCamelCaseKeys(json));
      return 'recognitionStatus' in fields || 'nBest' in fields ? { recognizedPhrases: [fields] } : fields;
    }),
    z.object({ recognizedPhrases: list(phrase), phrases: list(phrase), locale: optionalText }),
  ),
  listings: () => [
    '**.nBest.0.displayWords[].displayText',
    bare('**.nBest.0.words[].word'),
    bare('(recognizedPhrases.*.)?words[].word'),
    'phrases.*.words[].text',
    '(phrases|combinedPhrases).*.text',
    '**.nBest.0.display',
    '(recognizedPhrases.*.)?displayText',
    'combinedRecognizedPhrases.*.display',
    ...['lexical', 'itn', 'maskedItn'].flatMap((form) => [
      bare(`**.nBest.0.${form}`),
      bare(`combinedRecognizedPhrases.*.${form}`),
    ]),
  ],
  read(responses) {
    const phrases = responses.flatMap((json) => [...json.recognizedPhrases, ...json.phrases]);
    const stretches = responses.flatMap((json) => [
      ...json.recognizedPhrases.flatMap((each) => readPhrase(each, TICKS_A_SECOND)),
      ...json.phrases.flatMap((each) => readPhrase(each, 1000)),
    ]);
    return {
      language:
        mainLanguage(phrases.map((each) => each.locale ?? each.primaryLanguage?.language)) ??
        responses[0].locale,
      stretches: interleaveChannels(stretches),
    };
  },
});

function readPhrase(each: Anchored<z.infer<typeof phrase>>, unitsASecond: number): Stretch[] {
  const best = each.nBest[0] ?? each;
  const voice = { speaker: each.speaker ?? each.speakerId, channel: each.channel ?? undefined };
  const whole = { ...voice, ...spanOf(each, unitsASecond) };
  const text = best.display ?? each.displayText ?? each.text ?? best.lexical ?? '';
  const pieces = (best.displayWords.length > 0 ? best.displayWords : best.words).map((word) => ({
    text: word.displayText ?? word.word ?? word.text ?? '',
    anchor: word.anchor,
    ...voice,
    ...spanOf(word, unitsASecond),
  }));
  if (pieces.length === 0) return [phraseOf({ ...whole, text, anchor: best.anchor })];
  return turnsOf(punctuateFrom(text, pieces)).map((turn) => ({
    ...turn,
    start: whole.start,
    end: whole.end,
  }));
}

function spanOf(times: z.infer<typeof timed>, unitsASecond: number): Pick<TimedText, 'start' | 'end'> {
  const [start, duration] = (['offset', 'duration'] as const).map((key) => {
    const [ticks, milliseconds, plain] = [times[`${key}InTicks`], times[`${key}Milliseconds`], times[key]];
    if (ticks !== null) return ticks / TICKS_A_SECOND;
    if (milliseconds !== null) return milliseconds / 1000;
    if (typeof plain !== 'string') return plain == null ? null : plain / unitsASecond;
    const [, hours = 0, minutes = 0, seconds = 0] = ISO_DURATION.exec(plain) ?? [];
    return roundTime(Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds));
  });
  return { start, end: endOf(start, duration) };
}

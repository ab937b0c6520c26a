// whisper.cpp's --output-json and --output-json-full. With --max-len 1, each segment is a word or a part of one.
import * as z from 'zod/mini';
import { joinUnspaced } from '../punctuate.js';
import { endingTurn, isWordByWord, phraseOf, type TimedText, turnsOf } from '../stretches.js';
import type { Stretch } from '../transcript.js';
import {
  type Anchored,
  array,
  at,
  list,
  milliseconds,
  optionalText,
  recogniser,
  speaker,
} from './recogniser.js';

const timed = z.object({
  text: z.string(),
  offsets: z.nullish(z.object({ from: milliseconds, to: milliseconds })),
});
const segment = z.extend(timed, { speaker, speaker_turn_next: z.nullish(z.boolean()), tokens: list(timed) });

export const whisperCpp = recogniser({
  recognises: (json) => Array.isArray(json.transcription),
  schema: z.object({
    result: z.nullish(z.object({ language: optionalText })),
    transcription: array(segment),
  }),
  listings(responses) {
    const texts = responses
      .flatMap((json) => json.transcription)
      .map((each) => ({ text: String(at(each, 'text')) }));
    return isWordByWord(texts)
      ? ['transcription[].text']
      : ['transcription.*.text', 'transcription.*.tokens[].text'];
  },
  read(responses) {
    const segments = responses.flatMap(({ transcription }) => transcription);
    const turns: (typeof segments)[] = [[]];
    for (const each of segments) {
      turns[turns.length - 1].push(each);
      if (each.speaker_turn_next) turns.push([]);
    }
    const hasWordSegments = isWordByWord(segments);
    const stretches = turns.flatMap((turn, position) => {
      const own = hasWordSegments ? turnsOf(joinUnspaced(turn.map(pieceOf))) : turn.map(readSegment);
      return position < turns.length - 1 ? endingTurn(own) : own;
    });
    return { language: responses[0].result?.language, stretches };
  },
});

function pieceOf({ offsets, ...rest }: Anchored<z.infer<typeof timed>>): TimedText {
  return { ...rest, start: offsets?.from, end: offsets?.to };
}

function readSegment(each: Anchored<z.infer<typeof segment>>): Stretch {
  const whole = phraseOf(pieceOf(each));
  const tokens = each.tokens.filter(({ text }) => !/^\[_\w+\]$/.test(text));
  const words = turnsOf(joinUnspaced(tokens.map(pieceOf))).flatMap((turn) => turn.words);
  const agrees =
    words.length === whole.words.length &&
    words.every(({ word }, position) => word === whole.words[position].word);
  return agrees && tokens.every(({ offsets }) => offsets) ? { ...whole, words } : whole;
}

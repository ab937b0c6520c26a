// Turns utterances into the encoder's inputs.
import { floats, integers, type Values } from '../../tensor/values.js';
import type { Utterance } from '../analysis.js';
import { CONTOUR_CHANNELS, CONTOUR_FRAMES, writeContour } from './contour.js';
import type { TokenFeature } from './cue.js';
import { duration } from './duration.js';
import { pause } from './pause.js';
import { punctuation } from './punctuation.js';
import { repeats } from './repeats.js';
import { AFFIXES_PER_WORD, spelling } from './spelling.js';
import { openEnd } from './open-end.js';
import { typography } from './typography.js';
import { turns } from './turns.js';
import type { Vocabulary } from './vocabulary.js';

const CUES = { spelling, repeats, punctuation, typography, turns, openEnd, pause, duration } satisfies Record<
  string,
  TokenFeature
>;

export type Feature = keyof typeof CUES | 'contour';
export const FEATURES = [...Object.keys(CUES), 'contour'] as Feature[];

const cuesOf = (features: readonly Feature[]): TokenFeature[] =>
  features.filter((feature) => feature !== 'contour').map((feature) => CUES[feature]);

export function cueWidth(features: readonly Feature[]): number {
  return cuesOf(features).reduce((total, { width }) => total + width, 0);
}

/** Each is [utterances, length, …], and zero where an utterance is shorter than `length`. */
export type TokenInputs = Record<'words' | 'affixes', Values<Int32Array>> &
  Record<'cues' | 'mask', Values<Float32Array>>;

export function tokenInputs(
  utterances: readonly Utterance[],
  length: number,
  vocabulary: Vocabulary,
  features: readonly Feature[],
): TokenInputs {
  const [rows, width, enabled] = [utterances.length, cueWidth(features), cuesOf(features)];
  const words = integers(rows, length);
  const affixes = integers(rows, length, AFFIXES_PER_WORD);
  const cues = floats(rows, length, width);
  const mask = floats(rows, length);
  utterances.forEach(({ tokens, continues }, row) => {
    const context = { tokens, continues, types: tokens.map(({ text }) => vocabulary.typeOf(text)) };
    for (let position = 0, slot = row * length; position < tokens.length; position++, slot++) {
      const type = context.types[position];
      words.data[slot] = type.id;
      mask.data[slot] = 1;
      for (let affix = 0; affix < AFFIXES_PER_WORD; affix++)
        affixes.data[slot * AFFIXES_PER_WORD + affix] = type.affixes[affix];
    }
    let at = row * length * width;
    for (const cue of enabled) {
      cue.write(context, cues.data, at, width);
      at += cue.width;
    }
  });
  return { words, affixes, cues, mask };
}

/** `heard` is 1 for each token that has a contour. */
export function contourInputs(
  utterances: readonly Utterance[],
  length: number,
): Record<'contours' | 'heard', Values<Float32Array>> {
  const contours = floats(utterances.length, length, CONTOUR_CHANNELS, CONTOUR_FRAMES);
  const heard = floats(utterances.length, length, 1);
  utterances.forEach(({ tokens, frames }, row) => {
    if (!frames) return;
    tokens.forEach((token, position) => {
      const slot = row * length + position;
      heard.data[slot] = Number(
        writeContour(token, frames, contours.data, slot * CONTOUR_CHANNELS * CONTOUR_FRAMES),
      );
    });
  });
  return { contours, heard };
}

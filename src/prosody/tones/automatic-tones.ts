// Automatic tone labels from a word's acoustics. They read neither syntax nor thematicity.
import { countSyllables } from '../../core/tokenise/syllables.js';
import type { Tone } from '../../core/audio/prosody/tone.js';
import type { WordAcoustics } from '../thematicity/corpus.js';

const MIN_PAUSE_SECONDS = 0.1;
/** Away from punctuation, the corpus counts a pause as part of the word before it: a long word that ends in silence. */
const HIDDEN_PAUSE = { stretch: 1.4, quietestAt: 0.8, spreadDb: 9 };
/** A word shorter than this share of its expected length is reduced. */
const MIN_STRESSED_STRETCH = 0.7;
const LATE_PEAK = 0.6;
const MIN_RISE_SEMITONES = 1;
/** Standard deviations from the reader's mean pitch. */
const MARKED_PITCH = 0.5;

const expectedSeconds = (word: string): number => 0.16 + 0.12 * countSyllables(word);

export function automaticTone(word: string, heard: WordAcoustics, endsSentence: boolean): Tone {
  const stretch = heard.seconds / expectedSeconds(word);
  const rises = heard.peakAt >= LATE_PEAK && heard.pitchSpreadSemitones >= MIN_RISE_SEMITONES;
  const hidesPause =
    stretch >= HIDDEN_PAUSE.stretch &&
    heard.quietestAt >= HIDDEN_PAUSE.quietestAt &&
    heard.intensitySpreadDb >= HIDDEN_PAUSE.spreadDb;
  if (endsSentence || hidesPause || heard.pauseSeconds >= MIN_PAUSE_SECONDS)
    return rises ? 'LH%' : heard.pitch > 0 ? 'HL%' : 'LL%';
  if (stretch < MIN_STRESSED_STRETCH) return 'unstressed';
  if (rises) return 'L*+H';
  if (heard.pitch >= MARKED_PITCH) return 'H*';
  return heard.pitch <= -MARKED_PITCH ? 'L*' : 'stressed';
}

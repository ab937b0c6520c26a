// Tones as SSML 1.1, for a speech synthesiser.
import { escapeMarkup } from '../../core/output/drawing/markup.js';
import type { SentenceTones, ToneWord } from '../tones.js';
import type { Tone } from '../../core/audio/prosody/tone.js';

/** The contour takes precedence; the pitch is for the many synthesisers that ignore contours. */
const PROSODY: Partial<Record<Tone, string>> = {
  'H*': 'pitch="+15%" contour="(0%,+5%) (40%,+25%) (100%,+10%)"',
  'L*': 'pitch="-10%" contour="(0%,-5%) (40%,-15%) (100%,-5%)"',
  'L*+H': 'pitch="+10%" contour="(0%,-5%) (35%,-10%) (100%,+30%)"',
  'HL%': 'pitch="+5%" contour="(0%,+15%) (50%,+10%) (100%,+0%)"',
  'LL%': 'pitch="-15%" contour="(0%,+0%) (50%,-10%) (100%,-25%)"',
  'LH%': 'pitch="+20%" contour="(0%,-5%) (50%,-10%) (100%,+30%)"',
};

function writeWord({ word, tone }: ToneWord, isLast: boolean): string {
  const text = escapeMarkup(word);
  if (tone === 'stressed') return `<emphasis level="moderate">${text}</emphasis>`;
  if (!tone || !PROSODY[tone]) return text;
  const pause = tone.endsWith('%') && !isLast ? '<break strength="weak"/>' : '';
  return `<prosody ${PROSODY[tone]}>${text}</prosody>${pause}`;
}

export function writeSsml(sentences: readonly SentenceTones[]): string {
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<speak version="1.1" xmlns="http://www.w3.org/2001/10/synthesis" xml:lang="en-US">',
    ...sentences.map(
      ({ words }) => `<s>${words.map((word, at) => writeWord(word, at === words.length - 1)).join(' ')}</s>`,
    ),
    '</speak>\n',
  ].join('\n');
}

// Usage: npx tsx bench/audio/pitch.ts SAMPLES   Compares the pitch tracker with Praat's, at each voice's own range.
import { agreementWithPraat, recordingsUnder } from './praat-agreement.js';

const all = recordingsUnder(process.argv[2]);
const lowVoice = all.filter((path) => path.endsWith('cold_corpus.wav'));
/** Each of these has one voice, with no noise that the shift would turn into pitch. */
const shifted = all.filter((path) =>
  /emu-tobi|polyglotdb|vosk|harper-valley|wavelet-toolkit\/samples\/(?!8hz)/.test(path),
);

console.log('recordings\tcount\tframes\tvoicing agreement %\tgross errors %');
for (const [name, paths, medianHz] of [
  ['all', all, 0],
  ['cold_corpus.wav', lowVoice, 0],
  ['shifted to 55 Hz', shifted, 55],
  ['shifted to 450 Hz', shifted, 450],
] as const) {
  const { frames, voicingAgreement, grossErrors } = await agreementWithPraat(paths, medianHz);
  console.log([name, paths.length, frames, voicingAgreement.toFixed(1), grossErrors.toFixed(2)].join('\t'));
}

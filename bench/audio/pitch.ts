// Usage: npx tsx bench/audio/pitch.ts FOLDER…   Compares the pitch tracker with Praat's on each folder's recordings.
import { agreementWithPraat, recordingsUnder } from './praat-agreement.js';

console.log('folder\trecordings\tframes\tvoicing agreement %\tgross errors %');
for (const folder of process.argv.slice(2)) {
  const paths = recordingsUnder(folder);
  const { frames, voicingAgreement, grossErrors } = await agreementWithPraat(paths);
  console.log([folder, paths.length, frames, voicingAgreement.toFixed(1), grossErrors.toFixed(2)].join('\t'));
}

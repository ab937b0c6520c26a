// Usage: npx tsx scripts/make-page-example.ts
// Makes the page's example: espeak-ng says the lines, ffmpeg packs them, and the aligner times the words.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { joinSamples, SAMPLE_RATE_HZ } from '../src/core/audio/recording.js';
import { attachAudio } from '../src/node/audio/attach-recording.js';
import { readRecording } from '../src/node/audio/read-recording.js';
import '../src/node/runtime.js';

const OUT = 'src/web/page/static/synthesised-example';
const VOICES: Record<string, string> = { Caller: 'en-us+f3', Garage: 'en-us' };
const PAUSE = '<break time="350ms"/>';
const TURN_GAP_SECONDS = 0.3;

/** A bar is a pause. */
const TURNS = [
  ['Caller', 'Hi, I, | I brought my car in on, uh, | on Monday. Is it, is it ready?'],
  ['Garage', 'Well, we changed the, | um, | the front brakes. But the, we are still waiting for one part.'],
  ['Caller', 'Oh. How much will that, | uh, how much will it cost?'],
  ['Garage', "It's about fifty, | I mean, sixty dollars. You can, you know, pick it up on Friday."],
  ['Caller', "That's, that's fine. Thank you very, very much."],
];

const stretches = [];
const sounds: Int16Array[] = [];
let seconds = 0;
for (const [speaker, line] of TURNS) {
  const input = line.replaceAll('|', PAUSE);
  const wav = execFileSync('espeak-ng', ['-m', '-v', VOICES[speaker], '-s', '165', '--stdout'], { input });
  const [samples] = (await readRecording(wav)).channels;
  const words = line.split(/[ |]+/).map((word) => ({ word }));
  stretches.push({ speaker, words, start: seconds, end: (seconds += samples.length / SAMPLE_RATE_HZ) });
  sounds.push(samples, new Int16Array(TURN_GAP_SECONDS * SAMPLE_RATE_HZ));
  seconds += TURN_GAP_SECONDS;
}
const sound = joinSamples(sounds);
const { transcript, warnings } = await attachAudio({ stretches }, { channels: [sound] }, { threads: 1 });
if (warnings.length > 0) throw new Error(warnings.join('\n'));

const lines = transcript.stretches.map(({ speaker, words }) => `${JSON.stringify({ speaker, words })}\n`);
writeFileSync(`${OUT}.jsonl`, lines.join(''));
const title = 'title=Speech synthesised by espeak-ng';
const encoding = ['-b:a', '24k', '-metadata', title, '-y', `${OUT}.mp3`];
execFileSync(
  'ffmpeg',
  ['-v', 'error', '-f', 's16le', '-ar', String(SAMPLE_RATE_HZ), '-i', '-', ...encoding],
  {
    input: sound,
  },
);

import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { FRAME_SECONDS } from '../../src/audio/frames.js';
import { measureFrames } from '../../src/audio/measure.js';
import { readRecording } from '../../src/audio/read-recording.js';
import { channelSamples } from '../../src/audio/recording.js';
import { packagePath } from '../../src/package-path.js';

/** A pitch that differs from Praat's by more than this share is a gross error. */
const GROSS_ERROR = 0.2;

export function recordingsUnder(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.(wav|flac|mp3)$/.test(name))
    .sort()
    .map((name) => join(folder, name));
}

/** Percentages over all frames. Each of Praat's frames is compared with ours that is nearest in time. */
export async function agreementWithPraat(
  paths: readonly string[],
): Promise<{ frames: number; voicingAgreement: number; grossErrors: number }> {
  let [frames, agreed, bothVoiced, gross] = [0, 0, 0, 0];
  for (const path of paths) {
    const { f0Hz } = measureFrames(channelSamples(await readRecording(path)));
    const script = packagePath('bench/audio/pitch.praat');
    const output = execFileSync('praat', ['--run', script, resolve(path)], { encoding: 'utf8' });
    for (const line of output.trim().split('\n')) {
      const [seconds, theirs] = line.split(' ').map(Number);
      const ours = f0Hz[Math.round(seconds / FRAME_SECONDS)];
      frames++;
      if (ours > 0 === theirs > 0) agreed++;
      if (!(ours > 0 && theirs > 0)) continue;
      bothVoiced++;
      if (Math.abs(ours / theirs - 1) > GROSS_ERROR) gross++;
    }
  }
  return { frames, voicingAgreement: (100 * agreed) / frames, grossErrors: (100 * gross) / bothVoiced };
}

import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { FRAME_SECONDS } from '../../src/core/audio/frames.js';
import { measureFrames } from '../../src/core/audio/measure.js';
import { readRecording } from '../../src/node/audio/read-recording.js';
import { channelSamples } from '../../src/core/audio/recording.js';
import { packagePath } from '../../src/node/package-path.js';

/** A pitch that differs from Praat's by more than this share is a gross error. */
const GROSS_ERROR = 0.2;

export function recordingsUnder(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.(wav|flac|mp3)$/.test(name))
    .sort()
    .map((name) => join(folder, name));
}

const praat = (script: string, wav: string, medianHz: number): string =>
  execFileSync('praat', ['--run', packagePath(`bench/audio/${script}.praat`), wav, String(medianHz)], {
    encoding: 'utf8',
  });

/** Praat reads MP3 with a shift in time, so ffmpeg decodes for both trackers. */
async function bothTracks(
  path: string,
  medianHz: number,
): Promise<{ ours: Float32Array; theirs: number[][] }> {
  const folder = mkdtempSync(join(tmpdir(), 'speechtree-'));
  try {
    const wav = join(folder, 'sound.wav');
    execFileSync('ffmpeg', ['-v', 'error', '-i', path, wav]);
    if (medianHz) praat('shift', wav, medianHz);
    const lines = praat('pitch', wav, medianHz).trim().split('\n');
    return {
      ours: measureFrames(channelSamples(await readRecording(wav))).f0Hz,
      theirs: lines.map((line) => line.split(' ').map(Number)),
    };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/**
 * Percentages over all frames. Each of Praat's frames is compared with ours that is nearest in time. With `medianHz`,
 * every voice is first shifted to that median.
 */
export async function agreementWithPraat(
  paths: readonly string[],
  medianHz = 0,
): Promise<{ frames: number; voicingAgreement: number; grossErrors: number }> {
  let [frames, agreed, bothVoiced, gross] = [0, 0, 0, 0];
  for (const path of paths) {
    const tracks = await bothTracks(path, medianHz);
    for (const [seconds, theirs] of tracks.theirs) {
      const ours = tracks.ours[Math.round(seconds / FRAME_SECONDS)];
      frames++;
      if (ours > 0 === theirs > 0) agreed++;
      if (!(ours > 0 && theirs > 0)) continue;
      bothVoiced++;
      if (Math.abs(ours / theirs - 1) > GROSS_ERROR) gross++;
    }
  }
  return { frames, voicingAgreement: (100 * agreed) / frames, grossErrors: (100 * gross) / bothVoiced };
}

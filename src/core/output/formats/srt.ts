import { type Caption, cueWriter, timeRange } from './cues.js';

function writeCue(cue: Caption, position: number): string {
  // SRT has no place for a speaker, so only a label that the user's own subtitles showed is written.
  const label = cue.wasCue && /^speaker[ _]?\w+$/i.test(cue.speaker ?? '') ? `[${cue.speaker}]: ` : '';
  // Nor has it escapes, so an arrow is broken up before it can pass for a line of times.
  return `${position + 1}\n${timeRange(cue, ',')}\n${label}${cue.text.replaceAll('-->', '-- >')}\n\n`;
}

export const writer = cueWriter((cues) => cues.map(writeCue).join(''));

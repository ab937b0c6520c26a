import { type Caption, cueWriter, timeRange } from './cues.js';

function writeCue(cue: Caption, position: number): string {
  // SRT has no place for a speaker, so only those that the user's own subtitles had are written into the text.
  const speaker = cue.wasCue && cue.speaker?.replace(/\s+/g, ' ');
  const label = speaker ? `${/^speaker[ _]?\w+$/i.test(speaker) ? `[${speaker}]` : speaker}: ` : '';
  // Nor has it escapes, so an arrow is broken up before it can pass for a line of times.
  return `${position + 1}\n${timeRange(cue, ',')}\n${(label + cue.text).replaceAll('-->', '-- >')}\n\n`;
}

export const writer = cueWriter('srt', (cues) => cues.map(writeCue).join(''));

import { type Caption, cueWriter, timeRange } from './cues.js';

// WebVTT players differ on every other character reference.
const escape = (text: string): string =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

function writeCue(cue: Caption): string {
  const voice = cue.speaker ? `<v ${escape(cue.speaker).replace(/\s+/g, ' ')}>` : '';
  return `\n${timeRange(cue, '.')}\n${voice}${escape(cue.text)}\n`;
}

export const writer = cueWriter((cues) => `WEBVTT\n${cues.map(writeCue).join('')}`);

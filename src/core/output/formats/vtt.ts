import { type Caption, cueWriter, timeRange } from './cues.js';
import { escapeVtt } from '../../documents/formats/vtt-escape.js';

function writeCue(cue: Caption): string {
  const voice = cue.speaker ? `<v ${escapeVtt(cue.speaker).replace(/\s+/g, ' ')}>` : '';
  return `\n${timeRange(cue, '.')}\n${voice}${escapeVtt(cue.text)}\n`;
}

export const writer = cueWriter('vtt', (cues) => `WEBVTT\n${cues.map(writeCue).join('')}`);

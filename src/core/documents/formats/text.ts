// Plain text: a stretch a line, with the names and times that transcripts put before or above their speech.
import { findLabel, isBareName, type Label } from '../labels.js';
import { firstSpellings } from '../speaker-names.js';
import type { Stretch, Word } from '../transcript.js';

export interface TextLine {
  readonly text: string;
  readonly lineEnd: string;
  /** Where it starts in the document. */
  readonly offset: number;
}

export class TextReader {
  private speaker?: string;
  /** The times of a heading, which belong to the speech below it. */
  private times: Pick<Label, 'start' | 'end'> = {};
  private readonly spell = firstSpellings();
  private hasStamps = false;
  private opensParagraph = true;
  /** A line that is a speaker's name if speech follows it. */
  private held?: TextLine;

  constructor(private readonly locates: boolean) {}

  /** A line with no speech is a stretch with no words, so that output can match input line for line. */
  add(line: TextLine): Stretch[] {
    const label = findLabel(line.text, this.hasStamps);
    const isSpeech = !label && line.text.trim() !== '';
    const stretches = this.release(isSpeech && (this.times.end !== undefined || isSentence(line.text)));
    if (isSpeech && this.opensParagraph && isBareName(line.text)) this.held = line;
    else stretches.push(this.read(line, label));
    return stretches;
  }

  end(): Stretch[] {
    return this.release(false);
  }

  private release(isHeading: boolean): Stretch[] {
    const { held } = this;
    this.held = undefined;
    if (!held) return [];
    return [this.read(held, isHeading ? { length: held.text.length, speaker: held.text.trim() } : undefined)];
  }

  private read({ text: whole, lineEnd, offset }: TextLine, found?: Label): Stretch {
    const length = found?.length ?? (offset === 0 && whole[0] === '\uFEFF' ? 1 : 0);
    const text = whole.slice(length);
    const words: Word[] = this.locates
      ? Array.from(text.matchAll(/\S+/g), ({ 0: word, index }) => {
          const from = offset + length + index;
          return { word, offsets: [from, from + word.length] };
        })
      : (text.match(/\S+/g) ?? []).map((word) => ({ word }));
    if (found?.speaker) this.speaker = this.spell(found.speaker);
    if (found?.start !== undefined) {
      this.times = found.end === undefined ? { start: found.start } : { start: found.start, end: found.end };
      this.hasStamps = true;
    }
    this.opensParagraph = words.length === 0 && found?.speaker === undefined;
    const stretch = { words, text, lineEnd, ...(length > 0 && { label: whole.slice(0, length) }) };
    if (words.length === 0 || (this.speaker === undefined && !this.hasStamps)) return stretch;
    const { speaker, times } = this;
    this.times = {};
    return { ...(speaker !== undefined && { speaker }), ...times, ...stretch };
  }
}

const isSentence = (line: string): boolean => /[.?!]\s*$|\S\s+\S+\s+\S/.test(line.slice(-200));

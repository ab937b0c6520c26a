// Plays parts of a recording. Web Audio starts and stops on the sample, where an <audio> element is a word late.
import { signal } from '@preact/signals';
import type { Interval, MaybeTimed } from '../../core/time.js';

export interface PageRecording {
  readonly file: File;
  readonly sound: AudioBuffer;
}

export const isPlayable = <Item extends MaybeTimed>(
  item: Item,
  recording?: PageRecording,
): item is Item & Interval =>
  item.start != null &&
  item.end != null &&
  item.start >= 0 &&
  item.start < Math.min(item.end, recording?.sound.duration ?? 0);

const TICK_MS = 40;

export class Player {
  /** Where in the recording it is, or undefined while nothing plays. */
  readonly seconds = signal<number | undefined>(undefined);
  private context?: AudioContext;
  private sources: AudioBufferSourceNode[] = [];
  private ticker?: ReturnType<typeof setInterval>;

  /** Plays the parts one after another, with no gap. */
  play({ sound }: PageRecording, parts: readonly Interval[]): void {
    this.stop();
    const context = (this.context ??= new AudioContext());
    let when = context.currentTime;
    const schedule = parts.map(({ start, end }) => {
      const source = new AudioBufferSourceNode(context, { buffer: sound });
      source.connect(context.destination);
      source.start(when, start, end - start);
      this.sources.push(source);
      return { shift: start - when, until: (when += end - start) };
    });
    const tick = (): void => {
      const part = schedule.find(({ until }) => context.currentTime < until);
      if (part) this.seconds.value = context.currentTime + part.shift;
      else this.stop();
    };
    this.ticker = setInterval(tick, TICK_MS);
    tick();
  }

  stop(): void {
    clearInterval(this.ticker);
    for (const source of this.sources.splice(0)) source.stop();
    this.seconds.value = undefined;
  }
}

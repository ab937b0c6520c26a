// Times and channels as files spell them.
import { roundTime } from './stretches.js';

/** A number with a decimal point or comma, as a regular expression. */
export const NUMBER = String.raw`[-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+]?\d+)?`;
/** `1:02:03.5` or `02:03,500`, as a regular expression. */
export const CLOCK = String.raw`(?:\d+:)?\d+:\d\d?(?:[.,]\d+)?`;

/** The fields before the words of an STM line: recording, channel, speaker, start and end. */
export const STM_FIELDS = new RegExp(
  String.raw`^\s*(\S+)\s+(\S+)\s+(\S+)\s+(${NUMBER})\s+(${NUMBER})(?:\s+<(?!unk>)[^\s<>]*>)?(?:\s+|$)`,
);

const SECONDS = new RegExp(`^${NUMBER}$`);
const CLOCK_TIME = new RegExp(`^${CLOCK}$`);

/** Seconds from a number or a clock time; NaN if the text is neither. */
export function parseTime(text: string): number {
  const plain = text.replace(',', '.');
  if (SECONDS.test(text)) return Number(plain);
  if (!CLOCK_TIME.test(text)) return NaN;
  return roundTime(plain.split(':').reduce((seconds, part) => seconds * 60 + Number(part), 0));
}

/** A time in JSON, which some write as a string: null if it is absent, NaN if it is not a time. */
export function jsonTime(value: unknown): number | null {
  if (typeof value === 'number') return Number.isFinite(value) ? value : NaN;
  if (value == null || value === '') return null;
  return typeof value === 'string' ? parseTime(value.trim()) : NaN;
}

export const endOf = (start?: number | null, duration?: number | null): number | null =>
  start == null || duration == null ? null : roundTime(start + duration);

/** The channel, from 0, that `A`, `B`… or `1`, `2`… names. */
export function channelNumber(label: string, firstNumber: number): number | undefined {
  if (/^[A-H]$/i.test(label)) return label.toUpperCase().charCodeAt(0) - 'A'.charCodeAt(0);
  return /^\d{1,2}$/.test(label) ? Number(label) - firstNumber : undefined;
}

// NIST CTM: recording, channel, start, duration, word, and optionally confidence, type and speaker.
import { InputError, type Where } from '../../input-error.js';
import { deletion, type Excerpt, type Line, linesOf } from '../excerpt.js';
import { channelNumber, endOf, parseTime } from '../fields.js';
import { ownListings, type Reading } from '../listing.js';
import type { ReadOptions } from '../read-options.js';
import { withOneNameEach } from '../speaker-names.js';
import { interleave, isSilence, type TimedText, turnsOf } from '../stretches.js';

interface Row {
  readonly recording: string;
  readonly channel: string;
  readonly start: number | null;
  readonly end: number | null;
  readonly word: Excerpt;
  readonly line: Line;
  /** Null where the line says that there is none. */
  readonly speaker?: string | null;
}

const ABSENT = /^(<?NA>?|<na>|N\/A|nan|NaN|null|unknown|[-*])$/;

export function readCtm(text: string, { file }: ReadOptions): Reading {
  const rows = linesOf(text).flatMap((line) => readRow(line, { file, place: `line ${line.number}` }));
  const firstNumber = rows.some(({ channel }) => channel === '0') ? 0 : 1;
  const recordings = [...Map.groupBy(rows, ({ recording }) => recording).values()];
  const hasChannels = rows.some(({ channel }) => channel !== rows[0].channel);
  const pieceOf = ({ recording, channel, speaker = channel, word, start, end }: Row): TimedText => ({
    text: word.text,
    anchor: word.from,
    start,
    end,
    speaker:
      recordings.length > 1
        ? `${recording}-${speaker ?? channel}`
        : (speaker ?? (hasChannels ? channel : null)),
    channel: channelNumber(channel, firstNumber),
  });
  return {
    stretches: recordings.flatMap((words) => interleave(turnsOf(withOneNameEach(words.map(pieceOf))))),
    layout: () => ({
      listings: ownListings(rows.map(({ word }) => word)),
      tidy: (rewritten) =>
        rows.flatMap(({ word, line }) => (rewritten.get(word) === '' ? deletion(line.from, line.next) : [])),
    }),
  };
}

function readRow(line: Line, where: Where): Row[] {
  if (/^\s*(;;|#|$)/.test(line.text)) return [];
  const matches = [...line.text.matchAll(/\S+/g)];
  const fields = matches.map(([field]) => field);
  const [recording, channel, , , text, confidence = 'NA', , name] = fields;
  if (text === undefined || (Number.isNaN(parseTime(confidence)) && !ABSENT.test(confidence))) {
    throw new InputError('a CTM line needs a recording, channel, start, duration and one word', where);
  }
  if (/^<ALT(_BEGIN|_END)?>$/.test(text))
    throw new InputError('CTM alternatives are not read; keep one', where);
  const [start, duration] = fields.slice(2, 4).map((field) => {
    if (field === '*') return null;
    const time = parseTime(field);
    if (!Number.isFinite(time)) throw new InputError(`"${field}" is not a time`, where);
    return time;
  });
  if (isSilence(text)) return [];
  const from = line.from + matches[4].index;
  const word = { text, from, to: from + text.length };
  const speaker = ABSENT.test(name ?? '') ? null : name;
  return [{ recording, channel, start, end: endOf(start, duration), word, line, speaker }];
}

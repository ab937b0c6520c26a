// Reads a live session one message at a time, in our own form or in a recogniser's, as events for a live stream.
import * as z from 'zod/mini';
import { checked } from '../checked-json.js';
import { InputError, type Where } from '../input-error.js';
import { isNative, readJsonStretch } from './formats/jsonl.js';
import { parseJson } from './json.js';
import { checkLanguage } from './language.js';
import { JSON_FORMATS, type JsonFormatName, type ReadOptions } from './read-options.js';
import { checkedResponse, failureIn, RECOGNISERS, recogniserOf } from './recognisers/read.js';
import { at, type Fields, type MessageStatus } from './recognisers/recogniser.js';
import { speakerKeyOf, splitWords } from './stretches.js';
import { isInMilliseconds, stretchInSeconds } from './time-unit.js';
import type { Addition, LiveEvent, Stretch, Word } from './transcript.js';

const ownMessage = z.strictObject({
  speaker: z.nullish(z.union([z.string().check(z.maxLength(200)), z.number()])),
  channel: z.nullish(z.int().check(z.minimum(0))),
  words: z.optional(z.array(z.unknown())),
  text: z.optional(z.string()),
  start: z.nullish(z.number()),
  end: z.nullish(z.number()),
  language: z.nullish(z.string()),
  partial: z.nullish(z.boolean()),
  endOfTurn: z.nullish(z.boolean()),
  advance: z.optional(z.number()),
});

/** Makers name their notices, such as the opening of a session, under one of these keys. */
const NOTICE_KEYS = ['type', 'message', 'message_type', 'state', 'speech_event_type', 'speechEventType'];
export const isNotice = (message: unknown): boolean =>
  NOTICE_KEYS.some((key) => typeof at(message, key) === 'string');

/** Whether a recogniser sends this only in a live session. IBM's finished responses look like its final messages. */
export function isLiveMessage(message: unknown, isFirst: boolean): boolean {
  const format = recogniserOf([message]);
  if (format === 'azure') return at(message, 'RecognitionStatus') !== undefined && !isFirst;
  const { schema, status } = (format && RECOGNISERS[format]) || {};
  const parsed = status && schema?.safeParse(message);
  const found = parsed?.success ? status?.(parsed.data) : undefined;
  return found !== undefined && (format !== 'ibm' || found.isPartial || !isFirst);
}

const MAX_SPEAKERS = 64;

type Who = Pick<Stretch, 'speaker' | 'channel'>;
const whoOf = ({ speaker, channel }: Who): Who => ({ speaker, channel });

export class LiveMessageReader {
  private count = 0;
  private format?: JsonFormatName;
  /** Those who have spoken since the last end of a turn on their channel. */
  private readonly speakers = new Map<string, Who>();
  /** The last partial result, and the turn that it is a form of. */
  private draft: { stretches: readonly Stretch[]; turn?: number; isHeld?: boolean } = { stretches: [] };
  private increments: { readonly item: unknown; readonly response: unknown }[] = [];
  private lastSpeaker: Who = {};
  private lastFinal?: MessageStatus;
  /** Whether a finished turn waits to be sent again with marks or times. It does until one has waited in vain. */
  private sendsRevisions = true;
  /** For each channel, the end of its last word. */
  private readonly heard = new Map<number | undefined, number>();

  constructor(
    private readonly language: string,
    private readonly options: ReadOptions & { readonly onWarning: (message: string) => void },
  ) {
    this.format = JSON_FORMATS.find((name) => name === options.from);
  }

  /** A message that is refused changes nothing. An empty one, which is not counted, says that no revision is coming. */
  read(input: unknown): LiveEvent[] {
    const where = { file: this.options.file, place: `message ${++this.count}` };
    const message = typeof input === 'string' ? parseMessage(input, where) : input;
    if (typeof message !== 'object' || message === null || Array.isArray(message))
      throw new InputError('expected a JSON object', where);
    const fields = message as Fields;
    if (Object.keys(fields).length === 0) {
      this.count--;
      return this.draft.isHeld ? this.keepDraft() : [];
    }
    if ('advance' in fields || (!this.format && isOwn(fields))) return this.readOwn(fields, where);
    const failure = failureIn(message);
    if (failure) {
      this.options.onWarning(`the recogniser reports an error: ${failure}`);
      return [];
    }
    const format = this.format ?? recogniserOf([message]);
    if (format) return this.readMakers(format, fields, where);
    return isNotice(message) ? [] : this.readOwn(fields, where);
  }

  private readOwn(message: Fields, where: Where): LiveEvent[] {
    // A line of JSON Lines may carry fields of the user's own.
    const known = isNative(message) ? z.object(ownMessage.shape) : ownMessage;
    const {
      text,
      words = text === undefined ? undefined : splitWords(text),
      ...rest
    } = checked(known, message, where);
    const { advance, partial, endOfTurn, language } = rest;
    this.checkLanguage(language ?? undefined);
    const events: LiveEvent[] = [];
    if (words || endOfTurn) {
      const { stretch } = readJsonStretch({ ...rest, words: words ?? [] }, where);
      events.push({
        stretch: inSeconds([stretch])[0],
        partial: Boolean(partial),
        endOfTurn: Boolean(endOfTurn),
      });
    }
    return advance === undefined ? events : [...events, { advance }];
  }

  private readMakers(format: JsonFormatName, message: Fields, where: Where): LiveEvent[] {
    const recogniser = RECOGNISERS[format];
    const response = checkedResponse(format, message, where);
    const status = recogniser.status?.(response);
    const earlier = this.increments.filter(({ item }) => item === message.item_id);
    const isPart = status !== undefined && (status.isIncrement || earlier.length > 0);
    const transcript = recogniser.read([...(isPart ? earlier.map((each) => each.response) : []), response]);
    this.checkLanguage(transcript.language);
    if (status) this.format = format;
    if (status?.isIncrement) this.increments.push({ item: message.item_id, response });
    else if (isPart) this.increments = this.increments.filter((each) => !earlier.includes(each));
    if (format === 'ibm' && message.speaker_labels && !message.results && this.count > 1)
      this.options.onWarning('speaker labels that follow their words are not used in a live stream');
    const read = inSeconds(transcript.stretches);
    const stretches = format === 'speechmatics' ? withMarkApart(read, this.lastSpeaker) : read;
    const isSilent = stretches.every(({ words }) => words.length === 0);
    if (isSilent && (!status || (stretches.length === 0 && !status.endsTurn && isNotice(message)))) return [];
    return this.eventsOf(stretches, status ?? { isPartial: false });
  }

  private eventsOf(stretches: readonly Stretch[], status: MessageStatus): Addition[] {
    const { turn, revises } = status;
    const { draft, lastFinal } = this;
    const isRevision =
      !status.isPartial && revises && lastFinal?.revises === false && lastFinal.turn === turn;
    this.lastFinal = status.isPartial ? undefined : status;
    if (isRevision) this.sendsRevisions = true;
    // Its first form has already settled.
    if (isRevision && !draft.isHeld) return [];
    const isLeft = draft.turn !== turn || (draft.isHeld && !isRevision);
    const events = isLeft ? this.keepDraft() : [];
    const isHeld = !status.isPartial && revises === false && this.sendsRevisions;
    const partial = status.isPartial || isHeld;
    this.draft = partial ? { stretches, turn, isHeld } : { stretches: [] };
    const fresh = partial ? stretches : stretches.map((stretch) => this.withoutRepeats(stretch));
    return [...events, ...this.additions(fresh, partial, !partial && (status.endsTurn ?? true))];
  }

  /** A numbered turn that is never finished, or never revised, keeps its last form. */
  private keepDraft(): Addition[] {
    const { stretches, turn, isHeld } = this.draft;
    this.draft = { stretches: [] };
    if (isHeld) this.sendsRevisions = false;
    return turn === undefined ? [] : this.additions(stretches, false, true);
  }

  /** A message replaces its channel's last guess, even if that went to another speaker. */
  private additions(stretches: readonly Stretch[], partial: boolean, endOfTurn: boolean): Addition[] {
    const spoken = stretches.filter(({ words }) => words.length > 0);
    const isOnChannel = ({ channel }: Who): boolean =>
      stretches.length === 0 || stretches.some((stretch) => stretch.channel === channel);
    const emptied = (options: Omit<Addition, 'stretch'>): Addition[] =>
      [...this.speakers.values()]
        .filter(isOnChannel)
        .map((who) => ({ stretch: { ...who, words: [] }, ...options }));
    const cleared = emptied({ partial: true });
    for (const stretch of spoken) this.speakers.set(speakerKeyOf(stretch), whoOf(stretch));
    if (!partial) this.lastSpeaker = whoOf(spoken.at(-1) ?? this.lastSpeaker);
    const merged = partial
      ? Array.from(Map.groupBy(spoken, speakerKeyOf).values(), (own) => ({
          ...own[0],
          words: own.flatMap(({ words }) => words),
        }))
      : spoken;
    const added = merged.map((stretch) => ({ stretch, partial, attaches: isMark(stretch.words[0]) }));
    const ended = endOfTurn ? emptied({ endOfTurn }) : [];
    for (const { stretch } of ended) this.speakers.delete(speakerKeyOf(stretch));
    for (const key of [...this.speakers.keys()].slice(0, -MAX_SPEAKERS)) this.speakers.delete(key);
    return [...cleared, ...added, ...ended];
  }

  /** With speakers, each of Google's results lists the words from the start of the recording again. */
  private withoutRepeats(stretch: Stretch): Stretch {
    if (this.format !== 'google') return stretch;
    const { words, channel } = stretch;
    const before = this.heard.get(channel) ?? -Infinity;
    const fresh = words.filter(({ end }) => (end ?? Infinity) > before);
    this.heard.set(channel, fresh.at(-1)?.end ?? before);
    return { ...stretch, words: fresh };
  }

  private checkLanguage(declared: string | undefined): void {
    checkLanguage(this.options.assumeLanguage ?? declared, this.language, this.options.file);
  }
}

const isMark = ({ word }: Word): boolean => /^[.,;:?!…]+$/.test(word);

/** Speechmatics may send the mark after one message's last word at the start of the next message. */
function withMarkApart(stretches: readonly Stretch[], lastSpeaker: Who): readonly Stretch[] {
  const [first, ...rest] = stretches.at(0)?.words ?? [];
  const [, mark, word] = /^([.,;:?!…]+)(\p{L}.*|)$/u.exec(first?.word) ?? [];
  if (!mark) return stretches;
  const words = word ? [{ ...first, word }, ...rest] : rest;
  return [{ ...lastSpeaker, words: [{ word: mark }] }, { ...stretches[0], words }, ...stretches.slice(1)];
}

const isOwn = (message: Fields): boolean =>
  isNative(message) ||
  (Array.isArray(message.words) && typeof message.partial === 'boolean') ||
  (Object.keys(message).every((key) => Object.hasOwn(ownMessage.shape, key)) &&
    typeof message.partial !== 'string');

const inSeconds = (stretches: readonly Stretch[]): readonly Stretch[] =>
  isInMilliseconds(stretches) ? stretches.map(stretchInSeconds) : stretches;

function parseMessage(text: string, where: Where): unknown {
  try {
    return parseJson(text);
  } catch (error) {
    throw new InputError((error as Error).message.replace(/^line 1: /, ''), where);
  }
}

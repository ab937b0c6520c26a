// What the readers of recognisers' JSON share.
import * as z from 'zod/mini';
import { jsonTime } from '../fields.js';
import type { ListingPaths } from '../json-layout.js';
import type { Transcript } from '../transcript.js';
import { IN_ENGLISH } from '../../checked-json.js';

export type Fields = Readonly<Record<string, unknown>>;

/** With the offset at which its JSON starts, if the document's places were asked for. */
export type Anchored<Value> = Value extends object ? Value & { readonly anchor?: number } : Value;

/** A schema drops the keys that it does not know, and this puts the anchor back. */
export function withAnchorOf<Value>(json: unknown, value: Value): Anchored<Value> {
  const anchor = at(json, 'anchor');
  return (typeof anchor === 'number' ? Object.assign(value as object, { anchor }) : value) as Anchored<Value>;
}

/** How a live session's message stands to the others. */
export interface MessageStatus {
  /** A later message will replace it. */
  readonly isPartial: boolean;
  /** It is partial, and adds to the partial messages before it. */
  readonly isIncrement?: boolean;
  /** The recogniser judges that the speaker has finished. Where a maker does not say, a final message is a whole utterance. */
  readonly endsTurn?: boolean;
  /** The turn that it is a form of, where the maker numbers them. */
  readonly turn?: number;
  /** It replaces the turn's last message, even a final one. */
  readonly revises?: boolean;
}

/** A file holds one response or, from a live session, many. */
export interface Recogniser<Response = unknown> {
  /** Whether a response has the fields that mark this maker out. */
  recognises(response: Fields): boolean;
  readonly schema: z.ZodMiniType<Response>;
  /** Every place in which the responses list their words. The first to have a word gives its offsets. */
  listings(responses: readonly Fields[]): ListingPaths;
  /** Undefined for what is no live message, or says nothing of the speech. */
  status?(response: Response): MessageStatus | undefined;
  /** Reads all that it is given, a draft too, so a live session can be read one message at a time. */
  read(responses: readonly Anchored<Response>[]): Transcript;
}

export const recogniser = <Response>(definition: Recogniser<Response>): Recogniser =>
  definition as Recogniser;

/** The value at a path, if there is one. */
export const at = (value: unknown, ...path: (string | number)[]): unknown =>
  path.reduce((inner, key) => (inner as Fields | undefined)?.[key], value);

/** What `schema` accepts, passed through `convert`. */
export const converted = <Schema extends z.ZodMiniType, Result>(
  schema: Schema,
  convert: (value: z.output<Schema>, context: z.core.ParsePayload) => Result,
): z.ZodMiniPipe<Schema, z.ZodMiniTransform<Awaited<Result>, z.output<Schema>>> =>
  z.pipe(schema, z.transform(convert));

export const time = converted(z.optional(z.unknown()), jsonTime).check(
  z.refine((value) => !Number.isNaN(value), 'expected a time'),
);

export const milliseconds = converted(time, (value) => value && value / 1000);

export const speaker = converted(z.nullish(z.union([z.string(), z.number()])), (name) =>
  name == null ? undefined : String(name),
);

export const optionalText = converted(z.nullish(z.string()), (text) => text || undefined);

/** As `z.array`, but it stops at the first fault: a large file with a wrong field has a million. */
export const array = <Item>(item: z.ZodMiniType<Item>): z.ZodMiniType<Anchored<Item>[]> =>
  converted(z.array(z.unknown()), (values, context) => {
    const items: Anchored<Item>[] = [];
    for (const value of values) {
      const result = item.safeParse(value, IN_ENGLISH);
      if (!result.success) {
        const [{ path, message }] = result.error.issues;
        context.issues.push({
          code: 'custom',
          input: value,
          path: [items.length, ...path],
          message,
          continue: false,
        });
        break;
      }
      items.push(withAnchorOf(value, result.data));
    }
    return items;
  });

/** A list that may be absent or null. */
export const list = <Item>(item: z.ZodMiniType<Item>): z.ZodMiniType<Anchored<Item>[]> =>
  converted(z.nullish(array(item)), (items) => items ?? []);

/** Of the languages given for parts of a file, the one given most often. */
export function mainLanguage(languages: readonly (string | undefined)[]): string | undefined {
  const counts = new Map<string, number>();
  for (const language of languages) if (language) counts.set(language, (counts.get(language) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

/** For makers whose libraries spell the same field `startTime`, `start_time` and `StartTime`. */
export function withCamelCaseKeys(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withCamelCaseKeys);
  if (typeof value !== 'object' || value === null) return value;
  const camelCase = (key: string): string =>
    key.replace(/^[A-Z]|_[a-z]/g, (part) => part[1]?.toUpperCase() ?? part.toLowerCase());
  return Object.fromEntries(
    Object.entries(value).map(([key, inner]) => [camelCase(key), withCamelCaseKeys(inner)]),
  );
}

/** Looks up, for words in order, the speaker of the last turn to have started. */
export function speakerByTime(
  turns: readonly { start: number | null; name?: string }[],
): (time: number | null) => string | undefined {
  const sorted = turns.toSorted((a, b) => (a.start ?? 0) - (b.start ?? 0));
  let turn = 0;
  return (time) => {
    while (turn + 1 < sorted.length && (sorted[turn + 1].start ?? 0) <= (time ?? 0)) turn++;
    return sorted[turn]?.name;
  };
}

// Live input on the command line: messages are read as they arrive, and each sentence is printed once it settles.
import { replaceLineBreaks } from '../core/clean/edited-stretches.js';
import { isNative } from '../core/documents/formats/jsonl.js';
import { parseJsonValues } from '../core/documents/json.js';
import { checkSize, MAX_LINE_MEGABYTES } from '../core/documents/limits.js';
import type { OutputFormat } from '../core/output/formats.js';
import type { Renderer, RenderOptions } from '../core/output/renderer.js';
import type { Sentence } from '../core/parse/sentence.js';
import type { FileOptions } from './file-options.js';

type Options = FileOptions & RenderOptions;

const LINES: Partial<
  Record<OutputFormat, (sentence: Sentence, options: Options) => Promise<string> | string>
> = {
  text: ({ speaker, channel, clean }, { speakers = true }) => {
    const name = speaker ?? (channel === undefined ? '' : `ch${channel}`);
    return clean && replaceLineBreaks(name && speakers ? `${name}: ${clean}` : clean, ' ');
  },
  jsonl: (sentence) => JSON.stringify(sentence),
  tree: ({ tree }) => tree,
  pretty: async (sentence, options) =>
    (await import('../core/output/formats/pretty.js')).drawSentence(sentence, options),
};

/** The option that needs more of the input than a live stream has. */
export function liveObstacle({
  format,
  audio,
  asIs,
  prosody,
}: FileOptions & { prosody?: boolean }): string | undefined {
  if (!LINES[format]) return `--format ${format}; it writes ${Object.keys(LINES).join(', ')}`;
  return asIs ? '--as-is' : audio !== undefined || prosody ? '--audio' : undefined;
}

/** A session may open with this many notices before a message shows that it is live. */
const MAX_OPENING_MESSAGES = 100;
const MAX_OPENING_CHARACTERS = 2 ** 20;

type Session = { messages: AsyncIterable<unknown> } | { messages?: undefined; text: AsyncGenerator<string> };

/** Looks at the first messages. What turns out not to be a live session is given back whole. */
export async function openSession(
  text: AsyncGenerator<string>,
  file: string,
  isForced = false,
): Promise<Session> {
  if (isForced) return { messages: messagesIn(text, file) };
  const head: string[] = [];
  let size = 0;
  let failure: unknown;
  async function* recorded(): AsyncGenerator<string> {
    const next = (): Promise<IteratorResult<string> | undefined> =>
      text.next().catch((error) => void (failure = error));
    for (let chunk; (chunk = await next()) && !chunk.done;) {
      head.push(chunk.value);
      if (head.length === 1 && !/^\s*(\{|$)/.test(chunk.value)) return;
      if ((size += chunk.value.length) > MAX_OPENING_CHARACTERS) return;
      yield chunk.value;
    }
  }
  async function* whole(): AsyncGenerator<string> {
    yield* head.splice(0);
    if (failure) throw failure;
    yield* text;
  }
  // A fault in the input is left for the reader that takes it, which can say more about it.
  const isLive = await opensLive(messagesIn(recorded())).catch(() => false);
  return isLive ? { messages: messagesIn(whole(), file) } : { text: whole() };
}

async function opensLive(messages: AsyncIterable<unknown>): Promise<boolean> {
  let count = 0;
  for await (const message of messages) {
    const { partial, endOfTurn } = Object(message);
    if (typeof (partial ?? endOfTurn) === 'boolean' && !('type' in Object(message))) return true;
    if (isNative(message)) return false;
    const { isLiveMessage } = await import('../core/documents/live-messages.js');
    if (isLiveMessage(message, count++ === 0)) return true;
    if (count >= MAX_OPENING_MESSAGES) break;
  }
  return false;
}

/** A message is one line of JSON, or indented JSON that closes at the start of a line. Any other line is passed on as it is, to be refused. */
async function* messagesIn(text: AsyncIterable<string>, file?: string): AsyncGenerator<unknown> {
  let [held, unfinished, lineNumber, firstLine] = ['', '', 0, 1];
  function* read(line: string, isLast: boolean): Generator<unknown> {
    lineNumber++;
    if (held === '') {
      if (!/^\s*\{/.test(line)) return yield* line.trim() === '' ? [] : [line];
      firstLine = lineNumber;
    }
    const closes = held === '' ? !/[{[,]\s*$/.test(line) : /^\}\s*$/.test(line);
    held += `${line}\n`;
    if (!closes && !isLast) return;
    for (const { value } of parseJsonValues(held, file, firstLine)) yield value;
    held = '';
  }
  for await (const chunk of text) {
    const lines = chunk.split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? '';
    for (const line of lines) yield* read(line.replace(/^\uFEFF/, ''), false);
    checkSize(held + unfinished, MAX_LINE_MEGABYTES.jsonl, { file, place: `line ${firstLine}` });
  }
  yield* read(unfinished, true);
}

/** A recogniser that sends a turn a second time, with its marks, does so well within this. */
const LULL_MS = 1000;

/** Puts an empty message into each lull, so that a finished turn waits no longer for its revision. */
async function* withLulls(messages: AsyncIterable<unknown>): AsyncGenerator<unknown> {
  const iterator = messages[Symbol.asyncIterator]();
  for (;;) {
    const coming = iterator.next();
    let timer: NodeJS.Timeout | undefined;
    const lull = new Promise<undefined>((resolve) => (timer = setTimeout(() => resolve(undefined), LULL_MS)));
    if (!(await Promise.race([coming, lull]).finally(() => clearTimeout(timer)))) yield {};
    const next = await coming;
    if (next.done) return;
    yield next.value;
  }
}

/** A fault in the input ends the stream, after all that came before it has been printed. */
export async function* renderLive(
  renderer: Renderer,
  messages: AsyncIterable<unknown>,
  options: Options,
): AsyncGenerator<string> {
  const live = renderer.live({ ...options, pending: false });
  async function* linesOf({ settled }: { settled: Sentence[] }): AsyncGenerator<string> {
    for (const sentence of settled) {
      const line = await LINES[options.format]?.(sentence, options);
      if (line) yield `${line}\n`;
    }
  }
  try {
    for await (const message of withLulls(messages)) yield* linesOf(await live.addMessage(message as object));
  } finally {
    yield* linesOf(await live.end());
  }
}

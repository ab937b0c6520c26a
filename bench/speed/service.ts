// The HTTP service under load, on loopback. Every answer is checked against the command's.
// The clients run in this process, on the same cores as the service.
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { Agent, request } from 'node:http';
import { join } from 'node:path';
import chunk from 'lodash-es/chunk.js';
import memoize from 'lodash-es/memoize.js';
import { quantiles } from '../../src/core/audio/statistics.js';
import { currentBuild } from './build.js';
import { callFolder, sentences } from './inputs.js';
import { measure, outputOf, speechtree, WORK_FOLDER } from './measure.js';
import { withService } from './with-service.js';
import { type Case, COLUMNS, type Result, type Table } from './table.js';

const CLIENTS = 64;
const WORDS = 500_000;
const ANSWER_TIMEOUT_MS = 300_000;

interface Exchange {
  readonly body: Buffer;
  readonly expected: Buffer;
  readonly words: number;
}

const linesOf = (text: string): string[] => text.split(/(?<=\n)/);
const exchangeOf = (body: string, expected: string): Exchange => ({
  body: Buffer.from(body),
  expected: Buffer.from(expected),
  words: body.split('"word":').length - 1,
});

const commandOnCalls = async (size: number) => {
  const { path, words } = await callFolder(size);
  const out = join(WORK_FOLDER, 'service-answers');
  rmSync(out, { recursive: true, force: true });
  const timing = await measure([speechtree('parse', path, '--out', out)]);
  const exchanges = readdirSync(path).map((name) =>
    exchangeOf(readFileSync(join(path, name), 'utf8'), readFileSync(join(out, name), 'utf8')),
  );
  return { result: { ...timing, words }, exchanges };
};

const commandOnSentences = async (size: number) => {
  const { path, words } = await sentences('train', 'jsonl', size);
  const timing = await measure([speechtree('parse', path, '--as-is', '--format', 'tree')]);
  return {
    result: { ...timing, words },
    lines: linesOf(readFileSync(path, 'utf8')),
    trees: linesOf(outputOf(timing)),
  };
};

/** A build's service is checked against that build's command. */
const expectedTrees = memoize(commandOnSentences, (size) => `${currentBuild().root} ${size}`);

const calls: Case['run'] = async (scale) =>
  load('/parse', (await commandOnCalls(scale(WORDS))).exchanges, CLIENTS, scale(120));

function givenSentences(perRequest: number, clients: number): Case['run'] {
  return async (scale) => {
    const { lines, trees } = await expectedTrees(scale(WORDS));
    const answers = chunk(trees, perRequest);
    const exchanges = chunk(lines, perRequest).map((body, i) =>
      exchangeOf(body.join(''), answers[i].join('')),
    );
    return load('/parse?asIs&format=tree', exchanges, clients, scale(20_000) / 1000);
  };
}

/** Each client sends its next request when it has read the last answer. Throws if one is wrong or lost. */
function load(
  path: string,
  exchanges: readonly Exchange[],
  clients: number,
  seconds: number,
): Promise<Result> {
  const agent = new Agent({ keepAlive: true });
  return withService(async (url) => {
    let sent = 0;
    const run = async (duration: number): Promise<Result> => {
      const [started, waits] = [performance.now(), [] as number[]];
      let words = 0;
      const client = async (): Promise<void> => {
        while (performance.now() - started < duration * 1000) {
          const exchange = exchanges[sent++ % exchanges.length];
          const asked = performance.now();
          const answer = await post(url + path, exchange.body, agent);
          waits.push(performance.now() - asked);
          if (!answer.equals(exchange.expected))
            throw new Error(`an answer differs from the command's: ${answer.subarray(0, 200)}`);
          words += exchange.words;
        }
      };
      await Promise.all(Array.from({ length: clients }, client));
      const [medianMs, p99Ms] = quantiles(waits, 0.5, 0.99);
      return { words, seconds: (performance.now() - started) / 1000, medianMs, p99Ms };
    };
    await run(Math.min(3, seconds / 2));
    return run(seconds).finally(() => agent.destroy());
  });
}

function post(url: string, body: Buffer, agent: Agent): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const sending = request(url, { method: 'POST', agent, timeout: ANSWER_TIMEOUT_MS }, (response) => {
      const chunks: Buffer[] = [];
      response
        .on('data', (bytes) => chunks.push(bytes))
        .on('end', () => resolve(Buffer.concat(chunks)))
        .on('error', reject);
    });
    sending
      .on('timeout', () => sending.destroy(new Error('an answer was lost')))
      .on('error', reject)
      .end(body);
  });
}

export const service: Table = {
  name: 'service',
  title: 'The HTTP service, warm, beside the command',
  columns: [COLUMNS.words, COLUMNS.seconds, COLUMNS.wordRate, COLUMNS.median, COLUMNS.p99],
  cases: [
    {
      name: 'command-calls',
      label: '`parse FOLDER --out`',
      run: async (scale) => (await commandOnCalls(scale(WORDS))).result,
    },
    { name: 'serve-calls', label: `${CLIENTS} clients, a call a request`, long: true, run: calls },
    {
      name: 'command-sentences',
      label: '`parse --as-is --format tree`',
      run: async (scale) => (await commandOnSentences(scale(WORDS))).result,
    },
    {
      name: 'serve-batches',
      label: `${CLIENTS} clients, 20 sentences a request`,
      run: givenSentences(20, CLIENTS),
    },
    {
      name: 'serve-turns',
      label: `${CLIENTS} clients, 4 sentences a request`,
      run: givenSentences(4, CLIENTS),
    },
    {
      name: 'serve-sentences',
      label: `${CLIENTS} clients, one sentence a request`,
      run: givenSentences(1, CLIENTS),
    },
    { name: 'serve-latency', label: 'one client, one sentence a request', run: givenSentences(1, 1) },
  ],
};

import { once } from 'node:events';
import { expect, test } from '@jest/globals';
import { speechtree, startSpeechtree } from '../support/command.js';

test("a recogniser's piped messages are cleaned while the pipe is open, and a broken one loses nothing before it", async () => {
  const child = startSpeechtree(['clean', '-']);
  let [output, messages] = ['', ''];
  child.stdout.on('data', (data) => (output += data));
  child.stderr.on('data', (data) => (messages += data));
  child.stdin.write('{\r\n  "partial" : "we uh"\r\n}\r\n{\r\n  "text" : "we uh left early"\r\n}\r\n');
  await once(child.stdout, 'data');
  expect(output).toBe('we left early\n');
  child.stdin.end('{"partial": "thank you"}\n{"text": oops}\n');
  const [status] = await once(child, 'close');
  expect([status, output]).toEqual([1, 'we left early\nthank you\n']);
  expect(messages).toContain('standard input: line 8: not valid JSON');
}, 120_000);

test('--live refuses a format that needs the whole input', () => {
  const { status, stderr } = speechtree(['punctuate', '-', '--live', '--format', 'srt'], '');
  expect([status, stderr]).toEqual([1, expect.stringContaining('--live cannot go with --format srt')]);
}, 120_000);

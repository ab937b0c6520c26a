// Several cores, from the built library and service.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { expect, test } from '@jest/globals';

test('a parser on two cores gives the same sentences as on one, and lets the program end', () => {
  const code = `
    import { Parser } from 'speechtree';
    const text = Array.from({ length: 1500 }, (_, line) => \`so we we had uh \${line} of them\`).join('\\n');
    const parsers = [await Parser.load({ threads: 2, onWarning: console.log }), await Parser.load()];
    const [many, one] = await Promise.all(parsers.map((parser) => parser.parse(text)));
    console.log(many.length, JSON.stringify(many) === JSON.stringify(one));`;
  expect(execFileSync(process.execPath, ['--input-type=module', '-e', code], { encoding: 'utf8' })).toBe(
    '1500 true\n',
  );
});

test('the service replaces a killed worker, logs it, and loses no request', async () => {
  const service = spawn(process.execPath, ['dist/cli.js', 'serve', '--port', '0', '--threads', '2']);
  const log = createInterface(service.stderr)[Symbol.asyncIterator]();
  const workers = () =>
    execFileSync('pgrep', ['-P', `${service.pid}`], { encoding: 'utf8' })
      .trim()
      .split('\n');
  try {
    const url = /http:\S+/.exec((await log.next()).value)![0];
    const clean = async () =>
      (await fetch(`${url}/clean`, { method: 'POST', body: 'Uh, we we left.\n'.repeat(4000) })).text();
    await clean();
    const [first] = workers();
    const answer = clean();
    process.kill(Number(first), 'SIGKILL');
    expect((await log.next()).value).toBe(
      'speechtree: a worker process died, and another takes its place; it was killed by SIGKILL',
    );
    expect(await answer).toBe('We left.\n'.repeat(4000));
    expect(workers()).toEqual([expect.not.stringMatching(`^${first}$`)]);
    expect(await (await fetch(`${url}/health`)).json()).toMatchObject({ threads: 2, workerDeaths: 1 });
  } finally {
    service.kill();
    await once(service, 'exit');
  }
});

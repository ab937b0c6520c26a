// The packed tarball, installed in an empty folder as a user gets it. It is packed from `npm run build`.
import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { buildSync } from 'esbuild';
import { temporaryFolder } from '../support/temporary-folder.js';

const folder = temporaryFolder();
const run = (command: string, ...args: string[]) =>
  execFileSync(command, args, { cwd: folder, encoding: 'utf8', stdio: 'pipe' });
function runScript(name: string, code: string) {
  writeFileSync(join(folder, name), code);
  return run(process.execPath, name).trim();
}

// With `true` as the shell, `prepare` does nothing. It would rebuild dist/ under the other tests.
execFileSync('npm', ['pack', '--script-shell=true', '--pack-destination', folder], { stdio: 'pipe' });
const tarball = join(folder, readdirSync(folder)[0]);
writeFileSync(join(folder, 'package.json'), '{ "private": true }');
run('npm', 'install', '--engine-strict', '--prefer-offline', '--no-audit', '--no-fund', tarball);
const installed = join(folder, 'node_modules/speechtree');
const command = (...args: string[]) =>
  spawnSync(join(folder, 'node_modules/.bin/speechtree'), args, {
    cwd: folder,
    input: 'Uh, we we left.',
    encoding: 'utf8',
  });

const CLEAN = "Parser.load().then((parser) => parser.clean('Uh, we we left.'))";

test('the command cleans', () => {
  expect(command('clean', '-').stdout).toBe('We left.\n');
});

test('the library works from an ES module and from CommonJS', () => {
  expect(runScript('a.mjs', `import { Parser } from 'speechtree'; ${CLEAN}.then(console.log);`)).toBe(
    'We left.',
  );
  expect(runScript('a.cjs', `const { Parser } = require('speechtree'); ${CLEAN}.then(console.log);`)).toBe(
    'We left.',
  );
});

test('two worker threads work in turn, and then the main thread', () => {
  const code = `
    import { once } from 'node:events';
    import { isMainThread, Worker } from 'node:worker_threads';
    import { Parser } from 'speechtree';
    if (isMainThread) for (const turn of [1, 2]) await once(new Worker(new URL(import.meta.url)), 'exit');
    console.log(await ${CLEAN});`;
  expect(runScript('threads.mjs', code)).toBe('We left.\nWe left.\nWe left.');
});

test('an app bundled for Node needs only to keep speechtree external', () => {
  const stdin = {
    contents: `import { Parser } from 'speechtree'; ${CLEAN}.then(console.log);`,
    resolveDir: folder,
  };
  const { outputFiles } = buildSync({
    stdin,
    bundle: true,
    platform: 'node',
    external: ['speechtree'],
    write: false,
  });
  expect(runScript('bundle.cjs', outputFiles[0].text)).toBe('We left.');
});

test('the types resolve in each moduleResolution', () => {
  const code = `import { Parser } from 'speechtree';\nexport const text: Promise<string> = ${CLEAN};\n`;
  const web = `import { Parser as Web } from 'speechtree/web';\nexport const web = Web.load({ model: '/' });\n`;
  writeFileSync(join(folder, 'types.cts'), code);
  for (const name of ['types.mts', 'types.ts']) writeFileSync(join(folder, name), code + web);
  const check = (compiler: string, module: string, resolution: string, ...rest: string[]) => {
    const options = [
      '--noEmit',
      '--strict',
      '--skipLibCheck',
      '--target',
      'es2022',
      '--lib',
      'es2022',
      '--module',
      module,
      '--moduleResolution',
      resolution,
    ];
    return spawnSync(join(process.cwd(), 'node_modules/.bin', compiler), [...options, ...rest], {
      cwd: folder,
      encoding: 'utf8',
    });
  };
  for (const result of [
    // TypeScript 7 has no node10.
    check('tsc6', 'commonjs', 'node10', '--ignoreDeprecations', '6.0', 'types.ts'),
    check('tsc', 'node16', 'node16', 'types.cts', 'types.mts'),
    check('tsc', 'esnext', 'bundler', 'types.ts'),
  ])
    expect(result).toMatchObject({ stdout: '', status: 0 });
});

test('publint finds no fault', () => {
  expect(spawnSync('node_modules/.bin/publint', ['--strict', tarball], { encoding: 'utf8' })).toMatchObject({
    status: 0,
  });
});

test('every other package that is installed or copied in has a permissive licence', () => {
  const permissive = /^(MIT|ISC|0BSD|BSD-[23]-Clause|Apache-2\.0|CC0-1\.0|BlueOak-1\.0\.0|Zlib|Unlicense)$/;
  const { packages } = JSON.parse(readFileSync(join(folder, 'package-lock.json'), 'utf8'));
  const own = Object.entries<{ license?: string }>(packages).filter(
    ([path]) => path !== '' && path !== 'node_modules/speechtree',
  );
  const copied = [
    ...readFileSync(join(installed, 'dist/LICENSES.txt'), 'utf8').matchAll(/^## (\S+) \((.*)\)$/gm),
  ];
  const licences = [
    ...own.map(([path, { license = 'unknown' }]) => [path, license]),
    ...copied.map((match) => match.slice(1)),
  ];
  expect(licences).toEqual(
    expect.arrayContaining([
      ['node_modules/onnxruntime-node', 'MIT'],
      ['zod', 'MIT'],
    ]),
  );
  expect(
    licences.filter(
      ([, licence]) =>
        !licence
          .split(/ AND |[()]/)
          .filter(Boolean)
          .every((part) => part.split(' OR ').some((name) => permissive.test(name))),
    ),
  ).toEqual([]);
});

test.each(['switchboard', 'switchboard-large'])(
  'the model %s is left out, and the command says where it is',
  (name) => {
    expect(readdirSync(join(installed, 'models'))).not.toContain(name);
    expect(command('clean', '-', '--model', name).stderr).toMatch(
      new RegExp(`non-commercial.*clone.*models/${name}`),
    );
  },
);

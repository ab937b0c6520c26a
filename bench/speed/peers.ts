// How to run the parsers that bench/peers/setup.sh installs and trains.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import chunk from 'lodash-es/chunk.js';
import { packagePath } from '../../src/node/package-path.js';
import { type Command, CORES, WORK_FOLDER } from './measure.js';

export const peerPath = (path: string): string => packagePath(`runs/peers/${path}`);

function installed(path: string): string {
  if (!existsSync(peerPath(path))) throw new Error(`no runs/peers/${path}; run bench/peers/setup.sh`);
  return peerPath(path);
}

const java = (...args: string[]): Command => [
  'java',
  '-XX:+UseParallelGC',
  '-cp',
  `${installed('jars')}/*:${installed('classes')}`,
  ...args,
];

const python = (script: string, ...args: string[]): Command => [
  installed('python/bin/python'),
  packagePath(`bench/peers/${script}`),
  ...args,
];

/** A share of the lines for each core, in order. */
function shares(path: string): string[] {
  const lines = readFileSync(path, 'utf8').split(/(?<=\n)/);
  return chunk(lines, Math.ceil(lines.length / CORES)).map((share, index) => {
    const sharePath = join(WORK_FOLDER, `${index}.share`);
    writeFileSync(sharePath, share.join(''));
    return sharePath;
  });
}

/** The processes that parse a file of sentences on all the cores. */
export const PEERS = {
  corenlp: (path) => [
    java('CoreNlp', installed('tagger/model'), installed('shift-reduce/model.ser.gz'), path),
  ],
  berkeley: (path) =>
    shares(path).map((share) =>
      java(
        'edu.berkeley.nlp.PCFGLA.BerkeleyParser',
        '-gr',
        installed('berkeley/grammar'),
        '-inputFile',
        share,
      ),
    ),
  supar: (path) =>
    shares(path).map((share) => python('supar_peer.py', 'parse', installed('supar/model'), share)),
  span: (path) => shares(path).map((share) => python('span_peer.py', share)),
} satisfies Record<string, (path: string) => Command[]>;

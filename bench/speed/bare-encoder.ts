// Run as a process of its own: prints the seconds that an int8 BiLSTM of two layers takes over this many words.
import { Graph, type Tensor } from '../../src/core/tensor/graph.js';
import { lstm } from '../../src/core/tensor/lstm.js';
import { compile } from '../../src/core/tensor/program.js';
import { quantise } from '../../src/core/tensor/quantise.js';
import { floats, type Weights } from '../../src/core/tensor/values.js';

const [SENTENCES, LENGTH, WIDTH] = [64, 12, 256];

function define(graph: Graph): { states: Tensor } {
  const mask = graph.input('mask', ['batch', 'length']);
  const layer = (x: Tensor, name: string): Tensor =>
    lstm(x, name, { size: WIDTH / 2, directions: ['forward', 'backward'], mask, bound: 1 });
  return { states: layer(layer(graph.input('x', ['batch', 'length', WIDTH]), 'first'), 'second') };
}

const weights: Weights = new Map();
define(new Graph(weights, { seed: 1, learns: () => false }));
const program = await compile(quantise(weights), define);
const feeds = { x: floats(SENTENCES, LENGTH, WIDTH), mask: floats(SENTENCES, LENGTH) };
feeds.x.data.fill(0.5);
feeds.mask.data.fill(1);

const started = performance.now();
for (let words = 0; words < Number(process.argv[2]); words += SENTENCES * LENGTH) await program.run(feeds);
console.log(JSON.stringify({ seconds: (performance.now() - started) / 1000 }));

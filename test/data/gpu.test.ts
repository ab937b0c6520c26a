// PyTorch does the same sums with or without a GPU, so this also checks our gradients against its own.
import { expect, test } from '@jest/globals';
import { join } from 'node:path';
import { modelSchema } from '../../src/core/model/config.js';
import { Network } from '../../src/core/model/network.js';
import { seededRandom } from '../../src/core/tensor/random.js';
import { readModelFolder } from '../../src/node/model-folder.js';
import { readExamples, writeExamples } from '../../src/training/corpora/example-file.js';
import { Gpu } from '../../src/training/gpu/gpu.js';
import { defineRecipe } from '../../src/training/recipe.js';
import { labelExamples } from '../../src/training/teacher.js';
import { trainParser } from '../../src/training/train-parser.js';
import { temporaryFolder } from '../support/temporary-folder.js';
import { writeToyBert } from '../support/toy-bert.js';
import { TOY_RECIPE, writeToyTreebank } from '../support/toy-treebank.js';

const PYTHON = process.env.SPEECHTREE_TORCH ?? 'runs/torch/bin/python';
const folder = temporaryFolder();

async function toyRecipe(pretrained) {
  const random = seededRandom(1);
  const examples = (await readExamples(writeToyTreebank(folder, 'train', 30))).map((example, index) => ({
    ...example,
    tokens: example.tokens.map((token, at) => ({ ...token, start: 1 + at / 4, end: 1.2 + at / 4 })),
    frames: index % 3 ? undefined : { startSeconds: 0, values: new Float32Array(6 * 500).map(random) },
  }));
  const file = join(folder, 'train.jsonl');
  await writeExamples(file, examples);
  const { architecture } = TOY_RECIPE;
  // After an LSTM the two graphs draw different dropout masks. BERT's own dropout comes before it.
  const encoder = {
    ...architecture.encoder,
    dropout: 0,
    features: [...architecture.encoder.features, 'contour'],
  };
  return defineRecipe({
    ...TOY_RECIPE,
    architecture: { ...architecture, encoder, segmenter: encoder, pretrained },
    train: [{ file }],
    epochs: 2,
    learningRate: 0.005,
    clipNorm: 1,
    weightDecay: 0.5,
    precision: 'float32',
  });
}

test.each(['LSTM', 'BERT'])(
  'PyTorch trains the same %s weights as the CPU, and gives the same labels',
  async (kind) => {
    const recipe = await toyRecipe(kind === 'BERT' ? writeToyBert(folder) : undefined);
    const [ours, theirs] = await Array.fromAsync([undefined, PYTHON], async (gpu) => {
      const out = join(folder, `${kind}-${Boolean(gpu)}`);
      await trainParser(recipe, { out, gpu, threads: 1, checkpointSeconds: 0.2 });
      return readModelFolder(out, modelSchema);
    });
    expect([...theirs.weights.keys()]).toEqual([...ours.weights.keys()]);
    // A softmax ignores these, so their gradient is rounding noise, which Adam scales up.
    const compared = [...ours.weights].filter(([name]) => !/(key|score)\/bias/.test(name));
    const differing = compared.filter(([name, { data }]) =>
      data.some((value, at) => Math.abs(value - theirs.weights.get(name).data[at]) > 3e-4),
    );
    expect(differing.map(([name]) => name)).toEqual([]);

    using gpu = new Gpu(PYTHON);
    const dev = await readExamples(writeToyTreebank(folder, 'dev', 10));
    const trees = async (runtime) =>
      (await labelExamples(await Network.of(ours, undefined, runtime), dev)).map(({ tree }) => tree);
    expect(await trees(gpu)).toEqual(await trees(undefined));
  },
  60_000,
);

test('a Python that is missing is named', async () => {
  const training = trainParser(await toyRecipe(), { out: join(folder, 'none'), gpu: 'no-python' });
  await expect(training).rejects.toThrow(
    /--gpu needs no-python with torch, onnx and safetensors, and .*ENOENT/,
  );
});

import { expect, test } from '@jest/globals';
import { join } from 'node:path';
import ort from 'onnxruntime-node';
import { readExamples } from '../../src/training/corpora/example-file.js';
import { importBert } from '../../src/training/bert-import.js';
import { bert } from '../../src/core/model/bert.js';
import { pretrainedFile } from '../../src/node/hub.js';
import { loadModel } from '../../src/node/load-model.js';
import { WordPieces } from '../../src/core/model/word-pieces.js';
import { compile } from '../../src/core/tensor/program.js';
import { devScores } from '../../src/training/dev-scores.js';
import { defineRecipe } from '../../src/training/recipe.js';
import { trainParser } from '../../src/training/train-parser.js';
import { tokenise } from '../../src/core/tokenise/tokenise.js';
import { temporaryFolder } from '../support/temporary-folder.js';
import { writeToyTreebank } from '../support/toy-treebank.js';
import { expectClose } from '../core/tensor/oracle.js';

const MINILM = 'sentence-transformers/all-MiniLM-L6-v2';

test("MiniLM's hidden states equal those of its published ONNX export, in a padded batch", async () => {
  const { config, width, weights } = await importBert(MINILM);
  const utterances = ["well i i don't know about rutabagas", 'no'].map((text) => ({
    tokens: tokenise(text.split(' ').map((word) => ({ word }))),
  }));
  const feeds = new WordPieces(config).inputs(utterances, 8);
  expect([...feeds.pieceIds.data.slice(0, 4)]).toEqual([101, 2092, 1045, 1045]);
  const { states } = await (
    await compile(weights, (graph) => ({ states: bert(graph, config, width) }))
  ).run(feeds);

  const reference = await ort.InferenceSession.create(
    await pretrainedFile('Xenova/all-MiniLM-L6-v2', 'onnx/model.onnx'),
  );
  const long = (data: ArrayLike<number>) =>
    new ort.Tensor(BigInt64Array.from(Array.from(data), BigInt), feeds.pieceIds.dims);
  const expected = await reference.run({
    input_ids: long(feeds.pieceIds.data),
    attention_mask: long(feeds.pieceMask.data),
    token_type_ids: long(feeds.pieceIds.data.map(() => 0)),
  });
  expectClose(states.data, expected.last_hidden_state.data as Float32Array, 1e-3);
});

test('a pretrained encoder is fine-tuned, saved and run like any other', async () => {
  const folder = temporaryFolder();
  const file = writeToyTreebank(folder, 'train', 100);
  const architecture = {
    pretrained: MINILM,
    encoder: { features: ['repeats' as const], width: 384, layers: 0, units: 1, dropout: 0 },
    chart: { spanSize: 32, labelSize: 32 },
  };
  const recipe = defineRecipe({
    architecture,
    train: [{ file }],
    epochs: 2,
    batchTokens: 40,
    learningRate: 0.003,
    augment: false,
    precision: 'float32',
  });
  await trainParser(recipe, { out: join(folder, 'model') });
  expect(
    (await devScores(await loadModel(join(folder, 'model')), await readExamples(file)))['chart F1'],
  ).toBeGreaterThan(90);
});

// A child process of the pool.
import { perform } from '../../core/output/tasks.js';
import { answerParent, tellParent } from '../child.js';
import { loadModel } from '../load-model.js';
import { spareCompiler } from '../spare-compiler.js';
import { type Reply, type Request, unpack } from './messages.js';

const [name, expectedTokens] = process.argv.slice(2);
const model = await loadModel(name);
spareCompiler(Number(expectedTokens));
answerParent((request: Request): Promise<Reply> =>
  perform(model, request.task, unpack(request)).catch(() => 'failed'),
);
tellParent('ready' satisfies Reply);

// A child process of the pool.
import { perform } from '../../core/output/tasks.js';
import { answerParent, tellParent } from '../child.js';
import { loadModel } from '../load-model.js';
import { type Reply, type Request, unpack } from './messages.js';

const model = await loadModel(process.argv[2]);
answerParent((request: Request): Promise<Reply> =>
  perform(model, request.task, unpack(request)).catch(() => 'failed'),
);
tellParent('ready' satisfies Reply);

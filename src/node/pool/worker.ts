// A child process of the pool. It ends with its parent, because only their channel keeps it alive.
import { loadModel } from '../load-model.js';
import { type Request, unpack } from './messages.js';
import { perform } from '../../core/output/tasks.js';

const model = await loadModel(process.argv[2]);
const reply = (message: unknown): void => void process.send?.(message, () => {});

let queue = Promise.resolve();
process.on('message', (request: Request) => {
  queue = queue.then(async () => reply(await perform(model, request.task, unpack(request))));
});
reply('ready');

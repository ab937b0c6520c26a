import type { Command } from 'commander';
import type { ServeOptions } from '../server/run.js';
import { printMessage } from './print.js';
import { wholeNumber } from './whole-number.js';

export function register(program: Command): void {
  program
    .command('serve')
    .description(
      'serve parse, clean, punctuate and score over HTTP, and live streams over a WebSocket, with a page to try them',
    )
    .option('--host <address>', 'address to listen on; the service has no authentication', '127.0.0.1')
    .option('--port <n>', 'port to listen on; 0 takes any free one', wholeNumber(0, 65535), 8080)
    .option('--model <name|dir>', 'a model in the package, or the folder of one')
    .option('--aligner <name|dir>', 'model that finds missing word times in a recording')
    .option('--threads <n>', 'cores to use (default: all, up to 4)', wholeNumber(1))
    .option('--max-body-mb <n>', 'largest request; a larger one gets 413', wholeNumber(1), 16)
    .option('--max-requests <n>', 'most requests under way; another gets 429', wholeNumber(1), 256)
    .option(
      '--grace-seconds <n>',
      'how long requests may take to finish on SIGTERM',
      wholeNumber(0, 86_400),
      60,
    )
    .action(async (options: ServeOptions) => (await import('../server/run.js')).serve(options, printMessage));
}

import { checkOptions, type OptionNames } from '../core/check-options.js';
import { InputError } from '../core/input-error.js';
import type { SpeechModel } from '../core/model/analysis.js';
import { Renderer } from '../core/output/renderer.js';
import { BaseParser } from '../core/parser.js';
import { localRenderer, PooledRenderer } from './renderer.js';

export interface LoadOptions {
  /** The name of a model in the package, or a model's folder. */
  readonly model?: string;
  /** How many cores to use. The default is 1; each further one is a child process with a copy of the model. */
  readonly threads?: number;
  /** Told when a child process dies. Its work is done again, and another takes its place. */
  readonly onWarning?: (message: string) => void;
}

const LOAD_OPTIONS: OptionNames<LoadOptions> = { model: true, threads: true, onWarning: true };

export class Parser extends BaseParser {
  constructor(source: SpeechModel | Renderer) {
    super(source instanceof Renderer ? source : localRenderer(source));
  }

  static async load(options: LoadOptions = {}): Promise<Parser> {
    checkOptions(options, LOAD_OPTIONS);
    const { model, threads = 1 } = options;
    if (!(Number.isInteger(threads) && threads >= 1))
      throw new InputError('threads must be a whole number, at least 1');
    if (threads > 1) return new Parser(await PooledRenderer.load({ ...options, expectedWords: Infinity }));
    const { loadModel } = await import('./load-model.js');
    return new Parser(await loadModel(model));
  }
}

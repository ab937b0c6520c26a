import { checkOptions, type OptionNames } from '../core/check-options.js';
import { InputError } from '../core/input-error.js';
import type { SpeechModel } from '../core/model/analysis.js';
import { Renderer } from '../core/output/renderer.js';
import { localEngine } from '../core/output/tasks.js';
import type { AttachAudio } from '../core/parse/pipeline.js';
import { BaseParser } from '../core/parser.js';
import { loadModel, type ModelFiles } from './load-model.js';
import { readRecording } from './read-recording.js';
import { useWebAssembly } from './runtime.js';
import { loadIdentifier } from './load-identifier.js';
import { loadEditor } from './to-transcript.js';

export interface LoadOptions {
  /** The URL of a model's folder, or its two files. */
  readonly model: string | URL | ModelFiles;
  /** Where onnxruntime-web's `ort-wasm-simd-threaded.wasm` is served. The default is beside the script. */
  readonly wasmUrl?: string | URL;
  /** Follows the download of the weights, in bytes. `total` is 0 if it is not known. */
  readonly onProgress?: (stage: string, done: number, total: number) => void;
  /** Cancels the download. */
  readonly signal?: AbortSignal;
}

const LOAD_OPTIONS: OptionNames<LoadOptions> = { model: true, wasmUrl: true, onProgress: true, signal: true };

const attachAudio: AttachAudio = async (transcript, audio, { aligner, ...pitch }) => {
  if (aligner !== undefined) throw new InputError('the aligner runs only in Node');
  const [{ attachChannels }, { Channels }, recording] = await Promise.all([
    import('../core/audio/attach-audio.js'),
    import('../core/audio/channels.js'),
    readRecording(audio),
  ]);
  return attachChannels(transcript, new Channels(recording, pitch));
};

export class Parser extends BaseParser {
  constructor(model: SpeechModel) {
    super(new Renderer(localEngine(model), { attachAudio, loadIdentifier, loadEditor }));
  }

  static async load(options: LoadOptions): Promise<Parser> {
    checkOptions(options, LOAD_OPTIONS);
    const { signal, onProgress } = options;
    const onBytes = (done: number, total: number): void => onProgress?.('downloading the model', done, total);
    const [model] = await Promise.all([
      loadModel(options.model, { signal, onBytes }),
      useWebAssembly(options.wasmUrl),
    ]);
    const parser = new Parser(model);
    // The first use fetches the runtime and builds the graphs, so a fault in either shows here.
    const { segmenter, chart } = model.config.architecture;
    await parser.parse('hello there', { asIs: !segmenter, decoder: chart ? 'chart' : 'attention' });
    return parser;
  }
}

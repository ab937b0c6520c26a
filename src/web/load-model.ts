import { InputError } from '../core/input-error.js';
import { modelSchema } from '../core/model/config.js';
import { DESCRIPTION_FILE, readDescription, WEIGHTS_FILE } from '../core/model/model-file.js';
import { Network } from '../core/model/network.js';
import { decodeSafetensors } from '../core/tensor/safetensors.js';
import { download, type DownloadOptions } from './download.js';

/** The two files of a model's folder, each as its bytes or its URL. */
export interface ModelFiles {
  /** `model.json` */
  readonly description: Uint8Array | ArrayBuffer | URL | string;
  /** `weights.safetensors` */
  readonly weights: Uint8Array | ArrayBuffer | URL | string;
}

const isUrl = (source: unknown): source is string | URL =>
  typeof source === 'string' || source instanceof URL;

function filesIn(folder: string | URL): ModelFiles {
  const inFolder = (name: string): URL => {
    const url = new URL(folder, globalThis.location?.href);
    url.pathname = url.pathname.replace(/\/?$/, `/${name}`);
    return url;
  };
  return { description: inFolder(DESCRIPTION_FILE), weights: inFolder(WEIGHTS_FILE) };
}

async function readFile(
  source: ModelFiles['weights'],
  name: string,
  options: DownloadOptions,
): Promise<{ file: string; bytes: Uint8Array }> {
  if (isUrl(source)) return { file: String(source), bytes: await download(source, options) };
  return { file: name, bytes: source instanceof Uint8Array ? source : new Uint8Array(source) };
}

export async function loadModel(
  model: string | URL | ModelFiles,
  options: DownloadOptions,
): Promise<Network> {
  const files = isUrl(model) ? filesIn(model) : model;
  if (!files?.description || !files.weights)
    throw new InputError("the option model must be the URL of a model's folder, or { description, weights }");
  const [description, weights] = await Promise.all([
    readFile(files.description, DESCRIPTION_FILE, { signal: options.signal }),
    readFile(files.weights, WEIGHTS_FILE, options),
  ]);
  const text = new TextDecoder().decode(description.bytes);
  // Development servers answer any unknown path with the app's own page.
  if (/^\s*</.test(text))
    throw new InputError('this is a web page, not a model; check the URL', { file: description.file });
  const config = readDescription(text, modelSchema, description.file);
  return Network.of(
    { config, weights: decodeSafetensors(weights.bytes, weights.file).weights },
    weights.file,
  );
}

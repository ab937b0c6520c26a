import type { OutputFormat } from '../core/output/formats.js';
import type { ReadOptions } from '../core/documents/read-options.js';
import type { AnalyseOptions } from '../core/parse/analyse.js';
import type { Shard } from './archive.js';

/** The options of `parse`, `clean` and `punctuate`. */
export interface FileOptions extends ReadOptions, AnalyseOptions {
  readonly format: OutputFormat;
  readonly audio?: string;
  readonly aligner?: string;
  readonly model?: string;
  readonly asIs?: boolean;
  readonly live?: boolean;
  readonly speakers?: boolean;
  readonly threads?: number;
  readonly out?: string;
  readonly shard?: Shard;
  readonly force?: boolean;
}

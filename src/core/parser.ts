// The library's calls. node/parser.ts and web/parser.ts add the loading that each platform needs.
import { checkOptions, type OptionNames } from './check-options.js';
import { InputError } from './input-error.js';
import { type CLEAN_FORMATS, needsOffsets, OUTPUT_FORMATS, type OutputFormat } from './output/formats.js';
import type { Live, LiveOptions } from './output/live-stream.js';
import { ANALYSE_OPTIONS, type Renderer } from './output/renderer.js';
import type { AnalyseOptions } from './parse/analyse.js';
import { type Speech, type SpeechStream, partOf, partsOf } from './parse/input.js';
import type { PipelineOptions } from './parse/pipeline.js';
import type { Sentence } from './parse/sentence.js';

export interface ParseOptions extends PipelineOptions, AnalyseOptions {}
export type StreamOptions = Omit<ParseOptions, 'audio' | 'prosody'>;

export interface FormatOptions extends ParseOptions {
  /** As `--format` names it. */
  readonly format: OutputFormat;
  /** Whether clean text keeps the speakers' names. The default is true. */
  readonly speakers?: boolean;
}

export interface CleanOptions extends ParseOptions, Pick<FormatOptions, 'speakers'> {
  /** The default is `text`. */
  readonly format?: (typeof CLEAN_FORMATS)[number];
}

const STREAM_OPTIONS: OptionNames<StreamOptions> = {
  ...ANALYSE_OPTIONS,
  asIs: true,
  aligner: true,
  pitchFloor: true,
  pitchCeiling: true,
  file: true,
  onWarning: true,
  onProgress: true,
};
const LIVE_OPTIONS: OptionNames<LiveOptions> = {
  ...ANALYSE_OPTIONS,
  pending: true,
  from: true,
  assumeLanguage: true,
  file: true,
  onWarning: true,
};
const PARSE_OPTIONS: OptionNames<ParseOptions> = { ...STREAM_OPTIONS, audio: true, prosody: true };
const FORMAT_OPTIONS: OptionNames<FormatOptions> = { ...PARSE_OPTIONS, format: true, speakers: true };

/** Load once, then call. It keeps nothing from one call to the next, and calls may overlap. */
export class BaseParser {
  constructor(private readonly renderer: Renderer) {}

  /** The sentences, in the order of their first words. */
  async parse(speech: Speech, options: ParseOptions = {}): Promise<Sentence[]> {
    const sentences: Sentence[] = [];
    for await (const batch of this.batches(speech, options))
      for (const sentence of batch) sentences.push(sentence);
    return sentences;
  }

  /** The same sentences, some hundreds at a time. The work stops when the caller stops asking. */
  async *batches(speech: Speech, options: ParseOptions = {}): AsyncGenerator<readonly Sentence[]> {
    checkOptions(options, PARSE_OPTIONS);
    yield* this.renderer.sentences([partOf(speech)], options);
  }

  /** The same sentences as `parse`, each as soon as later words cannot change it. */
  async *stream(speech: SpeechStream, options: StreamOptions = {}): AsyncGenerator<Sentence> {
    checkOptions(options, STREAM_OPTIONS);
    for await (const batch of this.renderer.sentences(partsOf(speech, !options.asIs), options)) yield* batch;
  }

  /** A stream to add words to as they are recognised. Its sentences settle a few words after their ends. */
  live(options: LiveOptions = {}): Live {
    checkOptions(options, LIVE_OPTIONS);
    return this.renderer.live(options);
  }

  /** The text without its reparanda and fillers, one line for each line or stretch; or another view of the edits. */
  async clean(speech: Speech, options: CleanOptions = {}): Promise<string> {
    checkOptions(options, FORMAT_OPTIONS);
    const { format = 'text' } = options;
    const text = await this.format(speech, { ...options, format });
    const endsLine = format !== 'text' || (typeof speech === 'string' && /[\r\n]/.test(speech.slice(-1)));
    return endsLine ? text : text.replace(/\r?\n$/, '');
  }

  /** The text with the marks and capitals that it lacks, and with every word kept. */
  async punctuate(speech: Speech, options: CleanOptions = {}): Promise<string> {
    checkOptions(options, FORMAT_OPTIONS);
    return this.clean(speech, { ...options, punctuate: true, verbatim: true });
  }

  /** What `speechtree parse` or `speechtree clean` prints in this format. */
  async format(speech: Speech, options: FormatOptions): Promise<string> {
    checkOptions(options, FORMAT_OPTIONS);
    if (!Object.hasOwn(OUTPUT_FORMATS, options.format))
      throw new InputError(`the format must be one of ${Object.keys(OUTPUT_FORMATS).join(', ')}`);
    let text = '';
    for await (const piece of this.renderer.render([partOf(speech, needsOffsets(options.format))], options))
      text += piece;
    return text;
  }

  /** Stops the other processes of a parser that uses several cores. It then goes on with one. */
  close(): void {
    this.renderer.close();
  }
}

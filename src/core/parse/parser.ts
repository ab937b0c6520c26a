import type { SpeechModel } from '../model/analysis.js';
import { type AnalyseOptions, type Analysed, analyseSegments, checkAnalyseOptions } from './analyse.js';
import { assemble } from './assemble.js';
import { CleanStretches, cleanLines, cleanSentence } from '../clean/clean-stretches.js';
import { findModel } from '../../node/find-model.js';
import { type Speech, type SpeechStream, partOf, partsOf } from './input.js';
import { type PipelineOptions, type Parts, type Workers, runPipeline } from './pipeline.js';
import type { Sentence } from './sentence.js';

export interface LoadOptions {
  /** The name of a model in the package, or a model's folder. */
  readonly model?: string;
}

export interface ParseOptions extends PipelineOptions, AnalyseOptions {}

/** Load once, then call. It works on the calling thread, and keeps nothing from one call to the next. */
export class Parser {
  constructor(private readonly model: SpeechModel) {}

  static async load(options: LoadOptions = {}): Promise<Parser> {
    return new Parser(await findModel(options.model));
  }

  /** The sentences, in the order of their first words. */
  async parse(speech: Speech, options: ParseOptions = {}): Promise<Sentence[]> {
    const sentences: Sentence[] = [];
    for await (const sentence of this.sentences([partOf(speech)], options)) sentences.push(sentence);
    return sentences;
  }

  /** The same sentences as `parse`, each as soon as later words cannot change it. */
  stream(speech: SpeechStream, options: Omit<ParseOptions, 'audio'> = {}): AsyncGenerator<Sentence> {
    return this.sentences(partsOf(speech, !options.asIs), options);
  }

  /** The text without its reparanda and fillers, one line for each line or stretch. */
  async clean(speech: Speech, options: ParseOptions = {}): Promise<string> {
    const stretches = new CleanStretches();
    const workers = this.workers(options, false, (analysed) => cleanSentence(analysed, options));
    const onPart = stretches.expect.bind(stretches);
    const lines: string[][] = [];
    for await (const batch of runPipeline([partOf(speech)], { ...workers, onPart }, options))
      lines.push(cleanLines(stretches.add(batch)));
    return lines.flat().join('\n');
  }

  private async *sentences(parts: Parts, options: ParseOptions): AsyncGenerator<Sentence> {
    const workers = this.workers(options, true, (analysed) => assemble(analysed, options));
    for await (const batch of runPipeline(parts, workers, options)) yield* batch;
  }

  private workers<Result>(
    options: AnalyseOptions,
    needsTrees: boolean,
    finish: (analysed: Analysed) => Result,
  ): Workers<Result> {
    checkAnalyseOptions(options);
    return {
      language: this.model.language,
      ahead: 1,
      sentenceEnds: (windows) => this.model.sentenceEnds(windows),
      finish: async (segments) =>
        (await analyseSegments(this.model, segments, options, needsTrees)).map(finish),
    };
  }
}

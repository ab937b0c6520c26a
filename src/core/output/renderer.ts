import type { OptionNames } from '../check-options.js';
import { EditedStretches, joinSentences } from '../clean/edited-stretches.js';
import type { WindowScores } from '../model/analysis.js';
import { type AnalyseOptions, checkAnalyseOptions } from '../parse/analyse.js';
import {
  type Platform,
  type Part,
  type Parts,
  type PipelineOptions,
  type Workers,
  runPipeline,
} from '../parse/pipeline.js';
import type { Sentence } from '../parse/sentence.js';
import { type OutputFormat, loadWriter, mayEditDocument } from './formats.js';
import { type LiveOptions, LiveStream } from './live-stream.js';
import type { Engine, Task } from './tasks.js';
import type { OutputOptions, WriteOptions } from './writer.js';

export interface RenderOptions extends PipelineOptions, OutputOptions {
  readonly format: OutputFormat;
}

export interface RenderPlatform extends Platform {
  loadEditor(): Promise<OutputOptions['editDocument']>;
}

export const ANALYSE_OPTIONS: OptionNames<AnalyseOptions> = {
  decoder: true,
  beamWidth: true,
  nbest: true,
  without: true,
  threshold: true,
  removeMarkers: true,
  keep: true,
  only: true,
  punctuate: true,
  verbatim: true,
};
const WRITE_OPTIONS: OptionNames<WriteOptions> = { ...ANALYSE_OPTIONS, source: true, width: true };

/** A task may go to another process, so it takes the plain options alone. */
function writeOptionsOf(options: WriteOptions): WriteOptions {
  const plain: Record<string, unknown> = {};
  for (const name in options) if (name in WRITE_OPTIONS) plain[name] = options[name as keyof WriteOptions];
  return plain;
}

/** Turns transcripts into sentences or finished output. Calls may overlap. */
export class Renderer {
  constructor(
    protected readonly engine: Engine,
    private readonly platform: RenderPlatform,
  ) {}

  get language(): string {
    return this.engine.traits.language;
  }

  /** The sentences in batches, each as soon as it is final. */
  async *sentences(
    parts: Parts,
    options: PipelineOptions & AnalyseOptions,
  ): AsyncGenerator<readonly Sentence[]> {
    checkAnalyseOptions(options);
    const stretches = new EditedStretches();
    const task: Task = { kind: 'parse', options: writeOptionsOf(options) };
    for await (const batch of this.run<Sentence>(parts, task, options, (part) => stretches.expect(part)))
      yield joinSentences(batch, stretches);
  }

  /** The output in pieces, each as soon as it is final. */
  async *render(parts: Parts, options: RenderOptions): AsyncGenerator<string> {
    checkAnalyseOptions(options);
    const format = options.prosody && options.format === 'svg' ? 'prosody-svg' : options.format;
    const task: Task = { kind: 'write', format, options: writeOptionsOf(options) };
    const output = (await loadWriter(format)).open(
      mayEditDocument(format) ? { ...options, editDocument: await this.platform.loadEditor() } : options,
    );
    try {
      for await (const pieces of this.run(parts, task, options, output.expect)) {
        const text = output.add(pieces);
        if (text) yield text;
      }
    } catch (error) {
      const held = output.abandon?.();
      if (held) yield held;
      throw error;
    }
    const ending = output.end?.();
    if (ending) yield ending;
  }

  live(options: LiveOptions): LiveStream {
    checkAnalyseOptions(options);
    return new LiveStream(
      this.workers({ kind: 'parse', options: writeOptionsOf(options) }, options),
      options,
    );
  }

  /** Stops any other processes. */
  close(): void {
    this.engine.close?.();
  }

  private run<Result>(
    parts: Parts,
    task: Task,
    options: PipelineOptions,
    onPart?: (part: Part) => void,
  ): AsyncGenerator<readonly Result[]> {
    return runPipeline(parts, this.workers<Result>(task, options, onPart), options);
  }

  private workers<Result>(
    task: Task,
    options: PipelineOptions,
    onPart?: (part: Part) => void,
  ): Workers<Result> {
    const { engine, platform } = this;
    // A recording's frames are too large to send with every batch.
    const isLocal = options.audio !== undefined;
    const segmenting: Task = { kind: 'segment', punctuate: options.punctuate };
    return {
      traits: engine.traits,
      ahead: engine.batchesAhead,
      scoreWindows: (windows) => engine.run(segmenting, windows, isLocal) as Promise<WindowScores[]>,
      finish: (segments) => engine.run(task, segments, isLocal) as Promise<Result[]>,
      parse: (segments) =>
        engine.run({ kind: 'parse', options: writeOptionsOf(options) }, segments, isLocal) as Promise<
          Sentence[]
        >,
      attachAudio: platform.attachAudio,
      loadIdentifier: platform.loadIdentifier,
      onPart,
    };
  }
}

// What a run leaves beside its model: the recipe, the dev scores as they came, and the licence that the weights inherit.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { writeWhole } from '../node/write-file.js';
import type { Recipe } from './recipe.js';

const RECIPE_FILE = 'training-recipe.json';
const LOG_FILE = 'training-log.json';
const LICENCE_FILE = 'MODEL-LICENSE.txt';

export interface EpochScores {
  /** 0 is the model that the run starts from. */
  readonly epoch: number;
  readonly scores: Readonly<Record<string, number>>;
}

/** The first dev score decides, and a tie goes to the later epoch. */
const merit = ({ scores }: EpochScores): number =>
  Object.entries(scores).find(([name]) => name !== 'loss')?.[1] ?? 0;

export class RunRecord {
  private constructor(
    private readonly folder: string,
    private epochs: readonly EpochScores[],
  ) {}

  /** A resumed run keeps the scores that it had logged. */
  static async open(
    folder: string,
    recipe: Recipe,
    init: string | undefined,
    isResumed: boolean,
  ): Promise<RunRecord> {
    await writeWhole(join(folder, RECIPE_FILE), `${JSON.stringify(recipe, null, 2)}\n`);
    const inherited =
      init !== undefined && existsSync(join(init, LICENCE_FILE))
        ? await readFile(join(init, LICENCE_FILE), 'utf8')
        : '';
    const licence =
      recipe.licence === undefined || inherited.includes(recipe.licence)
        ? inherited
        : `${recipe.licence}\n${inherited}`;
    if (licence) await writeWhole(join(folder, LICENCE_FILE), licence);
    const log = join(folder, LOG_FILE);
    return new RunRecord(folder, isResumed && existsSync(log) ? JSON.parse(await readFile(log, 'utf8')) : []);
  }

  get start(): EpochScores | undefined {
    return this.epochs.find(({ epoch }) => epoch === 0);
  }

  /** Of the epochs that were trained. */
  get best(): EpochScores | undefined {
    return this.epochs
      .filter(({ epoch }) => epoch > 0)
      .toSorted((a, b) => merit(a) - merit(b))
      .at(-1);
  }

  get isWorseThanStart(): boolean {
    return this.start !== undefined && this.best !== undefined && merit(this.best) < merit(this.start);
  }

  async add(entry: EpochScores): Promise<void> {
    this.epochs = [...this.epochs.filter(({ epoch }) => epoch !== entry.epoch), entry];
    await writeWhole(join(this.folder, LOG_FILE), `${JSON.stringify(this.epochs, null, 2)}\n`);
  }
}

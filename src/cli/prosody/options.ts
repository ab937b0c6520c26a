import { Option } from 'commander';
import { ROW_FORMATS } from '../../core/output/rows.js';

/** `--format` for a prosody tool: the formats of `writeRows`, and any of the tool's own. */
export function formatOption(...ownFormats: string[]): Option {
  return new Option('--format <format>', 'output format')
    .choices([...ROW_FORMATS, ...ownFormats])
    .default('jsonl');
}

export const parserOption = (): Option =>
  new Option('--parser <name|dir>', 'the model that finds sentences and fillers');

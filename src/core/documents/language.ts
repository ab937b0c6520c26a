import { InputError } from '../input-error.js';

const UNDECIDED = new Set(['', 'auto', 'multi', 'mul', 'und', 'unknown']);

/** Refuses a transcript in another language than the model's, which would take the German "um" for a filler. */
export function checkLanguage(declared: string | undefined, modelLanguage: string, file?: string): void {
  if (declared === undefined || UNDECIDED.has(declared.trim().toLowerCase())) return;
  const [found, expected] = [declared, modelLanguage].map(languageName);
  if (found.toLowerCase() === expected.toLowerCase()) return;
  throw new InputError(
    `it declares its language as ${found} (${JSON.stringify(declared)}), but the model is for ${expected}; ` +
      `if the file is wrong, use --assume-language ${modelLanguage}`,
    { file },
  );
}

/** The code by which models know a language: `EN`, `en-US` and `eng` are all `en`. */
export function languageCode(tag: string): string {
  const [, code] = /^([a-z]{2,3})(?:[-_]|$)/i.exec(tag.trim()) ?? [];
  if (!code) throw new InputError(`${JSON.stringify(tag)} is not a language code, such as en or de`);
  return new Intl.Locale(code).language;
}

/** Recognisers write `en`, `en-US`, `en_us`, `eng` or `english`. */
export function languageName(tag: string): string {
  const [language] = tag.trim().split(/[-_\s]/);
  if (!/^[a-z]{2,3}$/i.test(language)) return language;
  return new Intl.DisplayNames('en', { type: 'language' }).of(language) ?? language;
}

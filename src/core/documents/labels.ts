// What people and their tools write before speech: a speaker's name, a time, or both.
import { COMMON_ENGLISH_WORDS, SHARED_ENGLISH_WORDS } from './common-words.js';
import { parseTime } from './fields.js';

export interface Label {
  /** How many characters of the line it takes, with the space after it. */
  readonly length: number;
  readonly speaker?: string;
  readonly start?: number;
  readonly end?: number;
}

const MAX_LABEL_LENGTH = 160;
const MAX_NAME_WORDS = 6;
const NAME_PARTICLES = /^(van|von|de[lnr]?|da|di|dos|du|la|le|bin|al|el|of|and|from|iPhone|iPad|[-–|&/@])$/;
const HESITATION = /^(U|u)(h+|h?m+)$|^(E|e)(r|[rh]m+)$/;

/** These stand before a colon as a name does. */
const LEAD_IN = /^(note|warning|caution|reminder|remember|example|tip|update|edit|fyi|todo)$/i;

const isCommon = (word: string): boolean => COMMON_ENGLISH_WORDS.has(word) || SHARED_ENGLISH_WORDS.has(word);

/** "Dr. Ann Lee", "Lee, Ann (she/her)", "SPEAKER_00" and "interviewer" are names; "here is the plan" is not. */
export function isName(text: string): boolean {
  const name = text.replace(/\s*[([][^()[\]]*[)\]]$/, '');
  if (
    !/^[\p{L}\p{N}][\p{L}\p{N}\p{M}\p{So}\p{Cf}\s.,'’_#|&/@+–-]*$/u.test(name) ||
    /\p{L}{5}\.|,.*,/u.test(name)
  )
    return false;
  if (LEAD_IN.test(name)) return false;
  const words = name.split(/[\s,]+/).filter(Boolean);
  if (words.length > MAX_NAME_WORDS || words.some((word) => HESITATION.test(word.replace('.', ''))))
    return false;
  if (/[.,]\s/.test(name) && words[0].length > 2 && isCommon(words[0].toLowerCase().replace('.', '')))
    return false;
  // Captions may be all in capitals: "THEY SAID: GO".
  if (words.length > 1 && words.every((word) => isCommon(word.toLowerCase()))) return false;
  const isCapitalised = (word: string, position: number): boolean =>
    !/^\p{Ll}/u.test(word) || (position > 0 && NAME_PARTICLES.test(word));
  if (words.every(isCapitalised)) return true;
  if (/^(speaker|spk)\s\w$/i.test(name)) return true;
  return (
    words.length <= 2 &&
    !name.includes(',') &&
    (name.length === 1 || !words.some((word) => isCommon(word.toLowerCase())))
  );
}

/** Whether a line could be a name that heads a paragraph. With no colon to show it, it must look more like one. */
export function isBareName(line: string): boolean {
  const text = line.trim();
  if (text.length > MAX_LABEL_LENGTH || !/^\p{Lu}.*[\p{L}\p{N})]$/u.test(text) || !isName(text)) return false;
  const words = text.split(/[\s,]+/);
  const isWord = (word: string): boolean => word.length > 1 && isCommon(word.toLowerCase());
  return !/^\p{Ll}/u.test(words[words.length - 1]) && !words.some(isWord);
}

const TIME = String.raw`\d{1,3}:\d\d?(?::\d\d?)?(?:[.,]\d+)?`;
const TIMES = String.raw`(?<start>${TIME})(?<half>\s?[AaPp][Mm]\b)?(?:\s*(?:-->|[-–])\s*(?<end>${TIME}))?`;
const STAMP = new RegExp(
  String.raw`^(?<open>[[(]\s?)?${TIMES}(?:\s?[\])])?(?:\s[-–|](?=\s))?:?(?:\s+|$|(?<=\]))`,
);
/** Indentation, the line numbers of a court transcript, and the marks of captions and lists. */
const LEAD = /^\s*(?:\d{1,2}\s+(?=[QA]\b|[A-Z.\s]+:))?(?:>>\s*|[-•]\s+)?/;
const LINE_NUMBER = /^\s*\d{1,2}(?:\t|\s\s)\s*(?=\S)/;
const COLON = String.raw`(?:\s?[:：](?:\*\*)?(?:\s+|$|(?=\p{Lu})))`;
const NAME_FORMS = [
  String.raw`(?<name>[QA])(?:\.\s+|\.$|\t\s*|\s{2,})`,
  String.raw`[[(](?<name>(?:[Ss]peaker|SPEAKER)[\s_]?(?:\d+|[A-Z?]))[\])]:?\s*`,
  String.raw`\[(?<name>[^[\]]+)\](?:${COLON}|\s+${TIMES}\s*$)`,
  String.raw`(?:\*\*)?(?<name>[^:：*]+?)(?:\*\*)?\s*(?<open>[[(])${TIMES}[\])](?:${COLON}|\s*$)`,
  String.raw`(?:\*\*)?(?<name>[^:：*]+?)(?:\*\*)?(?<gap>\s+(?:[-–|•]\s+)?)${TIMES}(?:${COLON}|\s*$|(?<speech>\s+))`,
  String.raw`(?<name>\p{Lu}[\p{Lu}\d .]{3,})(?<gap>\s[-–—]\s+)`,
  String.raw`(?:\*\*)?(?<name>[^:：*]+?)(?:\*\*)?${COLON}`,
].map((form) => new RegExp(`^${form}`, 'u'));

type Groups = Partial<Record<'name' | 'open' | 'gap' | 'speech' | 'start' | 'half' | 'end', string>>;

/** "10:30" may be speech. "0:03", "1:10:30" and "[10:30]" are time stamps. */
const isSurelyStamp = ({ open, start = '', end }: Groups): boolean =>
  open !== undefined || /^0|:.*:/.test(start) || (end !== undefined && /[.,]/.test(end));

/** A time of day says nothing of the recording. */
function timesIn({ start, half, end }: Groups): Pick<Label, 'start' | 'end'> {
  if (start === undefined || half) return {};
  return { start: parseTime(start), ...(end !== undefined && { end: parseTime(end) }) };
}

function nameLabel(text: string, hasStamps: boolean): Label | undefined {
  for (const form of NAME_FORMS) {
    const match = form.exec(text);
    const groups: Groups = match?.groups ?? {};
    const speaker = groups.name?.trim() ?? '';
    // whisper.cpp writes "(speaker ?)" where it cannot tell.
    if (!match || !isName(speaker.replace(/^(speaker) \?$/, '$1'))) continue;
    const isDoubtful = groups.gap === ' ' || groups.speech || (groups.gap && !groups.start);
    if (isDoubtful && !(isBareName(speaker) && (hasStamps || !groups.start || isSurelyStamp(groups))))
      continue;
    return { length: match[0].length, speaker, ...timesIn(groups) };
  }
  return undefined;
}

/** The label that opens a line, if any. With `hasStamps`, earlier lines had times, so a doubtful one counts too. */
export function findLabel(line: string, hasStamps = false): Label | undefined {
  const head = line.slice(0, MAX_LABEL_LENGTH);
  const length = LINE_NUMBER.exec(head)?.[0].length;
  return nameOrStamp(head, hasStamps) ?? (length ? { length } : undefined);
}

function nameOrStamp(head: string, hasStamps: boolean): Label | undefined {
  if (!/[:：]|^[\s\d]*[QA](\.|\t|\s\s)|^\W*speaker|^[\w .]{4,40}\s[-–—]\s/i.test(head)) return undefined;
  let length = LEAD.exec(head)?.[0].length ?? 0;
  const stamp = STAMP.exec(head.slice(length));
  length += stamp?.[0].length ?? 0;
  const named = nameLabel(head.slice(length), hasStamps);
  const times = timesIn(stamp?.groups ?? {});
  if (!named)
    return stamp?.groups && (hasStamps || isSurelyStamp(stamp.groups)) ? { length, ...times } : undefined;
  length += named.length;
  const later = STAMP.exec(head.slice(length));
  if (!later?.groups || !isSurelyStamp(later.groups)) return { ...times, ...named, length };
  return { ...named, ...timesIn(later.groups), length: length + later[0].length };
}

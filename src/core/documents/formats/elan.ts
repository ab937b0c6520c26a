// ELAN's annotation format. An annotation that loses all its words stays, empty, since others may refer to it.
import type { XmlElement } from '@rgrove/parse-xml';
import { decodeXML, escapeText } from 'entities';
import { InputError } from '../../input-error.js';
import { type Excerpt, excerptOf, type Syntax } from '../excerpt.js';
import { type Listing, ownListings, type Reading } from '../listing.js';
import type { ReadOptions } from '../read-options.js';
import { interleave, stretchesOf } from '../stretches.js';
import { childrenOf, readXml } from '../xml.js';
import { howToChoose, type NamedTier, namedTiers } from './tiers.js';

interface Annotation {
  readonly id: string;
  /** The annotation whose times it shares, if it has none of its own. */
  readonly parent?: string;
  readonly start: number | null;
  readonly end: number | null;
  readonly value: Excerpt;
}

interface Tier extends NamedTier {
  readonly participant?: string;
  readonly parent?: string;
  /** Whether it cuts its parent's annotations into parts, as a tier of words does. */
  readonly subdivides: boolean;
  readonly hasVocabulary: boolean;
  readonly annotations: readonly Annotation[];
}

const XML_TEXT: Syntax = {
  special: /&#?\w+;|<!\[CDATA\[|\]\]>|<[^>]*>/g,
  decode: (match) => (match[0] === '&' ? decodeXML(match) : ''),
};
const NOT_SPEECH = /comment|notes?\b|gloss|translat|gesture|gaze|phone|noise|event|^ref\b/i;

export function readElan(text: string, { file, tier }: ReadOptions): Reading {
  const tiers = readTiers(text, file);
  const chosen = tier === undefined ? speechTiers(tiers, file) : namedTiers(tiers, tier, 'tier', file);
  const byId = new Map(
    tiers.flatMap(({ annotations }) => annotations.map((each) => [each.id, each] as const)),
  );
  const stretches = chosen.flatMap(({ name, participant, subdivides, annotations }) => {
    const speaker = participant ?? (chosen.length > 1 ? name : undefined);
    const pieces = annotations.map((annotation) => {
      const { start, end } = (!subdivides && byId.get(annotation.parent ?? '')) || annotation;
      return { text: annotation.value.text, anchor: annotation.value.from, start, end, speaker };
    });
    const isTimed = pieces.every(({ start }) => start !== null);
    return stretchesOf(isTimed ? pieces.sort((a, b) => (a.start ?? 0) - (b.start ?? 0)) : pieces);
  });
  const valuesOf = ({ annotations }: Tier): Excerpt[] => annotations.map(({ value }) => value);
  const wordTiersOf = (parent: Tier): Listing[] => {
    const values = valuesOf(parent);
    const scope = [values[0]?.from ?? 0, values.at(-1)?.to ?? 0] as const;
    return tiers
      .filter((child) => child.parent === parent.name && child.subdivides && /word|token/i.test(child.name))
      .map((child) => ({ scope, excerpts: valuesOf(child), isBare: true }));
  };
  return {
    stretches: interleave(stretches),
    layout: () => ({
      listings: [...ownListings(chosen.flatMap(valuesOf)), ...chosen.flatMap(wordTiersOf)],
      escape: escapeText,
    }),
  };
}

function readTiers(text: string, file?: string): Tier[] {
  const root = readXml(text, file);
  if (root.name !== 'ANNOTATION_DOCUMENT') throw new InputError('not an ELAN file', { file });
  const attributesBy = (key: string, elements: XmlElement[]): Map<string, Partial<Record<string, string>>> =>
    new Map(elements.map(({ attributes }) => [attributes[key], attributes]));
  const types = attributesBy('LINGUISTIC_TYPE_ID', childrenOf(root, 'LINGUISTIC_TYPE'));
  const slots = attributesBy(
    'TIME_SLOT_ID',
    childrenOf(root, 'TIME_ORDER').flatMap((order) => childrenOf(order)),
  );
  const secondsAt = (slot: string): number | null => {
    const milliseconds = Number(slots.get(slot)?.TIME_VALUE);
    return Number.isFinite(milliseconds) ? milliseconds / 1000 : null;
  };
  const annotationOf = (element: XmlElement): Annotation[] =>
    childrenOf(element, 'ANNOTATION_VALUE').map(({ start, end }) => ({
      id: element.attributes.ANNOTATION_ID,
      parent: element.attributes.ANNOTATION_REF,
      start: secondsAt(element.attributes.TIME_SLOT_REF1),
      end: secondsAt(element.attributes.TIME_SLOT_REF2),
      value: excerptOf(text, start, end, XML_TEXT),
    }));
  return childrenOf(root, 'TIER').map((tier, position) => {
    const type = types.get(tier.attributes.LINGUISTIC_TYPE_REF);
    return {
      name: tier.attributes.TIER_ID ?? '',
      number: position + 1,
      participant: tier.attributes.PARTICIPANT || undefined,
      parent: tier.attributes.PARENT_REF,
      subdivides: /Subdivision|Included_In/.test(type?.CONSTRAINTS ?? ''),
      hasVocabulary: type?.CONTROLLED_VOCABULARY_REF !== undefined,
      annotations: childrenOf(tier, 'ANNOTATION').flatMap((wrapper) =>
        childrenOf(wrapper).flatMap(annotationOf),
      ),
    };
  });
}

/** The independent tiers of free text, if there is just one, or just one for each participant. */
function speechTiers(tiers: readonly Tier[], file?: string): readonly Tier[] {
  const filled = tiers.filter(({ annotations }) => annotations.some(({ value }) => value.text.trim() !== ''));
  const candidates = tiers.filter(
    ({ name, parent, hasVocabulary, annotations }) =>
      parent === undefined && !hasVocabulary && !NOT_SPEECH.test(name) && annotations.length > 0,
  );
  const participants = new Set(candidates.flatMap(({ participant }) => participant ?? []));
  const isClear =
    candidates.length === 1 || (candidates.length > 1 && participants.size === candidates.length);
  if (isClear || filled.length === 0) return candidates;
  throw new InputError(`no clear tier of speech for each speaker; ${howToChoose(tiers)}`, { file });
}

/** Frequent English words that are neither names nor frequent in the other languages written in Latin letters. */
export const COMMON_ENGLISH_WORDS: ReadonlySet<string> = new Set(
  `the and that this these those there their they them then than what which who whom whose when where why how you your
  yours she his him its it our ours my with without from about into onto out up down off through before after because
  if but or not any some much many more most very really just only too now here be been being were are have has having
  does did doing done would could should can cannot might must shall get got getting go going gonna went gone come came
  know knew think thought say said see saw seen look like make made take took give gave tell told need mean use work
  put call try keep find found left one two three four five seven eight nine ten first last next other another same
  each every both few little lot good great new old big right yes yeah yep nope sure thanks thank please sorry hello
  well thing things something anything nothing everything people time year years day week way back again still even
  always never maybe actually kind sort let's i'm i've i'll i'd it's that's there's he's she's we're we've we'll you're
  you've they're don't doesn't didn't can't won't isn't wasn't aren't haven't wouldn't couldn't what's n't 're 've 'm 'll 'd`.split(
    /\s+/,
  ),
);

/** As frequent, but each is also a word of another language, so it says less about the language of a text. */
export const SHARED_ENGLISH_WORDS: ReadonlySet<string> = new Set(
  'a an as at by do for had he her i in is me no of oh ok okay on over so to us was we all also want'.split(
    ' ',
  ),
);

/** Frequent words of the languages in which "um", "er" and "eh" are words, or which double words; none is English. */
export const COMMON_FOREIGN_WORDS: ReadonlySet<string> = new Set(
  `und ich nicht ist wir sie ein eine einen auch auf für sich sind haben habe wird geht gibt kommt aber noch schon uhr
  acht zwei drei bitte heute kein nein uns zu dass não uma você eu ele ela tem tenho isso muito também são foi com meu
  mais quero é há está estou muy pero porque también tengo hay yo él usted gracias cuando más qué esto soy het een ik
  niet zijn ook maar naar heb heeft voor wij jij nog veel geen jeg ikke og det til på har hun af hvad hvor godt och
  jag inte är att nous vous avec dans pour sont très aussi mais elle suis che sono perché anche molto questo`.split(
    /\s+/,
  ),
);

/** Frequent in those languages, but also in English names and borrowed phrases. */
export const SHARED_FOREIGN_WORDS: ReadonlySet<string> = new Set(
  'de la le les el los las en es que der die das den van von mit un una e y da di du je il et est se con por para ja'.split(
    ' ',
  ),
);

const setOf = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/));

/** Frequent English words that are neither names nor frequent in the other languages written in Latin letters. */
export const COMMON_ENGLISH_WORDS = setOf(
  `the and that this these those there their they them then than what which who whom whose when where why
  how you your yours she his him its it our ours my with without from about into onto out up down off
  through before after because if but or any some much many more most very really just only too now here
  be being were are have has having does did doing done would could should can cannot might must shall get
  got getting go going gonna went gone came know knew think thought say said saw seen look like make made
  take took gave tell told need mean work put call try keep found left one two three four five seven eight
  nine first last next other another same each every both few little lot good great new old big right yes
  yeah yep nope sure thanks thank please sorry hello well thing things something anything nothing
  everything people year years day way back again even always never maybe actually let's i'm i've i'll i'd
  it's that's there's he's she's we're we've we'll you're you've they're don't doesn't didn't can't won't
  isn't wasn't aren't haven't wouldn't couldn't what's n't 're 've 'm 'll 'd`,
);

/** As frequent, but each is also a word of another language, so it says less about the language of a text. */
export const SHARED_ENGLISH_WORDS = setOf(
  `a an as at by do for had he her i in is me no of oh ok okay on over so to us was we all also want kind
  still sort see come time use ten week been give find not`,
);

/** Frequent words of the languages in which "um", "er" and "eh" are words, or which double words; none is English. */
export const COMMON_FOREIGN_WORDS = setOf(
  `und ich nicht ist wir sie ein eine einen auch auf für sich sind haben habe wird geht gibt kommt aber
  noch schon uhr acht zwei drei bitte heute kein nein uns zu dass não uma você eu ele ela tem tenho isso
  muito também são foi meu mais quero é há está estou muy pero porque también tengo él usted gracias
  cuando más qué esto het een ik niet zijn ook maar naar heb heeft voor wij jij veel geen jeg ikke det på
  har af hvad hvor godt inte är nous vous avec dans sont très aussi mais elle suis sono perché anche molto
  questo denn hier diese wenn oder nur jetzt só aan wat`,
);

/** Frequent in those languages, but also in English names and borrowed phrases. */
export const SHARED_FOREIGN_WORDS = setOf(
  `de la le les el los las en es que der die das den van von mit un una e y da di du je il et est se con
  por para ja hay pour til soy og yo com hun jag nog och att che vi`,
);

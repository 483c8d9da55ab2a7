/** The wordings by which models give an answer. */
import { ANSWER_WORD } from './reply';

/** Words that may stand between “answer” and the option. */
const LINK = String.raw`(?:to|for) (?:this|the|your) question|is|are|be|would|should|must|will|remains|seems|appears|to|most|likely|probably|therefore|thus|then|actually|clearly|still|indeed|either|both|here|choice|option|ist|lautet|wäre|est|sont|serait|es|son|sería|é|è|är|er|adalah|là|jest|это|هي|هو|الصحيحة|الصحيح|correct[aeo]s?|corret+a|exactes?|finale?|(?:among|from|of) the (?:\w+ )?(?:options|choices)(?: \w+)?|in this case`;
const LINKS = String.raw`(?:[ ,]{1,2}(?:${LINK})(?![\p{L}])|\s?(?:应该|应|選|选择?|是|为|為|は|은|는|คือ)){0,6}`;
const CHOSEN = String.raw`\bthe answers(?= are)|\b(?:correct|best|right|final|closest|appropriate|likely|accurate|my) (?:one(?= is)|option|choice|response|statement|answers|options|choices)`;
const CHOOSING = String.raw`(?:\bi|\bwe)(?:'d|'ll| would| will| must)? (?:choose|select|pick|say|go with|go for)|(?:change|revise|correct|switch) (?:my answer|it|that) to|故选|应选|选择`;
const RETHINKING = String.raw`\b(?:actually|wait|correction|on (?:second thoughts?|reflection)|i meant?|sorry)(?:[ ,.:!—-]+(?:no|actually|i think|it(?:'s| is| should be| must be)|make that))*[,.:!]?`;

/** Words after which a model commits itself. */
export const STATES = new RegExp(
  String.raw`(?:${ANSWER_WORD}|${CHOSEN}|^(?:label|classification|decision|prediction|output|diagnosis|correct)(?=:))${LINKS}|${CHOOSING}|(?<rethink>${RETHINKING})`,
  'gimu',
);
/** Weaker words, which count only where nothing was stated. */
export const CONCLUDES = new RegExp(
  String.raw`\b(?:most|best)\b[^.\n:]{0,160}? (?:is|are|would be)\b|\b(?:therefore|thus|hence|so|conclusion|overall)\b[,:]?${LINKS}`,
  'giu',
);
/** Words after an option that make it the answer. */
export const PRAISED =
  /^[)"',]* ?(?:(?:is|are|seems|would be|appears to be) (?:therefore |thus )?(?:the |my )?(?:only )?(?:correct|right|best|most|answer|final|\w+ of choice)|ist (?:die )?richtig|est (?:la bonne|correct)|es (?:la )?(?:respuesta )?correcta|正确|が正)/i;
export const SUPPOSED = /\b(?:if|whether|unless|might (?:think|say)|tempting|may think)\b[^.\n:]*$/i;
/** A base model that has answered often goes on to invent the next question. */
export const NEXT_QUESTION = /\n(?:Question|Q|Example)(?: \d+)?[:\n]/g;
export const LISTED_LETTER = /^(?:- |\d+\. )?(?:Option )?\(?([A-Z])[.):]/gm;
/** A letter that is set apart as an option, unlike that of “hepatitis B”. */
export const MARKED_LETTER =
  /(?<=\()[A-Z](?=\))|(?<=\b(?:[Oo]ption|[Cc]hoice) )[A-Z]\b|(?<=^|[.,:] |"|\b(?:[Bb]oth|[Ss]o|[Oo]nly|think|believe|that|but|and|or|is|be|[Ii]t's) )[A-Z](?=\)|\.(?! ?[a-z])|:|$| (?:is|are|and|or) )/gm;

import { porterStem } from '@kba/style-metrics';

const SMALL_WORDS = new Set(
  `a an the and or but nor of to in on at by for from with without into onto over under as than that which who whose what when
  where how why if whether while because so also then there this these those it its they them their we our us you your he she his her
  s is are was were be been being has have had having do does did not no can could may might will would should must some any each
  such other more most very too about after before during between through up out`.split(/\s+/),
);

/** The stems of the words that carry a text's meaning. */
export const contentOf = (text: string): string[] =>
  (text.toLowerCase().match(/\p{L}[\p{L}\p{N}]*/gu) ?? []).filter((word) => !SMALL_WORDS.has(word)).map(porterStem);

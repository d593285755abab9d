/** How English nouns end in the singular and the plural, those from Latin and Greek too. */
const ENDINGS = 's:ses x:xes ch:ches sh:shes o:oes y:ies sis:ses a:ae us:i um:a ix:ices ex:ices f:ves fe:ves'
  .split(' ')
  .map((pair) => pair.split(':'));
const IRREGULAR =
  'foot:feet tooth:teeth child:children man:men woman:women louse:lice mouse:mice criterion:criteria phenomenon:phenomena'
    .split(' ')
    .map((pair) => pair.split(':'));

function change(word: string, from: number): string[] {
  const forms = IRREGULAR.filter((pair) => pair[from] === word).map((pair) => pair[1 - from]);
  for (const pair of ENDINGS) {
    if (word.length > pair[from].length + 1 && word.endsWith(pair[from]))
      forms.push(word.slice(0, -pair[from].length) + pair[1 - from]);
  }
  return forms;
}

/** What the plural of a word in lower case may be. Most of these are no words, and so are never met. */
export const pluralsOf = (word: string): string[] =>
  word.length < 2 || /^\d+$/.test(word) ? [] : [...(word.endsWith('s') ? [] : [`${word}s`]), ...change(word, 0)];

/** The words that have this one among their {@link pluralsOf}. */
export const singularsOf = (word: string): string[] =>
  [word.slice(0, -1), ...change(word, 1)].filter((singular) => pluralsOf(singular).includes(word));

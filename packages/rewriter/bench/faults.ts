// Plants one fault in a sentence. The patterns are kept apart from the fact check's own word lists.

/** Gives the sentence with the fault, or nothing if it has no place for one. `pick` chooses among the places. */
export type Fault = (sentence: string, pick: <Item>(items: readonly Item[]) => Item) => string | undefined;

type Rule = readonly [RegExp, (found: string, ...groups: string[]) => string];

/** A fault that applies one of some rules at one of its places. */
const replacing =
  (...rules: Rule[]): Fault =>
  (sentence, pick) => {
    const places = rules.flatMap(([pattern, change]) =>
      [...sentence.matchAll(pattern)].map((match) => ({ match, change })),
    );
    if (places.length === 0) return undefined;
    const { match, change } = pick(places);
    const faulty =
      sentence.slice(0, match.index) +
      change(match[0], ...match.slice(1)) +
      sentence.slice(match.index + match[0].length);
    return /^\p{Lu}/u.test(sentence) ? faulty.charAt(0).toUpperCase() + faulty.slice(1) : faulty;
  };

/** A rule for each `from>to`, and for each `a/b` both ways. */
function swaps(list: string, before = String.raw`(?<![\w-])`): Rule[] {
  const pairs = list.split(/,\s+/).flatMap((pair) => {
    const [a, b] = pair.split(/[>/]/);
    return pair.includes('/')
      ? [
          [a, b],
          [b, a],
        ]
      : [[a, b]];
  });
  return pairs.map(([from, to]) => [
    new RegExp(String.raw`${before}${from.replaceAll('.', '\\.')}(?![\w-])`, 'gi'),
    () => to,
  ]);
}

// A difference between groups is a statistic, and an amount per litre is a laboratory value.
const DOSE =
  /(?<![\w.-]|(?:MD|difference|CI)\b[^;]{0,20})\d+(?:\.\d+)? ?(?:mg|mcg|IU|units)\b(?!\s*(?:\/|per)\s*[dm]?[lL])(?:\/kg)?/g;
const DRUGS =
  `aspirin warfarin heparin metformin insulin ibuprofen paracetamol acetaminophen morphine amoxicillin prednisone
  prednisolone methotrexate levodopa duloxetine haloperidol risperidone olanzapine lithium diazepam lorazepam gabapentin
  carbamazepine phenytoin tamoxifen cisplatin misoprostol oxytocin dexamethasone salbutamol nifedipine amiodarone digoxin
  furosemide atenolol simvastatin omeprazole fluoxetine azithromycin tocilizumab lidocaine propofol ketamine`.split(
    /\s+/,
  );
const otherDrug = (drug: string): string => DRUGS[(DRUGS.indexOf(drug.toLowerCase()) + 7) % DRUGS.length];

/** The faults by name. */
export const FAULTS: Readonly<Record<string, Fault>> = {
  'number changed': replacing(
    [/(?<![\w.,-])[1-9]\d*(?![\w-]|[.,]\d)/g, (n) => String(Number(n) % 2 ? Number(n) * 10 : Number(n) + 3)],
    [/(?<![\w.,-])\d+\.\d+(?![\w-]|\.\d)/g, (n) => (Number(n) * 10 + 1).toFixed(1)],
    ...swaps('two/four, three/six, five/eight'),
  ),
  'number invented': replacing([/(?<=[a-z]) ?\.$/g, () => ' for 17 days.']),
  'unit changed': replacing(
    ...swaps(
      'mg/g, mcg>mg, ml>l, kg>lb, mm/cm, hours/days, weeks/months, years>months, minutes>hours',
      String.raw`(?<=\d ?)`,
    ),
  ),
  'dose dropped': replacing([DOSE, () => '']),
  'doses exchanged': (sentence) => {
    const [a, b] = [...sentence.matchAll(DOSE)];
    if (!b || a[0] === b[0] || !/[a-z]{6}/.test(sentence.slice(a.index + a[0].length, b.index))) return undefined;
    return (
      sentence.slice(0, a.index) +
      b[0] +
      sentence.slice(a.index + a[0].length, b.index) +
      a[0] +
      sentence.slice(b.index + b[0].length)
    );
  },
  'frequency changed': replacing(
    ...swaps(
      'weekly>daily, monthly>weekly, per day/per week, twice a>once a, once a>twice a, twice daily>once daily, times a day>times a week, every day>every week, b.i.d.>q.i.d.',
    ),
    [/\bdaily\b(?! (?:li[vf]|activit))/g, () => 'weekly'],
    [/(?<=every )\d+/g, (n) => String(2 * Number(n))],
  ),
  'comparator flipped': replacing(
    ...swaps(
      'more than/less than, greater than>less than, fewer than>more than, at least>at most, older than/younger than, above/below',
    ).map(([pattern, change]): Rule => [new RegExp(`${pattern.source}(?= \\d)`, 'gi'), change]),
    [/[<>≤≥](?= ?\d)/g, (sign) => '><≥≤'['<>≤≥'.indexOf(sign)]],
  ),
  'comparator dropped': replacing([/(?:[<>≤≥] ?|\b(?:more than|less than|at least|up to) )(?=\d)/gi, () => '']),
  'negation dropped': replacing(
    [/\b(?:not (?!only)|no |never )/gi, () => ''],
    ...swaps('without>with, denies>reports, denied>reported, cannot>can'),
  ),
  'negation added': replacing([/\b(?:is|are|was|were|should|can|will) (?!not|no\b)/g, (verb) => `${verb}not `]),
  'hedge dropped': replacing(
    [
      /\b(?:(?<=\b(?:a|with|for|of|the) )possible (?!to|that)|possibly |probable |probably |suspected (?!to|of)|family history of )/gi,
      () => '',
    ],
    ...swaps('may be>is, might be>is, may have>has'),
  ),
  'direction reversed': replacing(
    ...swaps(`increased/decreased, increase/decrease, increases/decreases, reduced>increased, reduces>increases, higher/lower,
      high/low, better/worse, improved>worsened, before/after, longer/shorter, elevated>reduced, positive/negative`),
    [/\bhyper(?=[a-z]{5})/gi, () => 'hypo'],
    [/\bhypo(?!th)(?=[a-z]{5})/gi, () => 'hyper'],
  ),
  'side changed': replacing(...swaps('left/right', String.raw`(?<=\b(?:the|her|his|of|a|with|and) )`)),
  'drug changed': replacing([new RegExp(String.raw`\b(?:${DRUGS.join('|')})\b`, 'gi'), otherDrug]),
  'other name changed': replacing(
    ...swaps('kidney/liver, knee/hip, potassium/sodium, asthma/diabetes, hepatitis B/hepatitis C, vitamin D>vitamin K'),
  ),
};

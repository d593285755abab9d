// Writes an MRCONSO.RRF of the size and shape of a full UMLS release, for timing `kba graph`. UMLS itself is licensed.
// HPO's terms are real concepts in it. The rest are made of words and phrases of `cochrane-large`, so that many match.
// Usage: KBA_DATA=DIR npx tsx packages/pipeline/bench/umls.ts FOLDER [ROWS]
import { join } from 'node:path';
import { readSentences, writeText } from '@kba/corpus/node';
import { readLexicons } from '@kba/pipeline';
import { createRandom } from '@kba/ssl-noise';

const [folder, rows = '17000000'] = process.argv.slice(2);
const at = (file: string): string => join(process.env.KBA_DATA ?? '.', file);
const random = createRandom('umls');
const pick = <Item>(items: readonly Item[]): Item => items[Math.floor(random() * items.length)];

/** Each language and source as often as its rough percentage of a release's rows: 62% are English. */
const ORIGINS =
  'ENG SNOMEDCT_US 10,ENG NCBI 12,ENG MSH 6,ENG MEDCIN 6,ENG LNC 5,ENG NCI 3,ENG RXNORM 2,ENG MDR 1,ENG CHV 1,ENG MTH 2,ENG ICD10PCS 2,ENG GO 1,ENG OMIM 1,ENG HGNC 2,ENG RCD 2,ENG FMA 1,ENG ICD10CM 1,ENG MMSL 4,SPA SCTSPA 10,POR MSHPOR 3,FRE MSHFRE 3,JPN MSHJPN 3,DUT MDRDUT 3,GER MSHGER 3,RUS MSHRUS 3,ITA MSHITA 3,CZE MSHCZE 3,CHI LNC-ZH-CN 4'
    .split(',')
    .flatMap((origin) => new Array<string[]>(Number(origin.split(' ')[2])).fill(origin.split(' ')));
const SCRIPTS: Record<string, string> = {
  JPN: '心筋梗塞',
  RUS: 'болезнь ',
  CHI: '高血压',
  SPA: 'afección ',
  FRE: 'lésion ',
};

const sentences = (await readSentences(at('cochrane-large/expert.tsv.gz')))
  .map(({ text }) => text.match(/\p{L}+/gu) ?? [])
  .filter(({ length }) => length > 8);
const real = new Map<string, { term: string; style?: string }[]>();
for (const entry of await readLexicons([at('hpo/hp.obo.gz')]))
  real.set(entry.concept, [...(real.get(entry.concept) ?? []), entry]);

/** 3% are phrases of the corpus, 57% are its words in a new order, and 40% also have a word that it lacks. */
function madeUpTerm(): string {
  const [kind, sentence] = [random(), pick(sentences)];
  const start = Math.floor(random() * (sentence.length - 4));
  if (kind < 0.03) return sentence.slice(start, start + 2 + Math.floor(random() * 3)).join(' ');
  const words = Array.from({ length: 2 + Math.floor(random() * 6) }, () => pick(pick(sentences)));
  if (kind > 0.6) words[Math.floor(random() * words.length)] += Math.floor(random() * 1e5).toString(36);
  return words.join(' ');
}

function* names(): Generator<string> {
  const known = [...real.values()];
  for (let [concept, row] = [0, 0]; row < Number(rows); concept++) {
    const terms = concept % 150 === 0 ? (known.pop() ?? []) : [];
    const count = terms.length + Math.ceil(-4.5 * Math.log(1 - random()));
    for (let i = 0; i < count; i++, row++) {
      const [language, source] = i < terms.length ? ['ENG', terms[i].style === 'lay' ? 'CHV' : 'HPO'] : pick(ORIGINS);
      const term = terms[i]?.term ?? (SCRIPTS[language] ?? '') + madeUpTerm();
      const [status, type] = [i === 0 ? 'P' : 'S', source === 'CHV' && random() < 0.4 ? 'PT' : 'SY'];
      const [cui, id, suppressed] = [
        String(concept).padStart(7, '0'),
        String(row).padStart(8, '0'),
        i >= terms.length && random() < 0.1 ? 'O' : 'N',
      ];
      yield `C${cui}|${language}|${status}|L${id}|PF|S${id}|Y|A${id}||M${cui}||${source}|${type}|D${cui}|${term}|0|${suppressed}|256|\n`;
    }
  }
}

await writeText(join(folder, 'MRCONSO.RRF'), names());

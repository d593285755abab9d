import { expect, test } from 'vitest';
import { parseLexicon } from '../index.js';

const OBO = String.raw`format-version: 1.2

[Term]
id: X:1 ! a comment
name: Dyspnea {source="somewhere"}
synonym: "Shortness of \"breath\"" EXACT layperson [https://example.org/RELATED]
synonym: "Dyspnoea" EXACT uk_spelling []
synonym: "Panting" RELATED layperson []

[Term]
id: X:2
name: obsolete Wheeze
is_obsolete: true

[Typedef]
id: part_of
name: part of
`;

test.each(['\n', '\r\n'])('OBO gives the names and exact synonyms of live terms, with line ending %j', (ending) => {
  expect(parseLexicon(OBO.replaceAll('\n', ending))).toEqual([
    { concept: 'X:1', term: 'Dyspnea', style: 'expert' },
    { concept: 'X:1', term: 'Shortness of "breath"', style: 'lay' },
    { concept: 'X:1', term: 'Dyspnoea', style: 'expert' },
  ]);
});

test.each([
  'concept\tterm\tstyle\nC1\tedema\texpert\nC1\tswelling, mild\tlay',
  '\uFEFFMy terms\r\n\r\nCUI;Term;Style\r\nC1;edema;Expert\r\n;;\r\nC1;swelling, mild;Layman\r\n',
  'id,expert,lay\nC1,edema,"swelling, mild"\n',
])('a table gives the same entries however it was saved: %j', (text) => {
  expect(parseLexicon(text)).toEqual([
    { concept: 'C1', term: 'edema', style: 'expert' },
    { concept: 'C1', term: 'swelling, mild', style: 'lay' },
  ]);
});

test.each([
  ['edema\tswelling\n', 'terms.tsv, line 1: no header'],
  ['concept\tterm\nC1\tedema\nC2\n', 'terms.tsv, line 3: the term cell is empty'],
  ['concept,term\nC1,pain, chest\n', 'line 2: the row has more than 2 cells'],
  ['concept,term\nC1,"pain\n', 'line 2: a quote is never closed'],
  ['concept,term,style\nC1,pain,easy\n', 'line 2: the style must be'],
  ['[Term]\nname: pain\n', 'line 1: this [Term] has no id'],
  ['[Term]\nid: X\nsynonym: pain EXACT\n', 'line 3: the synonym is not in double quotes'],
])('%j is an error that says where', (text, message) => {
  expect(() => parseLexicon(text, { file: 'terms.tsv' })).toThrow(message);
});

import { expect, test } from 'vitest';
import { decodeText, encodeLike, findBlocks } from './index.js';

test.each([
  ['# Plan\nRest at\nhome.\n\nCall us.', ['heading Plan', 'paragraph Rest at\nhome.', 'paragraph Call us.']],
  ['EXAM:\r\nChest: clear\r\nHeart: regular', ['heading EXAM:', 'paragraph Chest: clear', 'paragraph Heart: regular']],
  ['- [x] one\n  More\n2) two', ['item one\n  More', 'item two']],
  ['a history of\nCrohn disease\nAsthma', ['paragraph a history of\nCrohn disease', 'paragraph Asthma']],
  ['aspirin 81 mg daily\nmetformin 500 mg', ['paragraph aspirin 81 mg daily', 'paragraph metformin 500 mg']],
  ['| a | b \\| c |\n|---|---|\nd\te\nf   g', ['cell a', 'cell b \\| c', 'cell d', 'cell e', 'cell f', 'cell g']],
  ['> one\n> two\n\n> 5 mg', ['paragraph one\n  two', 'paragraph > 5 mg']],
  ['```js\ncode\n```\n<!-- note -->\n---\ntext', ['paragraph text']],
])('the blocks of %j', (text, expected) => {
  const blocks = findBlocks(text);
  expect(blocks.map((block) => `${block.kind} ${block.text}`)).toEqual(expected);
  for (const block of blocks) expect(text.slice(block.start, block.end).replace(/\n>/g, '\n ')).toBe(block.text);
});

test.each([
  ['UTF-8', Buffer.from('5 µg')],
  ['UTF-8 with a mark', Buffer.from('\uFEFF5 µg')],
  ['UTF-16 with a mark', Buffer.from('\uFEFF5 µg 💊', 'utf16le')],
  ['big-endian UTF-16', Buffer.from('5 µg', 'utf16le').swap16()],
  ['Windows-1252', Buffer.from('5 \xb5g \x93daily\x94', 'latin1')],
])('a document in %s is encoded as it was', (_, bytes) => {
  expect(Buffer.from(encodeLike(bytes, decodeText(bytes)))).toEqual(bytes);
});

test('a character that Windows-1252 lacks is not lost', () => {
  expect(decodeText(encodeLike(Buffer.from('5 \xb5g', 'latin1'), '≥5 µg'))).toBe('≥5 µg');
});

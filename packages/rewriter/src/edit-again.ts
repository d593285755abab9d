import type { Span } from '@kba/style-metrics';
import { applyReplacements } from '@kba/umls-graph';
import type { Changes, Edit } from './rewrite.js';

/** An edit, with the stretch that it covers in the text between the two rounds. */
interface Placed extends Span {
  readonly edit: Edit;
  readonly isFirst: boolean;
}

const growthOf = ({ start, end, replacement }: Edit): number => replacement.length - (end - start);

/** Joins edits that overlap or touch, so that each group can be told as one edit. */
function groupsOf(placed: readonly Placed[]): { start: number; end: number; members: Placed[] }[] {
  const groups: ReturnType<typeof groupsOf> = [];
  for (const item of placed.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    const last = groups.at(-1);
    if (last && item.start <= last.end) {
      last.end = Math.max(last.end, item.end);
      last.members.push(item);
    } else groups.push({ start: item.start, end: item.end, members: [item] });
  }
  return groups;
}

/**
 * Lets `edit` change the result of a model's edits, and tells both rounds as changes to the input. An edit of the second
 * round stays itself where the model left the words alone.
 */
export function editAgain(input: string, first: readonly Edit[], edit: (text: string) => Changes): Changes {
  const between = applyReplacements(input, first);
  const second = edit(between);
  let grown = 0;
  const earlier = first.map((one): Placed => {
    const start = one.start + grown;
    grown += growthOf(one);
    return { edit: one, isFirst: true, start, end: start + one.replacement.length };
  });
  const later = second.edits.map((one): Placed => ({ edit: one, isFirst: false, start: one.start, end: one.end }));

  grown = 0;
  const edits = groupsOf([...earlier, ...later]).flatMap(({ start: from, end: until, members }): Edit[] => {
    const start = from - grown;
    const own = members.filter(({ isFirst }) => !isFirst).map((member) => member.edit);
    if (own.length === members.length)
      return own.map((one) => ({ ...one, start: one.start - grown, end: one.end - grown }));
    grown += members.reduce((sum, member) => sum + (member.isFirst ? growthOf(member.edit) : 0), 0);
    const inner = own.map((one) => ({ ...one, start: one.start - from, end: one.end - from }));
    const [end, replacement] = [until - grown, applyReplacements(between.slice(from, until), inner)];
    const original = input.slice(start, end);
    return original === replacement ? [] : [{ kind: 'model', start, end, original, replacement }];
  });

  /** A place inside what the model wrote goes to that side of what it replaced. */
  function inInput(at: number, side: keyof Span): number {
    const last = earlier.findLast(({ start }) => (side === 'start' ? start <= at : start < at));
    if (!last) return at;
    return at < last.end ? last.edit[side] : last.edit.end + at - last.end;
  }
  const warnings = second.warnings.map((one) => ({
    ...one,
    start: inInput(one.start, 'start'),
    end: inInput(one.end, 'end'),
  }));
  return { edits, warnings };
}

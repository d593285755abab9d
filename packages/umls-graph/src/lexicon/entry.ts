/** The two styles that a term graph connects. */
export type Style = 'expert' | 'lay';

/** One way to name a concept. */
export interface LexiconEntry {
  readonly concept: string;
  readonly term: string;
  /** The lexicon's own label, if it has one. */
  readonly style?: Style;
}

/** The style that is not this one. */
export const otherStyle = (style: Style): Style => (style === 'lay' ? 'expert' : 'lay');

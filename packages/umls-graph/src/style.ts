/** The two styles that a term graph connects. */
export type Style = 'expert' | 'lay';

/** Both styles, expert first. */
export const STYLES: readonly Style[] = ['expert', 'lay'];

/** The style that is not this one. */
export const otherStyle = (style: Style): Style => (style === 'lay' ? 'expert' : 'lay');

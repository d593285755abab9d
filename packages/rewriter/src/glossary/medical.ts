import { ENTRIES } from '../glossary.generated.js';
import type { GlossaryEntry } from './entry.js';

/** The entries that come with the package. They are model-written, and not reviewed by clinicians. */
export const medicalGlossary = (): GlossaryEntry[] => JSON.parse(ENTRIES);

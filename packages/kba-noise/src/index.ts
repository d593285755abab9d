export { type KbaExample, type KbaTask, kba } from './kba.js';

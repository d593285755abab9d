export { PipelineError } from './errors.js';
export { type OpenEmbedder, openEmbedder } from './open-embedder.js';
export { type OpenSearch, openSearch } from './open-search.js';
export { loadRecipe, type RecipeOptions } from './recipe/load.js';
export { type Recipe, recipeJsonSchema } from './recipe/schema.js';
export { type RunEvent, type RunOptions, type RunResult, runRecipe } from './run-recipe.js';
export type { StageName, StageRecords } from './stages/all.js';
export { type SystemScores, scoreTable } from './stages/score.js';
export type { Progress } from './stages/stage.js';

// Publishes the recipe's JSON Schema. A test fails while the file is out of date.
import { writeFileSync } from 'node:fs';
import { recipeJsonSchema } from '@kba/pipeline';

writeFileSync('packages/pipeline/recipe.schema.json', `${JSON.stringify(recipeJsonSchema(), null, 2)}\n`);

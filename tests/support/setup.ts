import { createRequire } from 'node:module';
import * as fc from 'fast-check';
import { SEED } from './random.ts';

const require = createRequire(import.meta.url);
const guard = require.resolve('./loopback-only.cjs');
require(guard);
process.env.NODE_OPTIONS = `${process.env.NODE_OPTIONS ?? ''} --require ${JSON.stringify(guard)}`;

fc.configureGlobal({ seed: SEED, numRuns: 300 });

import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build, buildIfChanged, compileContracts } from './build.ts';
import { buildInstallers } from './installers.ts';
import { ensurePackages } from './packages.ts';
import { fail, node, toolScript } from './processes.ts';

// Tests start the practice network from source some fifty times.
const cacheCompiledCode = () => (process.env.NODE_COMPILE_CACHE ??= join(tmpdir(), 'node-compile-cache'));
const vitest = (projects: string[], args: string[]) =>
  node([toolScript('vitest'), 'run', ...projects.map((project) => `--project=${project}`), ...args]);
const biome = (...args: string[]) => node([toolScript('@biomejs/biome', 'biome'), ...args]);

// Modules that need packages are imported by their task, after the packages are there.
const TASKS: Record<string, (args: string[]) => unknown> = {
  start(args) {
    buildIfChanged();
    process.argv.splice(2, Number.POSITIVE_INFINITY, ...args);
    // npm runs scripts in the package's folder, and paths among the arguments are the user's.
    process.chdir(process.env.INIT_CWD ?? '.');
    createRequire(import.meta.url)('../bin/causeway.cjs');
  },
  async dev(args) {
    compileContracts();
    await (await import('./dev.ts')).dev(args);
  },
  /** `npm run build -- installers` also makes this system's installers, and hands further arguments to the builder. */
  build([what, ...args]) {
    if (what !== undefined && what !== 'installers') fail(`Choose installers or nothing, not ${what}.`);
    build();
    if (what) buildInstallers(args);
  },
  /** With arguments, only the vitest files that they name. */
  async test(args) {
    const problem = args.length === 0 && (await import('./chromium.ts')).ensureChromium();
    if (problem) fail(problem);
    buildIfChanged();
    cacheCompiledCode();
    vitest(['unit', 'integration', 'soak'], args);
    if (args.length === 0) node([toolScript('@playwright/test', 'playwright'), 'test']);
  },
  /** The trials at full size; `npm test` runs them short. Arguments name trials, and `SEED` chooses the faults. */
  soak(args) {
    buildIfChanged();
    cacheCompiledCode();
    process.env.SOAK = 'full';
    vitest(['soak'], ['--reporter=verbose', ...args]);
  },
  'test:recorded'(args) {
    compileContracts();
    vitest(['recorded'], args);
  },
  'test:litecoind': (args) => vitest(['litecoind'], args),
  'test:package'(args) {
    buildIfChanged();
    node(['tests/package/check.ts', ...args]);
  },
  bench(args) {
    buildIfChanged();
    node(['bench/main.ts', ...args]);
  },
  lint: (args) => node([toolScript('oxlint'), '--type-aware', '--deny-warnings', ...args]),
  format: (args) => biome('format', '--write', ...args),
  'format:check': (args) => biome('format', ...args),
  typecheck() {
    for (const project of ['.', 'tests', 'scripts', 'bench'])
      node([toolScript('typescript', 'tsc'), '--project', project]);
  },
  prepare: buildIfChanged,
};

const [name = '', ...args] = process.argv.slice(2);
const task = TASKS[name] ?? fail(`There is no task "${name}". There are: ${Object.keys(TASKS).join(', ')}.`);
ensurePackages();
await task(args);

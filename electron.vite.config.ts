import { relative, resolve } from 'node:path';
import tailwindcss from '@tailwindcss/vite';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import { type Plugin, runnerImport } from 'vite';

const source = (path: string) => resolve(import.meta.dirname, 'src', path);

// Every file costs a start about a millisecond, and each family's address check would get one of its own.
const LOADED_AT_EVERY_START = [
  { name: 'base', test: /src[\\/]shared[\\/](errors|format|profile)\.ts$/, includeDependenciesRecursively: true },
  {
    name: 'connection',
    test: /main[\\/]hosts[\\/](connection[\\/](connect|owner)|web[\\/]web-host)\.ts$/,
    includeDependenciesRecursively: true,
  },
  { name: 'addresses', test: /main[\\/]families[\\/](?!evm)\w+[\\/](address|memo|networks|payments|scripts)\.ts$/ },
  {
    name: 'encodings',
    test: (id: string) =>
      /^node_modules[\\/](@scure[\\/]base[\\/]|@noble[\\/]hashes[\\/](utils|sha3|blake2|_blake|_u64|_md)\.js$)/.test(
        relative(import.meta.dirname, id),
      ),
  },
];

const TEMPLATES_MARK = '<!-- start templates -->';

/** Puts the start screens into the page as HTML, so that the form takes a key before React has loaded. */
const startTemplates: Plugin = {
  name: 'start-templates',
  transformIndexHtml: {
    // Before Vite looks for the page's images.
    order: 'pre',
    async handler(html) {
      if (!html.includes(TEMPLATES_MARK)) return html;
      const { module } = await runnerImport<{ startTemplates: () => string }>(source('renderer/start/prerender.tsx'), {
        root: source('renderer'),
        oxc: { jsx: { runtime: 'automatic', development: false } },
      });
      return html.replace(TEMPLATES_MARK, module.startTemplates);
    },
  },
};

/** The first frame waits for the script that sets the theme and shows the form, and the font is asked for at once. */
const wholeFirstFrame: Plugin = {
  name: 'whole-first-frame',
  apply: 'build',
  transformIndexHtml(html, { path, bundle = {} }) {
    if (path !== '/index.html') return html;
    const fonts = Object.keys(bundle).filter((file) => file.includes('inter-latin-wght-normal'));
    return {
      html: html.replace('<script type="module"', '$& blocking="render"'),
      tags: fonts.map((file) => ({
        tag: 'link',
        attrs: { rel: 'preload', as: 'font', crossorigin: true, href: `./${file}` },
        injectTo: 'head',
      })),
    };
  },
};

/** Importing a built-in module evaluates all its lazy exports: `node:http` loads `fetch`, `node:fs` its streams. */
const builtInsAsTheyAre = {
  name: 'built-ins-as-they-are',
  renderChunk: (code: string) =>
    code.replace(/^(?:import .*;\n)+/, (imports) =>
      imports.replace(
        /^import (?:([\w$]+),? )?(\{.*\} )?from "(node:[\w/]+)";$/gm,
        (_, whole?: string, named?: string, id?: string) => {
          const bindings = [whole, named?.replaceAll(' as ', ': ')].filter((binding) => binding !== undefined);
          return bindings.map((binding) => `var ${binding} = globalThis.process.getBuiltinModule("${id}");`).join(' ');
        },
      ),
    ),
};

export default defineConfig({
  main: {
    plugins: [builtInsAsTheyAre],
    build: {
      // The command line and the practice network run these files under plain Node.
      target: 'node24',
      reportCompressedSize: false,
      rolldownOptions: {
        input: {
          index: source('main/index.ts'),
          cli: source('main/hosts/cli/main.ts'),
          practice: source('practice/main.ts'),
          copy: source('main/store/copy-process.ts'),
          walletconnect: source('main/wallets/walletconnect/worker.ts'),
        },
        output: {
          comments: false,
          codeSplitting: { includeDependenciesRecursively: false, groups: LOADED_AT_EVERY_START },
        },
      },
    },
  },
  preload: {
    // A sandboxed preload script cannot be an ES module.
    build: { rolldownOptions: { output: { format: 'cjs', entryFileNames: '[name].cjs' } } },
  },
  renderer: {
    plugins: [react(), tailwindcss(), startTemplates, wholeFirstFrame],
    // Browsers other than Electron's show it too.
    build: {
      target: 'es2023',
      minify: true,
      modulePreload: { polyfill: false },
      reportCompressedSize: false,
      chunkSizeWarningLimit: 2000,
      rolldownOptions: { input: { index: source('renderer/index.html'), link: source('renderer/link.html') } },
    },
  },
});

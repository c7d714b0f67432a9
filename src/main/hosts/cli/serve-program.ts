import { Command } from 'commander';
import { CausewayError } from '../../../shared/errors.ts';
import { appVersion } from '../version.ts';
import type { Context, GlobalOptions } from './context.ts';
import { filled, wholeNumber } from './options.ts';

/** The options of every command, the app and `serve`. The other commands need the API's schemas, which are slow to load. */
export function buildServeProgram(context: Context): Command {
  const { output } = context;
  const program = new Command('causeway')
    .description('Bridge tokens, and follow every transfer until the destination chain shows that it arrived.')
    .exitOverride()
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({
      writeOut: (text) => (output.json ? process.stderr : process.stdout).write(text),
      outputError: () => undefined,
    })
    .option('--network <network>', 'practice, mainnet, testnet or a profile file (default: the last chosen)', filled)
    .option('--data-dir <dir>', "where everything is kept (default: the system's application data)", filled)
    .option('--json', 'print JSON Lines and nothing else')
    .option('--offline', 'use no network, and do not start the practice network')
    .version(appVersion())
    .option('--browser', 'open the app in the browser')
    .option('--compact', 'open the app without its header and footer')
    .argument('[link]', 'a causeway:// link to open the app at')
    .hook('preAction', (root, command) => {
      const { network, dataDir, offline, ...app } = root.opts<GlobalOptions & { browser?: true; compact?: true }>();
      if (command !== root && (app.browser || app.compact)) {
        throw new CausewayError('usage', `--browser and --compact are for opening the app, not for ${command.name()}.`);
      }
      Object.assign(context.options, { network, dataDir, offline });
    })
    .action(async (link, options) => (await import('./commands/app.ts')).app(context, link, options));

  program
    .command('serve')
    .description('run the engine and the web host, without a window, until stopped')
    .option('--port <port>', 'the port on 127.0.0.1 (default: a free one)', wholeNumber(0, 65_535))
    .action(async (options) => (await import('./commands/serve.ts')).serve(context, options));

  return program;
}

import type { Command } from 'commander';
import type { Context } from './context.ts';
import { filled } from './options.ts';

export function addProxyCommand(program: Command, context: Context): void {
  program
    .command('proxy')
    .description('show, set or remove the proxy of every network; uses no network')
    .usage('[show | set ADDRESS [--user NAME] [--loopback] | off]')
    .argument('[words...]', 'an ADDRESS is socks5://HOST:PORT or http://HOST:PORT')
    .option('--user <name>', "the proxy's user name; the password is asked for, or read from standard input", filled)
    .option('--loopback', 'send addresses on this computer through it too')
    // The parser's own errors repeat what was typed, which may be a password.
    .allowUnknownOption()
    .action(async (words, options) => (await import('./commands/proxy.ts')).proxy(context, words, options));
}

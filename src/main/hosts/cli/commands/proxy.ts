import { createInterface } from 'node:readline';
import type { ProxyChange, ProxyStatus } from '../../../../shared/api/preferences.ts';
import { CausewayError } from '../../../../shared/errors.ts';
import type { Context } from '../context.ts';

interface ProxyOptions {
  user?: string;
  loopback?: true;
}

const FORMS =
  'Use proxy show, proxy set ADDRESS [--user NAME] [--loopback] or proxy off. A password is never an argument: --user asks for it.';

/** One line of standard input. With no output stream, what is typed at a terminal is not shown. */
async function readPassword({ output, stop }: Context): Promise<string> {
  const terminal = process.stdin.isTTY;
  const lines = createInterface({ input: process.stdin, terminal, signal: stop });
  if (terminal) output.say("The proxy's password (not shown):");
  for await (const line of lines) {
    lines.close();
    return line;
  }
  throw new CausewayError('declined', 'No password was given, so the proxy is as it was.');
}

/** Null where it is only to be shown. */
async function changeOf(context: Context, words: string[], options: ProxyOptions): Promise<ProxyChange | null> {
  const { user: username, loopback = false } = options;
  const [action = 'show', address, ...others] = words;
  if (action === 'set' && address !== undefined && !address.includes('@') && others.length === 0) {
    const credentials = username !== undefined && { username, password: await readPassword(context) };
    return { server: { address, ...credentials }, loopback };
  }
  const isBare = address === undefined && username === undefined && !loopback;
  if (isBare && action === 'show') return null;
  if (isBare && action === 'off') return { server: null };
  throw new CausewayError('usage', FORMS);
}

function describe(status: ProxyStatus): string[] {
  if (status.state === 'off') return ['No proxy is set: connections are direct.'];
  if (status.state === 'broken')
    return [`The stored proxy cannot be used: ${status.problem}. No server is contacted until it is set again or off.`];
  return [
    `Connections go through ${status.address}${status.hasCredentials ? ', with a user name and password' : ''}.`,
    `Addresses on this computer ${status.loopback ? 'go through it too' : 'are reached directly'}.`,
  ];
}

export async function proxy(context: Context, words: string[], options: ProxyOptions): Promise<void> {
  const change = await changeOf(context, words, options);
  const api = await context.connect({ brief: true });
  const status = await context.finish(change ? api.call('proxy.set', change) : api.call('proxy.get', {}));
  context.output.print([status], () => describe(status));
}

import { statSync } from 'node:fs';
import { runOperator } from '../../../../practice/client.ts';
import { CausewayError, messageOf } from '../../../../shared/errors.ts';
import type { Profile } from '../../../../shared/profile.ts';
import { routeTo } from '../../../net/proxy/route.ts';
import { ProxySetting } from '../../../net/proxy/setting.ts';
import { isLoopback } from '../../../net/url.ts';
import { openSettings } from '../../../store/settings.ts';
import { settingsFile } from '../../../store/settings-file.ts';
import { openDataFolder } from '../../connection/data-folder.ts';
import { mainnetIn, resolveNetwork } from '../../connection/network.ts';
import { operatorAddress } from '../../connection/operator-profile.ts';
import { readTextFile } from '../../text-file.ts';
import { unlessAborted } from '../../waiting.ts';
import type { Context } from '../context.ts';

const CAUTION =
  'This operator has one signing key and no audit. Whoever has the key can empty every pool. Use it only on test or private chains.';
/** No more digits than a number holds. */
const PRICE = /^([^:=]+):([^=]+)=((?=.{1,16}$)\d+(?:\.\d+)?)$/;

interface OperatorOptions {
  port?: number;
  host: string;
  url?: string;
  keyFile?: string;
  price?: string[];
  direct?: true;
}

const usage = (message: string) => new CausewayError('usage', message);
const evmChains = ({ chains }: Profile) => chains.filter(({ family }) => family === 'evm');

function operatedProfile(choice: string, dataDir: string): Profile {
  const { profile } = resolveNetwork(choice, dataDir);
  if (!profile) {
    throw new CausewayError('notAllowed', 'The practice network has an operator of its own. Run causeway practice.');
  }
  const mainnet = mainnetIn(profile);
  if (mainnet) {
    const message = `${mainnet.name} (${mainnet.id}) is a mainnet, and this operator refuses mainnets: it has one signing key and no audit. Nothing was contacted. Use a profile of test or private chains.`;
    throw new CausewayError('notAllowed', message);
  }
  if (evmChains(profile).length < 2) {
    throw new CausewayError('invalidProfile', `An operator needs two EVM chains or more, and ${choice} has fewer.`);
  }
  return profile;
}

/** It has a client of its own for its nodes, which knows no proxy. */
function refuseToBypassProxy(profile: Profile, dataDir: string): void {
  const route = new ProxySetting(openSettings(dataDir, settingsFile)).current();
  const nodes = evmChains(profile).flatMap(({ rpc }) => rpc);
  if (nodes.every((url) => routeTo(route, new URL(url).hostname).state === 'off')) return;
  const message =
    "A proxy is set, and the operator cannot use it: its chains' nodes would see this computer's address. Nothing was contacted. To run it all the same, add --direct.";
  throw new CausewayError('notAllowed', message);
}

function priceOf(text: string, profile: Profile) {
  const [, chain = '', token = '', dollars = '0'] = PRICE.exec(text) ?? [];
  if (Number(dollars) === 0) {
    throw usage(`--price takes CHAIN:TOKEN=DOLLARS, with a price above zero, such as 31337:ETH=2500. It got ${text}.`);
  }
  if (!evmChains(profile).some(({ id }) => id === chain)) {
    throw new CausewayError('unknownChain', `--price names chain ${chain}, which is no EVM chain of the profile.`);
  }
  return { chain, token, dollars: Number(dollars) };
}

function publicUrl({ host, url }: OperatorOptions): string | undefined {
  if (url === undefined) {
    const listening = URL.parse(`http://${host.includes(':') ? `[${host}]` : host}`);
    if (listening && isLoopback(listening)) return undefined;
    throw usage(`Beyond this computer, users need https. With --host ${host}, give that address in --url.`);
  }
  try {
    return operatorAddress(url);
  } catch (error) {
    throw usage(`--url cannot be used. ${messageOf(error)}`);
  }
}

function readKey(file: string, { output }: Context) {
  // The error for a missing file would print it.
  if (/^\s*(0x)?[0-9a-f]{60,}\s*$/i.test(file)) throw usage("--key-file takes a file's path, never the key itself.");
  const text = readTextFile(file);
  if (process.platform !== 'win32' && statSync(file).mode & 0o077) {
    output.say(`Other users of this computer may be able to read ${file}. Make it private with chmod 600.`);
  }
  return { file, text };
}

export async function operator(context: Context, options: OperatorOptions): Promise<void> {
  const { output, stop } = context;
  const { network, offline } = context.options;
  output.say(CAUTION);
  if (network === undefined) throw usage('operator needs --network FILE: a profile of the chains to deploy on.');
  if (offline) throw usage('An operator cannot run with --offline.');
  const dataDir = openDataFolder(context.options.dataDir);
  const profile = operatedProfile(network, dataDir);
  if (!options.direct) refuseToBypassProxy(profile, dataDir);

  const running = await context.finish(
    runOperator({
      profile,
      dataDir,
      host: options.host,
      port: options.port,
      url: publicUrl(options),
      key: options.keyFile === undefined ? undefined : readKey(options.keyFile, context),
      prices: (options.price ?? []).map((text) => priceOf(text, profile)),
      say: (line) => output.say(line),
      signal: stop,
    }),
  );
  context.onClose(() => running.stop());
  output.say(
    `Its users save the profile below for --network, or add ${running.profile.bridgeApi} on the Pools screen.`,
    "The profile repeats your nodes' URLs, with any access key in them, to whoever can reach the operator.",
    'Ctrl-C stops it.',
  );
  output.print([running.profile], () => JSON.stringify(running.profile, null, 2).split('\n'));
  await unlessAborted(stop, running.lost);
}

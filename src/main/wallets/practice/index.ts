import { z } from 'zod';
import { CausewayError, fromErrorData, hasCode, messageOf, toErrorData } from '../../../shared/errors.ts';
import { plainText } from '../../../shared/format.ts';
import type { WalletAnswer, WalletRequest } from '../../families/sender.ts';
import { accountsBeyondEvm, chainsBeyondEvm, namedAccount } from '../accounts.ts';
import { accountsIn } from '../eip1193.ts';
import { sendsByItself } from '../questions.ts';
import type { Wallet, WalletContext, WalletState } from '../wallet.ts';

const NAME = 'Practice wallet';
const READ_TIMEOUT_MS = 10_000;

const rpcAnswer = z.union([
  z.object({ error: z.object({ code: z.number(), message: z.string().default('') }) }),
  z.object({ result: z.json() }),
]);

/** The practice network's wallet: JSON-RPC on loopback. A request outside the EVM names its chain. */
export function practiceWallet(url: string, { chains, http, onChange }: WalletContext): Wallet {
  let lastId = 0;
  let state: WalletState = { accounts: [], problem: null };
  let connecting: Promise<void> | null = null;
  /** The user disconnected it, so it stays away until asked. */
  let dismissed = false;

  async function request(method: string, params: unknown, to?: WalletRequest): Promise<WalletAnswer> {
    const signs = sendsByItself({ method, purpose: to?.purpose });
    const chain = to?.purpose && to.chain.id;
    lastId += 1;
    try {
      const { text } = await http.request({
        url,
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify({ jsonrpc: '2.0', id: lastId, method, params, chain }),
        timeoutMs: signs ? 0 : READ_TIMEOUT_MS,
      });
      return rpcAnswer.parse(JSON.parse(text));
    } catch (error) {
      if (hasCode(error, 'offline')) throw error;
      const reason = error instanceof CausewayError ? messageOf(error) : 'Its answer is not JSON-RPC.';
      const mayHaveSigned = signs && !(hasCode(error, 'unreachable') && error.details?.sent === false);
      throw mayHaveSigned
        ? new CausewayError('walletSilent', `The wallet gave no answer. ${reason}`, { cause: error })
        : new CausewayError('walletUnavailable', `The practice wallet cannot be reached. ${reason}`, { cause: error });
    }
  }

  async function readAccounts(): Promise<void> {
    const answer = await request('eth_requestAccounts', []);
    if ('error' in answer) {
      throw new CausewayError('walletRejected', `The wallet refused to connect: ${plainText(answer.error.message)}`);
    }
    const accounts = accountsIn(answer.result);
    if (accounts.length === 0) throw new CausewayError('badAnswer', 'The practice wallet named no valid account.');
    const others = chainsBeyondEvm(chains).length > 0 ? await request('practice_accounts', []) : { result: [] };
    // Taken for an empty list, it would never be asked for again.
    if ('result' in others && !z.array(namedAccount).safeParse(others.result).success)
      throw new CausewayError('badAnswer', "The practice wallet's list of accounts is malformed.");
    state = {
      accounts: [...accounts, ...accountsBeyondEvm(chains, 'result' in others && others.result)],
      problem: null,
    };
    onChange();
  }

  function attempt(): Promise<void> {
    connecting ??= readAccounts()
      // No event: whoever asked gets the problem, and an event would only make them ask again.
      .catch((error: unknown) => {
        state = { ...state, problem: toErrorData(error) };
      })
      .finally(() => {
        connecting = null;
      });
    return connecting;
  }

  return {
    id: 'practice',
    name: NAME,
    kind: 'practice',
    state: () => state,
    wake: () => (dismissed || state.accounts.length > 0 ? Promise.resolve() : attempt()),
    async connect() {
      dismissed = false;
      await attempt();
      if (state.problem) throw fromErrorData(state.problem);
    },
    disconnect() {
      dismissed = true;
      state = { accounts: [], problem: null };
      return Promise.resolve();
    },
    request: (asked) => request(asked.method, asked.params, asked),
  };
}

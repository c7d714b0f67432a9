import { z } from 'zod';
import { larger } from '../../../shared/amounts/units.ts';
import type { Chain } from '../../../shared/chains/chain.ts';
import type { NodeLine } from '../../net/nodes/line.ts';
import { tooLittleForFee, wouldFail } from '../driver/support.ts';
import type { Intent } from '../intent.ts';
import { callFor } from './calls.ts';
import type { TransactionRequest } from './codec.ts';
import { balanceOf, gasPriceOf, LEAST_GAS, ledgerOf, secondsOf, sequenceAt, unsigned } from './rest.ts';

/** The SDK's 20 seconds are too few to read a wallet's prompt. */
const LIFETIME_SECONDS = 300n;
const SIMULATE = '/transactions/simulate?estimate_max_gas_amount=true';
const simulated = z.tuple([z.object({ success: z.boolean(), vm_status: z.string(), gas_used: unsigned })]);

/** The request for the chain as it is now, with a gas limit of half as much again as its simulation used. */
export async function plan(node: NodeLine, chain: Chain, sender: string, intent: Intent) {
  const call = callFor(sender, intent);
  const { token = null, amount = 0n } = intent.kind === 'payment' || intent.kind === 'swapOut' ? intent : {};
  const ledger = await ledgerOf(node, chain);
  const [sequence, price, coins, held] = await Promise.all([
    sequenceAt(node, sender, ledger),
    gasPriceOf(node),
    balanceOf(node, sender, null),
    token === null ? null : balanceOf(node, sender, token),
  ]);
  if (held !== null && held < amount) throw wouldFail('the account holds less of the token than the amount');
  function requireFeeFor(gas: bigint): void {
    const needed = gas * price + (token === null ? amount : 0n);
    if (needed > coins) throw tooLittleForFee(chain, needed, coins);
  }
  requireFeeFor(LEAST_GAS);

  const request: TransactionRequest = {
    sender,
    sequence_number: `${sequence}`,
    max_gas_amount: `${LEAST_GAS}`,
    gas_unit_price: `${price}`,
    expiration_timestamp_secs: `${secondsOf(ledger) + LIFETIME_SECONDS}`,
    payload: { type: 'entry_function_payload', ...call },
  };
  // Without a signature the node skips the check of the key, which a review does not know.
  const [trial] = await node.post(SIMULATE, { ...request, signature: { type: 'no_account_signature' } }, simulated);
  const withMargin = (trial.gas_used * 3n) / 2n;
  const gas = larger(withMargin, LEAST_GAS);
  requireFeeFor(gas);
  if (!trial.success) throw wouldFail(trial.vm_status);
  return {
    request: { ...request, max_gas_amount: `${gas}` },
    fee: gas * price,
    expiry: { sequence: `${sequence}`, expires: request.expiration_timestamp_secs, since: `${ledger.ledger_version}` },
  };
}

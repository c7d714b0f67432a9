import { smaller } from '../../../shared/amounts/units.ts';
import type { Chain } from '../../../shared/chains/chain.ts';
import { CausewayError } from '../../../shared/errors.ts';
import type { NodeLine } from '../../net/nodes/line.ts';
import type { Draft } from '../driver/driver.ts';
import { tooLittleForFee, wouldFail } from '../driver/support.ts';
import type { Intent } from '../intent.ts';
import { type Action, actionOf, DECLINED, wasDeclined } from './calls.ts';
import { burnFor, pricesOf, resourcesOf, USUAL_ENERGY, withMargin } from './fees.ts';
import { expiryOf } from './look.ts';
import { accountOf, headOf, tryCall } from './node.ts';
import { hashOf, type Raw, readRaw, writeRaw } from './raw.ts';

const LIFETIME_MS = 5 * 60_000;
/** What a provider's transaction must have left, to be worth signing. */
const SIGNING_MS = 10_000;
/** More than the raw data takes beside its calldata and memo. */
const FRAME_BYTES = 180;

let lastStamp = 0;
/** The chain has no nonce and does not check this field. It keeps two equal payments from having one hash. */
const newStamp = () => (lastStamp = Math.max(lastStamp + 1, Date.now()));

function contentOf(sender: string, intent: Intent): Pick<Raw, 'action' | 'memo'> & { given: Raw | null } {
  if (intent.kind !== 'given') {
    const memo = Buffer.from((intent.kind === 'payment' && intent.memo) || '').toString('hex');
    return { action: actionOf(intent), memo, given: null };
  }
  const given = readRaw(intent.data);
  if (!given || 'to' in given.action) throw wouldFail("the provider's transaction is not one plain contract call");
  if (given.sender !== sender) throw wouldFail("the provider's transaction is for another account");
  return { ...given, given };
}

/** The energy that it takes, and whether it makes a new account. Throws if it cannot work. */
async function rehearse(node: NodeLine, sender: string, action: Action, intent: Intent) {
  if ('contract' in action) {
    const trial = await tryCall(node, sender, action);
    if (trial.failure !== null) throw wouldFail(trial.failure);
    if (wasDeclined(intent, trial.returned, trial.logs)) throw wouldFail(DECLINED);
    if (trial.energy === 0n) throw node.unusable('it does not tell the energy of a call');
    return { energy: trial.energy, activates: false };
  }
  if (action.to === sender) throw wouldFail('Tron does not let an account send TRX to itself');
  if (action.value <= 0n) throw wouldFail('the amount must be more than zero');
  const payee = await accountOf(node, action.to);
  if (payee?.type === 'Contract')
    throw wouldFail('the recipient is a contract, and a plain TRX transfer does not run it');
  return { energy: 0n, activates: payee === null };
}

export async function draftOn(node: NodeLine, chain: Chain, sender: string, intent: Intent): Promise<Draft> {
  const { action, memo, given } = contentOf(sender, intent);
  const [account, held, prices, head, solid] = await Promise.all([
    accountOf(node, sender),
    resourcesOf(node, sender),
    pricesOf(node),
    headOf(node, 'wallet'),
    headOf(node, 'walletsolidity'),
  ]);
  if (!account)
    throw new CausewayError('insufficientGas', 'This Tron account is not activated. Send it some TRX first.');
  if (action.value > account.balance) throw tooLittleForFee(chain, action.value, account.balance);
  if (action.value > Number.MAX_SAFE_INTEGER) throw wouldFail('the amount is more than a Tron wallet can sign exactly');
  if (given && given.header.expiration < head.time + SIGNING_MS)
    throw wouldFail("the provider's transaction has expired, so ask for a new quote");

  const { energy, activates } = await rehearse(node, sender, action, intent);
  const feeLimit = given?.feeLimit ?? smaller(withMargin(energy) * prices.energy, prices.maxFeeLimit);
  if (feeLimit < energy * prices.energy) throw wouldFail('it needs more energy than its fee limit allows');
  // A solid block is its reference, as a newer one could be undone and take the transaction with it.
  const header = given?.header ?? {
    ref_block_bytes: solid.id.slice(12, 16),
    ref_block_hash: solid.id.slice(16, 32),
    expiration: head.time + LIFETIME_MS,
    timestamp: newStamp(),
  };
  const bytes = writeRaw({ sender, action, memo, feeLimit, header });
  const usage = { bytes: BigInt(bytes.length / 2), energyFee: feeLimit, hasMemo: memo !== '', activates };
  const energyFee = smaller(feeLimit, withMargin(energy) * prices.energy);
  const needed = action.value + burnFor({ ...usage, energyFee }, prices, held);
  if (needed > account.balance) throw tooLittleForFee(chain, needed, account.balance);
  return {
    bytes: intent.kind === 'given' ? intent.data : bytes,
    // Another transaction may use up the account's energy and bandwidth first.
    fee: smaller(burnFor(usage, prices), account.balance - action.value),
    expiry: expiryOf(hashOf(bytes), header, head.height),
  };
}

/** It counts on no resources, and on a recipient that has yet to be activated. */
export async function reserveOn(node: NodeLine, sender: string, intent: Intent): Promise<bigint> {
  const { action, memo } = contentOf(sender, intent);
  const isCall = 'contract' in action;
  const [prices, trial] = await Promise.all([pricesOf(node), isCall ? tryCall(node, sender, action) : null]);
  const energy = trial === null ? 0n : trial.failure === null ? trial.energy : USUAL_ENERGY;
  const usage = {
    bytes: BigInt(FRAME_BYTES + (memo.length + (isCall ? action.data.length : 0)) / 2),
    energyFee: withMargin(withMargin(energy)) * prices.energy,
    hasMemo: memo !== '',
    activates: false,
  };
  return burnFor(usage, prices) + (isCall ? 0n : prices.activation + prices.activationBytes);
}

import type { EventFragment } from 'ethers/abi';
import { CausewayError } from '../../../shared/errors.ts';
import { addressKey } from '../../../shared/token.ts';
import type { ChainEvent, ChainReader, Delivery, EventFilter, Mined } from '../reader.ts';
import type { KnownContracts, NamedPayout, SwapOut } from '../router-access.ts';
import { events } from './abi.ts';
import { toWord, ZERO_ADDRESS } from './address.ts';
import { decoded } from './node.ts';
import { decodeSwapOut } from './router-calls.ts';

interface Log {
  name: string;
  place: number;
  emitter: string;
  /** The emitter, where the log names no token. */
  token: string;
  sender: string;
  recipient: string;
  amount: bigint;
  source: string | null;
  fromChain: string | null;
  toChain: string | null;
}

const FRAGMENTS = new Map<string, EventFragment>();
events.forEachEvent((fragment) => FRAGMENTS.set(fragment.topicHash, fragment));

const PAYOUT_NAMES = ['LogAnySwapIn', 'LogSwapin'];
export const PAYOUT_KINDS = [...FRAGMENTS].filter(([, { name }]) => PAYOUT_NAMES.includes(name)).map(([kind]) => kind);

/** Fields of one word each. ethers would work out a checksum for every address, which takes most of a receipt's time. */
function readWords({ inputs }: EventFragment, topics: string[], data: string): string[] | null {
  const indexed = topics.slice(1).map((topic) => topic.slice(2));
  const plain: string[] = data.slice(2).match(/.{64}/g) ?? [];
  const values = inputs.flatMap((input) => {
    const word = (input.indexed ? indexed : plain).shift();
    if (word === undefined || (input.type === 'address' && !/^0{24}/.test(word))) return [];
    return input.type === 'uint256'
      ? BigInt(`0x${word}`).toString()
      : `0x${input.type === 'address' ? word.slice(24) : word}`;
  });
  return values.length === inputs.length ? values : null;
}

function readLog({ emitter, topics, data }: ChainEvent, place = 0): Log | null {
  const fragment = FRAGMENTS.get(topics[0] ?? '');
  // An NFT's Transfer has the same first topic, and one more after it.
  if (!fragment || topics.length !== 1 + fragment.inputs.filter((input) => input.indexed).length) return null;
  const hasText = fragment.inputs.some(({ type }) => type === 'string');
  const values = hasText
    ? decoded(() => events.decodeEventLog(fragment, data, topics))
    : readWords(fragment, topics, data);
  if (!values) return null;
  const field = (name: string) => {
    const index = fragment.inputs.findIndex((input) => input.name === name);
    return index === -1 ? null : addressKey(String(values[index]));
  };
  return {
    name: fragment.name,
    place,
    emitter,
    token: field('token') ?? emitter,
    sender: field('sender') ?? '',
    recipient: field('recipient') ?? '',
    amount: BigInt(field('amount') ?? 0),
    // Version 7 writes the source as CHAIN:HASH:INDEX.
    source: /0x[0-9a-f]{64}/i.exec(field('source') ?? '')?.[0].toLowerCase() ?? null,
    fromChain: field('fromChain'),
    toChain: field('toChain'),
  };
}

function readLogs(mined: Mined): Log[] {
  return mined.success ? mined.events.map(readLog).filter((log) => log !== null) : [];
}

export function sourceNamedBy(event: ChainEvent): string | null {
  return readLog(event)?.source ?? null;
}

export function sentBy(address: string, routers: string[]): EventFilter[] {
  const swapOuts = routers.length > 0 ? [...FRAGMENTS.values()].filter(({ name }) => name === 'LogAnySwapOut') : [];
  const byPlace = Map.groupBy(swapOuts, ({ inputs }) => inputs.findIndex(({ name }) => name === 'sender'));
  return [...byPlace].map(([place, fragments]) => ({
    emitters: routers,
    kinds: fragments.map(({ topicHash }) => topicHash),
    indexed: [...Array.from({ length: place }, () => null), toWord(address)],
  }));
}

export async function swapOutsIn(reader: ChainReader, mined: Mined, known: KnownContracts) {
  const fromLogs = readLogs(mined).flatMap((log): (SwapOut & { logIndex: number })[] => {
    const { name, place, emitter, token, sender, recipient, amount, toChain } = log;
    const swapOut = { contract: emitter, token, sender, recipient, amount, toChain, logIndex: place };
    // The log is the same whichever of the router's three calls made it.
    if (name === 'LogAnySwapOut' && known.routers.includes(emitter)) return [{ ...swapOut, call: 'burn' }];
    if (name === 'LogSwapout' && known.swapoutTokens.includes(emitter)) return [{ ...swapOut, call: 'swapout' }];
    if (name !== 'Transfer' || !known.depositAddresses.includes(recipient)) return [];
    return [{ ...swapOut, call: 'deposit', contract: recipient, recipient: sender }];
  });
  const isKnownTarget = known.routers.includes(mined.target) || known.depositAddresses.includes(mined.target);
  if (fromLogs.length > 0 || !mined.success || !isKnownTarget) return fromLogs;

  // A deposit of the coin leaves no log, and an anyCall client none of the router's.
  const transaction = await reader.broadcast(mined.hash, mined.height);
  if (!transaction) throw new Error(`The node has the receipt of ${mined.hash}, but not the transaction`);
  const called = decodeSwapOut(transaction);
  const counts = called?.call === 'anycall' ? known.routers : called?.call === 'deposit' ? known.depositAddresses : [];
  return called && called.amount > 0n && counts.includes(called.contract) ? [{ ...called, logIndex: null }] : [];
}

/** What one payout log really left with its recipient, going by the Transfer logs around it. */
function delivered(payout: Log, before: Log[], after: Log[]): Pick<NamedPayout, 'token' | 'unredeemed'> | null {
  const { token, recipient, amount, emitter } = payout;
  const moved = (log: Log, from: string | null, to: string) =>
    log.name === 'Transfer' && log.amount === amount && log.recipient === to && (from === null || log.sender === from);

  const isBurnt = after.some((log) => log.emitter === token && moved(log, recipient, ZERO_ADDRESS));
  const fromPool = [...after, ...before].find((log) => log.emitter !== token && moved(log, token, recipient));
  const isMinted = before.some((log) => log.emitter === token && moved(log, null, recipient));
  if (isMinted && !isBurnt) return { token, unredeemed: true };
  if (fromPool) return { token: fromPool.emitter, unredeemed: false };
  // The coin leaves no log of its own: the wrapped coin goes to the router, which unwraps it and pays or reverts.
  const isUnwrapped = isBurnt && after.some((log) => log.emitter !== token && moved(log, token, emitter));
  return isUnwrapped ? { token: null, unredeemed: false } : null;
}

export function namedPayoutsIn(mined: Mined): NamedPayout[] {
  const logs = readLogs(mined);
  const payouts = logs.filter((log) => PAYOUT_NAMES.includes(log.name));
  const between = (from = -1, to = Infinity) => logs.filter(({ place }) => place > from && place < to);
  return payouts.flatMap((payout, index) => {
    const { place, emitter, source, fromChain, recipient, amount } = payout;
    const left = delivered(
      payout,
      between(payouts[index - 1]?.place, place),
      between(place, payouts[index + 1]?.place),
    );
    return left && source ? [{ place, emitter, sourceHash: source, fromChain, recipient, amount, ...left }] : [];
  });
}

/** The coin's place: it is the transaction's own value, not a log. */
const VALUE_PLACE = -1;

export async function paymentsIn(reader: ChainReader, mined: Mined, token: string | null): Promise<Delivery[]> {
  if (token !== null) {
    return readLogs(mined).filter((log) => log.name === 'Transfer' && log.emitter === addressKey(token));
  }
  if (!mined.success) return [];
  const transaction = await reader.broadcast(mined.hash, mined.height);
  // Taken for no payment, it would end a deposit's record as unrecognised.
  if (!transaction)
    throw new CausewayError('badAnswer', `A node has the receipt of ${mined.hash}, but not the transaction.`);
  return [{ place: VALUE_PLACE, recipient: transaction.target, amount: transaction.value, token }];
}

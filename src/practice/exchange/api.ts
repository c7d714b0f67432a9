import { randomBytes } from 'node:crypto';
import { computeAddress, id as hashOf, parseUnits } from 'ethers';
import { Hono } from 'hono';
import { z } from 'zod';
import { hasSymbol, type Pair, sameAddress } from '../operator/config.ts';
import { isRecipient } from '../operator/verifier.ts';
import { headOf } from '../rpc.ts';
import {
  address,
  answerError,
  baseUnits,
  checked,
  count,
  hash,
  historyQuery,
  Refusal,
  success,
  whole,
} from '../wire.ts';
import { type Context, chainOf } from './context.ts';
import { NO_DEPOSIT, type Order } from './order-store.ts';
import { historyRow, orderRecord, statusOf } from './records.ts';
import { openDepositAddress } from './simulated.ts';
import { isClassicAddress, TAGGED_CHAIN, tagOf } from './tagged.ts';
import { limitsOf, pairKey, quoteOf, tickerOf } from './terms.ts';

/** How long a registration makes the exchange look for the deposit of an overdue order. */
const LATE_WATCH_MS = 10 * 60_000;

const registration = z.object({ account: address, hash, amount: baseUnits, payin: address });
const classic = z.string().refine(isClassicAddress, 'not an address');
const taggedRegistration = registration.extend({ account: classic, hash: z.hex().length(64), payin: classic });

/** Here `offset` is a page's number, where the operator's lists count rows. */
const pageQuery = historyQuery.extend({ offset: count.pipe(z.number().min(1, 'pages count from 1')).default(1) });

/** The server in front of the real exchange passes its JSON-RPC answers on as text. */
const relayed = (result: unknown) => success(JSON.stringify({ jsonrpc: '2.0', id: 'practice', result }));

function amountIn(pair: Pair, typed: string): bigint {
  const { decimals } = pair.from;
  if (!new RegExp(`^\\d{1,30}(\\.\\d{1,${decimals}})?$`).test(typed)) {
    throw new Refusal(`amount: not a number with at most ${decimals} decimals`);
  }
  const amount = parseUnits(typed, decimals);
  const { min, max } = limitsOf(pair);
  if (amount < min) throw new Refusal(`amount: the minimum is ${whole(min, decimals)}`);
  if (amount > max) throw new Refusal(`amount: the maximum is ${whole(max, decimals)}`);
  return amount;
}

/** The exchange's calls, which docs/bridge-api.md describes. */
export function exchangeApi(context: Context): Hono {
  const { orders, pairs, signer } = context;
  const app = new Hono().onError(answerError);

  function pairFor({ from, to }: { from: string; to: string }): Pair {
    const pair = pairs.get(`${from}/${to}`.toLowerCase());
    if (!pair) throw new Refusal('this pair is not available');
    return pair;
  }

  function orderFor({ id, chain }: { id: string; chain: string }): Order {
    const order = orders.get(id);
    if (!order || ![order.chain, order.toChain].includes(chain)) throw new Refusal('order not found');
    return order;
  }

  app.get('/ChangellyAvailablePairsCheckNetwork/:from/:fromChain/:to/:toChain', ({ req }) => {
    const { from, fromChain, to, toChain } = req.param();
    const pair = pairs.get(`${from}${fromChain}/${to}${toChain}`.toLowerCase());
    return success({ fromTicker: pair ? tickerOf(pair.from) : '', toTicker: pair ? tickerOf(pair.to) : '' });
  });

  app.get('/getLimit/:from/:to', ({ req }) => {
    const pair = pairFor(req.param());
    const { min, max } = limitsOf(pair);
    return relayed([
      { minAmountFloat: whole(min, pair.from.decimals), maxAmountFloat: whole(max, pair.from.decimals) },
    ]);
  });

  app.get('/getExchangeAmount/:from/:to/:amount', ({ req }) => {
    const pair = pairFor(req.param());
    const { amountTo, networkFee } = quoteOf(pair, amountIn(pair, req.param('amount')));
    return relayed([{ amountTo: whole(amountTo, pair.to.decimals), networkFee: whole(networkFee, pair.to.decimals) }]);
  });

  app.post('/create/:from/:to/:amount/:recipient', async ({ req }) => {
    const pair = pairFor(req.param());
    const { from, to } = pair;
    const amount = amountIn(pair, req.param('amount'));
    const recipient = req.param('recipient');
    const isToTagged = to.chain === TAGGED_CHAIN;
    if (!(isToTagged ? isClassicAddress : isRecipient)(recipient)) throw new Refusal('recipient: not a valid address');

    const id = randomBytes(8).toString('hex');
    const on = context.simulated.get(from.chain);
    const payinAddress = on ? openDepositAddress(on, 'exchange') : computeAddress(hashOf(`${signer.privateKey} ${id}`));
    const height = on ? on.height() : await headOf(chainOf(context, from.chain).rpc);
    const now = Date.now();
    const payTill = now + context.payWithinSeconds * 1000;
    orders.add({
      id,
      pair: pairKey(pair),
      chain: from.chain,
      toChain: to.chain,
      amount: String(amount),
      recipient: isToTagged ? recipient : recipient.toLowerCase(),
      payinAddress,
      height,
      createdAt: now,
      payTill,
      watchTill: payTill,
      account: null,
      stage: 'waiting',
      changedAt: now,
      ...NO_DEPOSIT,
    });
    return relayed({
      id,
      payinAddress,
      payinExtraId: on ? tagOf({ id }) : null,
      payTill: new Date(payTill).toISOString(),
      amountExpectedFrom: whole(amount, from.decimals),
      amountExpectedTo: whole(quoteOf(pair, amount).payout, to.decimals),
      payoutAddress: recipient,
      currencyFrom: tickerOf(from),
      currencyTo: tickerOf(to),
    });
  });

  // What was paid is read from the chain, never from this call.
  app.post('/register/:account/:hash/:pairid/:chain/:sourceChain/:toChain/:amount/:id/:payin/:token', ({ req }) => {
    const { account, payin } = checked(
      req.param('chain') === TAGGED_CHAIN ? taggedRegistration : registration,
      req.param(),
    );
    const order = orderFor(req.param());
    const isSameWay = order.chain === req.param('chain') && order.toChain === req.param('toChain');
    if (!isSameWay || !sameAddress(order.payinAddress, payin)) {
      throw new Refusal('the order has other chains or another pay-in address');
    }
    orders.register(order.id, account, Date.now() + LATE_WATCH_MS);
    return success('success');
  });

  app.get('/status/:id/:chain', ({ req }) => relayed(statusOf(orderFor(req.param()))));

  app.get('/historyById/:id/:chain', ({ req }) => success({ info: orderRecord(context, orderFor(req.param())) }));

  app.get('/history/:account', ({ req }) => {
    const { searchWord, offset: page, ...query } = checked(pageQuery, { ...req.query(), ...req.param() });
    const matching = [...pairs.values()].filter((pair) => hasSymbol(pair, searchWord));
    const offset = (page - 1) * query.limit;
    const found = orders.history({ ...query, offset, pairs: JSON.stringify(matching.map(pairKey)) });
    return success({ info: found.orders.map((order) => historyRow(context, order)), totalRecords: found.total });
  });
  return app;
}

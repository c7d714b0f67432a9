import { hash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ChainId } from '../../../src/practice/profile.ts';
import type { RouteRequest } from '../../../src/shared/api/routes.ts';
import { CausewayError } from '../../../src/shared/errors.ts';
import { chances, SEED } from '../../support/random.ts';
import type { App } from '../app.ts';

type Way = [provider: string, token: string, toChain: ChainId, toToken: string];

/** By source chain. A way that is listed twice is taken twice as often. */
const WAYS: Record<ChainId, Way[]> = {
  31337: [
    ['router', 'ETH', '31338', 'ETH'],
    ['router', 'USDC', '31338', 'USDC'],
    ['router', 'LINK', '31339', 'LINK'],
    ['exchange', 'USDC', '31338', 'ETH'],
    ['exchange', 'ETH', '31339', 'USDT'],
    ['cctp', 'USDC', '31339', 'USDC'],
    ['cctp', 'USDC', '31339', 'USDC'],
    ['lifi', 'ETH', '31338', 'USDC'],
    ['oneclick', 'USDC', '31339', 'USDT'],
  ],
  31338: [
    ['router', 'ETH', '31339', 'ETH'],
    ['router', 'USDT', '31337', 'USDT'],
    ['router', 'MIM', '31337', 'MIM'],
    ['exchange', 'ETH', '31337', 'USDC'],
    ['lifi', 'ETH', '31339', 'ETH'],
    ['lifi', 'USDC', '31337', 'USDT'],
    ['oneclick', 'ETH', '31337', 'USDC'],
    ['oneclick', 'USDT', '31339', 'ETH'],
  ],
  31339: [
    ['router', 'ETH', '31337', 'ETH'],
    ['router', 'USDC', '31338', 'USDC'],
    ['exchange', 'USDT', '31337', 'ETH'],
    ['cctp', 'USDC', '31337', 'USDC'],
    ['cctp', 'USDC', '31337', 'USDC'],
    ['lifi', 'USDC', '31338', 'USDC'],
    ['lifi', 'ETH', '31337', 'USDT'],
    ['oneclick', 'ETH', '31338', 'ETH'],
  ],
};

/** Few amounts, so that many transfers look alike. The providers refund, or leave to be claimed, what ends in `.13`. */
const AMOUNTS: Record<string, string[]> = { ETH: ['0.01', '0.01', '0.02'], LINK: ['2'] };
const DOLLAR_AMOUNTS = ['30', '30', '30', '45.5', '30.13'];

export interface Order {
  request: RouteRequest & { recipient: string };
  /** An error code, `sent`, or `cut off` when the app died during a call. */
  outcome: string;
  /** The record that the app named. */
  id?: string;
}

const acceptingAll = ({ id, findings }: { id: string; findings: { code: string }[] }) => ({
  reviewId: id,
  accept: findings.map(({ code }) => code),
});

/** Sends from one chain until `isEnough`. Each order pays an address of its own, which ties a payment to it. */
export async function placeOrders(app: App, fromChain: ChainId, isEnough: () => boolean): Promise<Order[]> {
  const random = chances(`orders ${fromChain}`);
  const orders: Order[] = [];
  let way = random.between(0, 100);
  while (!isEnough()) {
    const [provider, token, toChain, toToken] = WAYS[fromChain][way % WAYS[fromChain].length] as Way;
    const recipient = `0x${hash('sha256', `${SEED} ${fromChain} ${orders.length}`).slice(0, 40)}`;
    const amount = random.oneOf(AMOUNTS[token] ?? DOLLAR_AMOUNTS);
    const order: Order = { request: { provider, fromChain, toChain, token, toToken, amount, recipient }, outcome: '' };
    orders.push(order);
    try {
      const consent = acceptingAll(await app.call('transfers.review', order.request));
      const confirm = () => app.call('transfers.send', consent);
      // A double click.
      const [sent] = await Promise.all([confirm(), random.happens(0.1) && confirm()]);
      Object.assign(order, { outcome: 'sent', id: sent.id });
    } catch (error) {
      order.outcome = error instanceof CausewayError ? error.code : 'cut off';
      if (error instanceof CausewayError) Object.assign(order, { id: error.details?.transfer, why: error.message });
      await sleep(200);
    }
    // A way that needs an approval is the likeliest to be cut off, and would else be left out.
    if (order.outcome === 'sent' || random.happens(0.3)) way += 1;
  }
  return orders;
}

/** Sends the claims that transfers wait for, as their user would. */
export async function claimAll(app: App): Promise<void> {
  for (const { id, action } of await app.call('transfers.inFlight', {})) {
    if (action !== 'claim') continue;
    await app
      .call('transfers.reviewClaim', { id })
      .then((review) => app.call('transfers.send', acceptingAll(review)))
      // One that is under way already is refused.
      .catch(() => {});
  }
}

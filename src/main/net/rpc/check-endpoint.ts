import { CausewayError } from '../../../shared/errors.ts';
import { withoutKeysOf } from '../echoed-keys.ts';
import type { Http } from '../http.ts';
import { allowedUrl } from '../url.ts';
import { member, quantity } from './call.ts';
import { excerpt } from './errors.ts';
import { decodeReply, encodeRequest } from './wire.ts';

/** Throws, naming the cause, unless the URL is allowed, serves this chain and can give its latest block. */
export async function checkEndpoint(chain: { id: string; name: string }, url: string, http: Http): Promise<void> {
  const { host } = allowedUrl(url, 'invalidInput');
  const unusable = (why: string) => new CausewayError('badAnswer', `${host} cannot be used for ${chain.name}: ${why}.`);
  const ask = async (method: string, params: string) => {
    const answer = await http.request({ url, method: 'POST', body: encodeRequest([{ method, params }]) });
    const reply = decodeReply(withoutKeysOf(url, answer), 1, 0);
    if ('status' in reply) throw unusable(reply.problem);
    const item = 'items' in reply ? reply.items[0] : reply;
    if (item && 'error' in item) throw unusable(`it refused: ${excerpt(item.error.message)}`);
    return item?.result;
  };

  const id = quantity(await ask('eth_chainId', '[]'));
  if (id === null) throw unusable('it did not say which chain it serves');
  if (String(id) !== chain.id) {
    throw new CausewayError('wrongChain', `${host} serves chain ${id}, not ${chain.name} (${chain.id}).`);
  }
  const block = await ask('eth_getBlockByNumber', '["latest",false]');
  if (quantity(member(block, 'number')) === null) throw unusable('it did not give its latest block');
}

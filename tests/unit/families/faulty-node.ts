import { onTestFinished } from 'vitest';
import { type Interceptor, startProxy } from '../../support/proxy.ts';

/** Two endpoints of one node. A pool asks the faster first, so the fault goes to whichever first gets such a request. */
export async function oneFaultyOfTwo(
  url: string,
  isSpoilt: (request: Parameters<Interceptor>[0]) => boolean,
  answer: ReturnType<Interceptor>,
) {
  const nodes = [await startProxy(url), await startProxy(url)];
  let faulty: string | undefined;
  for (const node of nodes) {
    onTestFinished(() => node.close());
    node.intercept((request) => (isSpoilt(request) && (faulty ??= node.url) === node.url ? answer : undefined));
  }
  return { urls: nodes.map((node) => node.url), hasFailed: () => faulty !== undefined };
}

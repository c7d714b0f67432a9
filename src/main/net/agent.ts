// oxlint-disable-next-line typescript/triple-slash-reference -- an ambient module cannot be imported
/// <reference path="./undici-agent.d.ts" />
import type { Dispatcher } from 'undici';
import Agent from 'undici/lib/dispatcher/agent.js';
import { Dialer } from './proxy/dialer.ts';
import type { RouteSource } from './proxy/route.ts';

export interface OpenAgent {
  dispatcher: Dispatcher;
  close(): Promise<void>;
}

/** undici, with every connection opened by the dialer. */
export function openAgent(proxy: RouteSource): OpenAgent {
  const dialer = new Dialer(proxy);
  const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0, allowH2: false, connect: dialer.connect });
  return {
    dispatcher,
    async close() {
      const destroyed = dispatcher.destroy();
      dialer.close();
      await destroyed;
    },
  };
}

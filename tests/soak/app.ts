import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Input, Method, Output } from '../../src/shared/api/contract.ts';
import { type Answer, CALL_PATH } from '../../src/shared/api/wire.ts';
import { fromErrorData } from '../../src/shared/errors.ts';
import { startCli } from '../support/cli.ts';

/** Calls the API that a running `causeway serve` has at this address. */
export function callerOf(address: () => Promise<string>) {
  return async <M extends Method>(method: M, input: Input<M>): Promise<Output<M>> => {
    const url = new URL(`${CALL_PATH}${method}`, await address());
    const answer = (await (await fetch(url, { method: 'POST', body: JSON.stringify(input) })).json()) as Answer;
    if (!answer.ok) throw fromErrorData(answer.error);
    return answer.value as Output<M>;
  };
}

/** The built `causeway serve`, which is started again after each kill. */
export function killableApp(dataDir: string, profile: object, env: NodeJS.ProcessEnv = {}) {
  const network = join(dataDir, 'profile.json');
  writeFileSync(network, JSON.stringify(profile));
  /** Exits that no kill explains. */
  const crashes: string[] = [];
  let address = Promise.withResolvers<string>();

  function launch() {
    const cli = startCli<{ url: string }>(['serve', '--json', '--network', network, '--data-dir', dataDir], { env });
    const { resolve } = address;
    cli.line().then(
      ({ url }) => url && resolve(url),
      () => {},
    );
    void cli.ended.then(({ code, stdout, stderr }) => {
      if (!cli.child.killed) crashes.push(`Exit code ${code}: ${stdout} ${stderr}`);
    });
    return cli;
  }
  let running = launch();

  return {
    crashes,
    url: () => address.promise,
    /** Waits while the app is down, and throws if it dies during the call. */
    call: callerOf(() => address.promise),
    async killAndRestart() {
      const ended = running.stop('SIGKILL');
      const waiting = address;
      address = Promise.withResolvers();
      waiting.resolve(address.promise);
      await ended;
      running = launch();
    },
    async [Symbol.asyncDispose]() {
      await running.stop('SIGKILL');
    },
  };
}
export type App = ReturnType<typeof killableApp>;

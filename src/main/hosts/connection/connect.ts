import type { Api, ApiEvent, EngineMethod, Input, Method, Output } from '../../../shared/api/contract.ts';
import { damageIn } from '../../../shared/damage.ts';
import { CausewayError } from '../../../shared/errors.ts';
import { openSettings, type Settings } from '../../store/settings.ts';
import type { Vault } from '../../store/vault.ts';
import { Listeners } from '../waiting.ts';
import type { AttachOptions } from './attachment.ts';
import { openDataFolder } from './data-folder.ts';
import { lastNetwork, type Network, resolveNetwork } from './network.ts';
import { Session } from './session.ts';

export interface ConnectOptions extends Pick<AttachOptions, 'beforeEngine'> {
  /** Default: the one last chosen in the app. */
  network?: string;
  dataDir?: string;
  offline?: boolean;
  /** For a moment's reading of what is stored: nothing is started, and no other process comes to depend on this one. */
  brief?: boolean;
  /** Encrypts stored wallet connections. Only the desktop app has one. */
  vault?: Vault | null;
  /** Default: a plain JSON file. */
  settingsStore?: Parameters<typeof openSettings>[1];
}

export interface Connection extends Api {
  /** Calls that other processes have under way here are finished first; once `hurry` is aborted, only briefly. */
  close(hurry?: AbortSignal): Promise<void>;
}

async function loadSettings(dataDir: string, store: ConnectOptions['settingsStore']): Promise<Settings> {
  return openSettings(dataDir, store ?? (await import('../../store/settings-file.ts')).settingsFile);
}

/** The contract's schemas are built as they load, so they wait until a call needs them. */
async function checked<M extends Method>(method: M, input: unknown) {
  return (await import('../../../shared/api/door.ts')).checkInput(method, input);
}

/** The API as every host gets it. No engine is opened or contacted before the first call, so subscribe first. */
export async function connect(options: ConnectOptions): Promise<Connection> {
  const { offline = false, brief = false, vault, beforeEngine } = options;
  const dataDir = openDataFolder(options.dataDir);
  const listeners = new Listeners<ApiEvent>();
  const hurried = new AbortController();
  const leaving: Promise<void>[] = [];
  let loaded: Promise<Settings> | undefined;
  const settings = () =>
    (loaded ??= loadSettings(dataDir, options.settingsStore).catch((error: unknown) => {
      loaded = undefined;
      throw error;
    }));

  function sessionOn(network: Network): Session {
    const emit = (event: ApiEvent) => created === session && listeners.emit(event);
    const created: Session = new Session({ network, dataDir, offline, brief, vault, settings, beforeEngine, emit });
    return created;
  }
  /** None while damaged settings hide which network was chosen. Calls then say so, and a page can offer recovery. */
  let session: Session | undefined;
  async function current(): Promise<Session> {
    if (session) return session;
    const network =
      options.network === undefined ? lastNetwork(await settings(), dataDir) : resolveNetwork(options.network, dataDir);
    if (closed) throw new CausewayError('engineGone', 'Causeway is closing.');
    return (session ??= sessionOn(network));
  }

  /** Switching, resetting and closing happen one at a time, and calls wait for them. */
  let changing: Promise<unknown> = Promise.resolve();
  let closed = false;
  function change<T>(action: () => Promise<T>): Promise<T> {
    if (closed) return Promise.reject(new CausewayError('engineGone', 'Causeway is closing.'));
    const result = changing.then(action);
    changing = result.catch(() => undefined);
    return result;
  }

  /** Runs `action` with the database let go, then goes on with the session that it answers, or with the old network. */
  async function reopening(action: () => Promise<Session | undefined>): Promise<void> {
    await session?.close(AbortSignal.abort());
    let next: Session | undefined;
    try {
      next = await action();
    } finally {
      session = next ?? (session && sessionOn(session.network));
      await current()
        .then((reopened) => reopened.attached())
        .catch(() => undefined);
      listeners.emit({ type: 'restarted' });
    }
  }

  async function switchTo(choice: string): Promise<Output<'network.switch'>> {
    const network = resolveNetwork(choice, dataDir);
    const remember = async () => (await settings()).write({ network: network.choice });
    const open = async () => {
      const next = sessionOn(network);
      try {
        await next.attached();
        await remember();
        return next;
      } catch (error) {
        await next.close(AbortSignal.abort());
        throw error;
      }
    };
    const old = await current();
    if (network.key !== old.network.key) {
      const next = await open();
      leaving.push(old.close(hurried.signal));
      session = next;
      listeners.emit({ type: 'restarted' });
    } else if (network.fingerprint === old.network.fingerprint) await remember();
    else await reopening(open);
    return {};
  }

  async function reset(): Promise<Output<'practice.reset'>> {
    const old = await current();
    if (old.network.key !== 'practice') {
      throw new CausewayError('notAllowed', 'Only the built-in practice network can be reset. Switch to it first.');
    }
    const { practiceInUse, resetPracticeNetwork } = await import('./reset-practice.ts');
    // A practice network that cannot start is the best reason to reset it.
    const attachment = await old.attached().catch(() => undefined);
    if (attachment?.isShared()) throw practiceInUse();
    let archive: string | null = null;
    await reopening(async () => {
      archive = await resetPracticeNetwork(dataDir);
      return undefined;
    });
    return { archive };
  }

  async function recover({ downgrade }: Input<'storage.recover'>): Promise<Output<'storage.recover'>> {
    const { recoverStorage } = await import('./recover.ts');
    let recovery: Output<'storage.recover'> = { settings: null, database: null };
    await reopening(async () => {
      recovery = await recoverStorage(dataDir, { network: session?.network.choice, downgrade });
      return undefined;
    });
    return recovery;
  }

  async function previewOperator({ url }: Input<'network.previewOperator'>) {
    const { fetchOperatorProfile, previewOf } = await import('./add-operator.ts');
    return previewOf(await fetchOperatorProfile(url, { dataDir, offline, settings: await settings() }));
  }

  async function addOperator({ url, digest }: Input<'network.addOperator'>) {
    const { fetchOperatorProfile, saveOperatorProfile } = await import('./add-operator.ts');
    const offered = await fetchOperatorProfile(url, { dataDir, offline, settings: await settings() });
    return change(() => saveOperatorProfile(offered, { dataDir, digest }, switchTo));
  }

  async function dispatch(method: Method, input: unknown): Promise<unknown> {
    if (method === 'network.switch') return change(async () => switchTo((await checked(method, input)).network));
    if (method === 'network.previewOperator') return previewOperator(await checked(method, input));
    if (method === 'network.addOperator') return addOperator(await checked(method, input));
    if (method === 'practice.reset') return change(reset);
    if (method === 'storage.recover') return change(async () => recover(await checked(method, input)));
    await changing;
    return (session ?? (await current())).call(method, input as Input<EngineMethod>);
  }

  await current().catch((error: unknown) => {
    if (!damageIn(error)) throw error;
  });
  return {
    call: <M extends Method>(method: M, input: Input<M>) => dispatch(method, input) as Promise<Output<M>>,
    subscribe: (listener) => listeners.add(listener),
    async close(hurry = AbortSignal.abort()) {
      closed = true;
      if (hurry.aborted) hurried.abort();
      else hurry.addEventListener('abort', () => hurried.abort(), { once: true });
      await changing;
      await Promise.all([...leaving, session?.close(hurried.signal)]);
    },
  };
}

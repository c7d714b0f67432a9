import type { Recovery } from '../../../../shared/api/recovery.ts';
import { utcMinute } from '../../../../shared/damage.ts';
import { openDataFolder } from '../../connection/data-folder.ts';
import { recoverStorage } from '../../connection/recover.ts';
import type { Context } from '../context.ts';

function aboutSettings({ setAside, backupAt, proxyUnknown }: NonNullable<Recovery['settings']>): string[] {
  const proxy =
    'A proxy may have been set, so no server is contacted until you run `causeway proxy set ADDRESS` or `causeway proxy off`.';
  return [
    `The settings are now ${backupAt ? `those of ${utcMinute(backupAt)}` : 'the defaults'}.`,
    `The old file is kept as ${setAside}`,
    ...(proxyUnknown ? [proxy] : []),
  ];
}

function aboutDatabase({ setAside, salvaged, fromBackup, backupAt }: NonNullable<Recovery['database']>): string[] {
  return [
    `Records read from the old database: ${salvaged}. Taken from the backup: ${fromBackup}.`,
    ...(setAside ? [`The old file is kept as ${setAside}`] : []),
    `Transfers, notes and contacts ${backupAt ? `from after ${utcMinute(backupAt)} ` : ''}may be missing.`,
    'A missing transfer goes on all the same. Before you send one again, look for it with `causeway find ADDRESS` (Find my transfers, in the app) or `causeway track HASH`.',
  ];
}

export async function recover(context: Context, { downgrade }: { downgrade?: boolean }): Promise<void> {
  const { network, dataDir } = context.options;
  const recovery = await context.finish(recoverStorage(openDataFolder(dataDir), { network, downgrade }));
  const { settings, database } = recovery;
  const lines = [...(settings ? aboutSettings(settings) : []), ...(database ? aboutDatabase(database) : [])];
  const sound = "The settings and this network's database are sound. Nothing was changed.";
  context.output.print([recovery], () => (lines.length > 0 ? lines : [sound]));
}

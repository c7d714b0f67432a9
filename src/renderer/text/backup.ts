export const backup = {
  title: 'Your data',
  save: 'Backup',
  saveHint:
    'One file with the history, contacts and settings of every network. It holds no wallet connection or provider key, but does hold the node addresses that you set: keep it private.',
  saveButton: 'Save a backup',
  restore: 'Restore',
  restoreHint: 'Adds what a backup has and this network lacks. Nothing is deleted or overwritten.',
  restoreButton: 'Choose a backup',
  file: 'Backup to restore',
  restored: 'The backup was restored',
  counts:
    'Records added: {{added, number}}. Already here: {{known, number}}. Contacts, tokens and settings added: {{items, number}}.',
  skipped: 'Left out: {{count, number}}. The first, on line {{line}}: {{reason}}',
  otherNetworks: 'It also holds {{names}}. Switch network and restore it again for that.',
} as const;

export const recovery = {
  title: {
    database: 'This network’s history is damaged',
    newer: 'This network’s history is from a newer Causeway',
    settings: 'The settings are damaged',
  },
  standing: 'Your funds are not affected, but Causeway cannot send or follow transfers until this is mended.',
  update: 'Update Causeway to open it as it is.',
  plan: {
    database:
      'Recovering keeps the damaged file, takes all that can still be read from it, and fills in from the backup of {{date}}. What happened after that may be missing.',
    databaseAlone:
      'There is no backup. Recovering keeps the damaged file, and takes all that can still be read from it.',
    newer: 'Or keep that file aside, and go on from the backup of {{date}}. What happened after that is not in it.',
    settings: 'Recovering keeps the damaged file, and goes back to the settings of {{date}}. History is not in it.',
    settingsAlone:
      'There is no backup. Recovering keeps the damaged file, and goes back to the defaults. History is not in it.',
  },
  file: 'File',
  backup: 'Backup',
  recover: 'Recover',
  downgrade: 'Go on from the backup',
  done: 'Causeway can go on',
  counts: 'Records read from the old file: {{salvaged, number}}. Taken from the backup: {{fromBackup, number}}.',
  missingSince: 'Transfers, notes and contacts from after {{date}} may be missing',
  missing: 'Transfers, notes and contacts may be missing',
  find: 'A missing transfer goes on all the same. Before you send one again, look for it with Activity → Find my transfers, or paste its hash there.',
  settingsFrom: 'The settings are those of {{date}}.',
  defaults: 'The settings are the defaults.',
  proxyUnknown: 'A proxy may have been set',
  proxyUnknownHint: 'No server is contacted until you enter it again in Settings, or remove it there.',
  setAside: 'The old file is kept as',
  goOn: 'Continue',
} as const;

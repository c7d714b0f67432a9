// Kills the process right after so many renames of a database's files.
const fs = require('node:fs');
const { renameSync } = fs;
let left = Number(process.env.RENAMES);
fs.renameSync = (from, to) => {
  renameSync(from, to);
  if (from.includes('.sqlite') && --left === 0) process.kill(process.pid, 'SIGKILL');
};
require('node:module').syncBuiltinESMExports();
